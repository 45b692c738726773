#include <fstream>
#include <iostream>

int main(int, char** argv) {
    std::ifstream input(argv[1]);
    long long n, x, sum = 0;
    input >> n;
    std::cout << n << '\n';
    for (; input >> x; sum += x) std::cout << x << ' ';
    std::cout << std::endl;
    return !(std::cin >> x && x == sum);
}
