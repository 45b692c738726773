// Mistake: the pirate sails only onto . and T, so the cell where you started stops him.
// Fails on: 4 9 / VIIIIIIII / .IIIIIIII / .Y.IIIIII / II......T
#include <stdio.h>

#define W 702
#define INF 1000000000

char map[W * W];
int arrive[W * W], danger[W * W], me[W * W], queue[W * W];
int step[4] = {1, -1, W, -W};

int is_sea(int p) { return map[p] && map[p] != 'I'; }

void sweep(int p, int d, int count) {
    int best = INF;
    for (; count--; p += d) {
        if (!is_sea(p)) best = INF;
        else if (arrive[p] < best) best = arrive[p];
        if (best < danger[p]) danger[p] = best;
    }
}

int main(void) {
    int n, m, v = 0, y = 0, t = 0, head = 0, tail = 0;
    scanf("%d %d", &n, &m);
    for (int i = 1; i <= n; i++) scanf("%s", map + i * W + 1);
    for (int p = 0; p < W * W; p++) {
        arrive[p] = danger[p] = me[p] = INF;
        if (map[p] == 'V') v = p;
        if (map[p] == 'Y') y = p;
        if (map[p] == 'T') t = p;
    }

    arrive[queue[tail++] = v] = 0;
    while (head < tail) {
        int p = queue[head++];
        for (int i = 0; i < 4; i++) {
            int x = p + step[i];
            if ((map[x] == '.' || map[x] == 'T') && arrive[x] == INF)
                arrive[queue[tail++] = x] = arrive[p] + 1;
        }
    }
    for (int i = 1; i <= n; i++) sweep(i * W + 1, 1, m), sweep(i * W + m, -1, m);
    for (int j = 1; j <= m; j++) sweep(W + j, W, n), sweep(n * W + j, -W, n);

    head = tail = 0;
    me[queue[tail++] = y] = 0;
    while (head < tail) {
        int p = queue[head++];
        for (int i = 0; i < 4; i++) {
            int x = p + step[i];
            if (is_sea(x) && me[x] == INF && me[p] + 1 < danger[x])
                me[queue[tail++] = x] = me[p] + 1;
        }
    }
    puts(me[t] < INF ? "YES" : "NO");
    return 0;
}
