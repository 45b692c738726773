#include "testlib.h"

int main(int argc, char *argv[]) {
    registerValidation(argc, argv);
    std::string s = inf.readLine("[a-z]{1,500000}", "s");
    std::string p = inf.readLine("[a-z]{1,500000}", "p");
    ensuref(p.size() <= s.size(), "p must not be longer than s");
    inf.readInts(s.size(), 1, 1000000000, "w");
    inf.readEoln();
    inf.readEof();
}
