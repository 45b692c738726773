#include "testlib.h"

int main(int argc, char *argv[]) {
    registerValidation(argc, argv);
    int n = inf.readInt(1, 1000, "n");
    inf.readSpace();
    int m = inf.readInt(1, 1000, "m");
    inf.readSpace();
    inf.readInt(1, 1000000000, "k");
    inf.readEoln();
    int starts = 0, goals = 0;
    for (int i = 0; i < n; i++) {
        std::string row = inf.readLine("[.#ST]+", "row");
        ensuref(int(row.size()) == m, "row %d must have m cells", i + 1);
        starts += std::count(row.begin(), row.end(), 'S');
        goals += std::count(row.begin(), row.end(), 'T');
    }
    ensuref(starts == 1 && goals == 1, "there must be one S and one T");
    inf.readEof();
}
