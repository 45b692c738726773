#include "testlib.h"

int main(int argc, char *argv[]) {
    registerValidation(argc, argv);
    int tests = inf.readInt(1, 100000, "t"), total = 0;
    inf.readEoln();
    for (int test = 1; test <= tests; test++) {
        setTestCase(test);
        int n = inf.readInt(1, 200000, "n");
        inf.readEoln();
        total += n;
        ensuref(total <= 200000, "the sum of n must be at most 200000");
        inf.readInts(n, -1000000000, 1000000000, "a");
        inf.readEoln();
    }
    inf.readEof();
}
