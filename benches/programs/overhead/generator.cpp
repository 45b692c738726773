#include <cstdlib>
#include <iostream>
#include <random>

int main(int, char** argv) {
    std::mt19937 random(atoi(argv[1]));
    int n = random() % 10 + 1;
    std::cout << n << '\n';
    for (int i = 1; i <= n; i++) std::cout << random() % 100 + 1 << (i < n ? ' ' : '\n');
}
