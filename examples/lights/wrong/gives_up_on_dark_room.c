// Mistake: dark rooms go back into the queue, and the search ends once one has waited 5,000 rounds.
#include <stdio.h>

enum { WIDTH = 102, ROOMS = WIDTH * WIDTH, RING = 1 << 14, PATIENCE = 5000 };

static int first[ROOMS], next[20001], target[20001], waited[ROOMS], ring[RING];
static char lit[ROOMS], queued[ROOMS];

int main(void) {
    int n, m, x, y, a, b;
    if (scanf("%d %d", &n, &m) != 2) return 1;
    for (int i = 1; i <= m; i++) {
        if (scanf("%d %d %d %d", &x, &y, &a, &b) != 4) return 1;
        target[i] = a * WIDTH + b;
        next[i] = first[x * WIDTH + y];
        first[x * WIDTH + y] = i;
    }
    const int steps[] = {-WIDTH, WIDTH, -1, 1};
    unsigned head = 0, tail = 0;
    int count = 1;
    ring[tail++] = WIDTH + 1;
    lit[WIDTH + 1] = queued[WIDTH + 1] = 1;
    while (head != tail) {
        int room = ring[head++ % RING];
        if (!lit[room]) {
            if (++waited[room] > PATIENCE) break;
            ring[tail++ % RING] = room;
            continue;
        }
        for (int i = first[room]; i; i = next[i]) {
            count += !lit[target[i]];
            lit[target[i]] = 1;
        }
        for (int d = 0; d < 4; d++) {
            int near = room + steps[d], row = near / WIDTH, col = near % WIDTH;
            if (row < 1 || row > n || col < 1 || col > n || queued[near]) continue;
            queued[near] = 1;
            ring[tail++ % RING] = near;
        }
    }
    printf("%d\n", count);
    return 0;
}
