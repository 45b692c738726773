// A recursive search, up to 10,000 calls deep.
#include <stdio.h>

enum { WIDTH = 102, ROOMS = WIDTH * WIDTH, SWITCHES = 20000 };

static const int steps[] = {-WIDTH, WIDTH, -1, 1};
static int first[ROOMS], next[SWITCHES + 1], target[SWITCHES + 1], count;
static char lit[ROOMS], beside[ROOMS];

static void enter(int room) {
    for (int i = first[room]; i; i = next[i]) {
        if (lit[target[i]]) continue;
        lit[target[i]] = 1;
        count++;
        if (beside[target[i]]) enter(target[i]);
    }
    for (int d = 0; d < 4; d++) {
        int near = room + steps[d];
        if (beside[near]) continue;
        beside[near] = 1;
        if (lit[near]) enter(near);
    }
}

int main(void) {
    int n, m, x, y, a, b;
    if (scanf("%d %d", &n, &m) != 2) return 1;
    for (int i = 1; i <= m; i++) {
        if (scanf("%d %d %d %d", &x, &y, &a, &b) != 4) return 1;
        target[i] = a * WIDTH + b;
        next[i] = first[x * WIDTH + y];
        first[x * WIDTH + y] = i;
    }
    lit[WIDTH + 1] = beside[WIDTH + 1] = count = 1;
    enter(WIDTH + 1);
    printf("%d\n", count);
    return 0;
}
