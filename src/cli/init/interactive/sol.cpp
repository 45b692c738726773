// Binary search. Write `low < high` to see `stress` catch it.
#include <iostream>
#include <string>

int main() {
    int low = 1, high;
    std::cin >> high;
    while (low <= high) {
        int guess = low + (high - low) / 2;
        std::cout << guess << std::endl;  // endl flushes, so the interactor gets the line
        std::string reply;
        if (!(std::cin >> reply) || reply == "yes") break;
        if (reply == "less") high = guess - 1;
        else low = guess + 1;
    }
}
