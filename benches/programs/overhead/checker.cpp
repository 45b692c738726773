#include <fstream>

int main(int, char** argv) {
    std::ifstream output(argv[2]), answer(argv[3]);
    long long got, expected;
    return !(output >> got && answer >> expected && got == expected);
}
