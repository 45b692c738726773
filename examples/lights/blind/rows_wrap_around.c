// Mistake: rooms are numbered row by row and only the number is range-checked, so a row's end touches the next row's start.
// Fails on: 3 3 / 1 1 2 1 / 2 1 1 3 / 1 3 3 3
#include <stdio.h>

int head[10000], after[20001], to[20001];
int queue[10000], tail;
char on[10000], edge[10000], used[10000];

void check(int v) {
    if (on[v] && edge[v] && !used[v]) {
        used[v] = 1;
        queue[tail++] = v;
    }
}

int main(void) {
    int n, m, answer = 0;
    scanf("%d %d", &n, &m);
    for (int i = 1; i <= m; i++) {
        int x, y, a, b;
        scanf("%d %d %d %d", &x, &y, &a, &b);
        int v = (x - 1) * n + y - 1;
        to[i] = (a - 1) * n + b - 1;
        after[i] = head[v];
        head[v] = i;
    }
    int move[4] = {-n, n, -1, 1};
    on[0] = edge[0] = 1;
    check(0);
    for (int i = 0; i < tail; i++) {
        int v = queue[i];
        for (int e = head[v]; e; e = after[e]) {
            on[to[e]] = 1;
            check(to[e]);
        }
        for (int d = 0; d < 4; d++) {
            int u = v + move[d];
            if (u < 0 || u >= n * n) continue;
            edge[u] = 1;
            check(u);
        }
    }
    for (int v = 0; v < n * n; v++) answer += on[v];
    printf("%d\n", answer);
    return 0;
}
