#include <iostream>

int main() {
    int n, x;
    std::cin >> n;
    while (std::cin >> x && 1 <= x && x <= 1000) n--;
    return n != 0;
}
