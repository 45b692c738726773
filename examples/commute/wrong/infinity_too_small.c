// Mistake: "infinity" is 300,000, a hundred times the side, and a winding route can be longer.
#include <stdio.h>

#define INF 300000

static int n, m, k;
static char blocked[3002][3002];
static int dist[3002][3002];
static int queue[3000 * 3000];

static int inside(int r, int c) { return 1 <= r && r <= n && 1 <= c && c <= m; }

static void block(int r, int c) {
    if (inside(r, c)) blocked[r][c] = 1;
}

int main(void) {
    if (scanf("%d %d %d", &n, &m, &k) != 3) return 1;
    while (k--) {
        int r, c, d;
        if (scanf("%d %d %d", &r, &c, &d) != 3) return 1;
        for (int i = 0; i <= d; i++) {
            block(r - i, c - d + i);
            block(r - i, c + d - i);
            block(r + i, c - d + i);
            block(r + i, c + d - i);
        }
    }
    for (int r = 1; r <= n; r++)
        for (int c = 1; c <= m; c++) dist[r][c] = INF;

    const int dr[] = {1, 0, -1, 0}, dc[] = {0, 1, 0, -1};
    int head = 0, tail = 0;
    dist[1][1] = 0;
    queue[tail++] = 1 * 4096 + 1;
    for (; head < tail; head++) {
        int r = queue[head] / 4096, c = queue[head] % 4096;
        for (int i = 0; i < 4; i++) {
            int nr = r + dr[i], nc = c + dc[i];
            if (!inside(nr, nc) || blocked[nr][nc] || dist[nr][nc] <= dist[r][c] + 1) continue;
            dist[nr][nc] = dist[r][c] + 1;
            queue[tail++] = nr * 4096 + nc;
        }
    }
    if (dist[n][m] == INF) puts("NO");
    else printf("YES\n%d\n", dist[n][m]);
    return 0;
}
