#include "testlib.h"

int main(int argc, char *argv[]) {
    registerValidation(argc, argv);
    int n = inf.readInt(1, 200000, "n");
    inf.readSpace();
    int q = inf.readInt(1, 200000, "q");
    inf.readEoln();
    inf.readInts(n, -1000000000, 1000000000, "a");
    inf.readEoln();
    for (int i = 0; i < q; i++) {
        int type = inf.readInt(1, 2, "type");
        inf.readSpace();
        if (type == 1) {
            inf.readInt(1, n, "p");
            inf.readSpace();
            inf.readInt(-1000000000, 1000000000, "x");
        } else {
            int l = inf.readInt(1, n, "l");
            inf.readSpace();
            inf.readInt(l, n, "r");
        }
        inf.readEoln();
    }
    inf.readEof();
}
