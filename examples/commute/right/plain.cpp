// Marks the outline of each jam, then searches breadth first. O(K·D + N·M).
#include <cstdio>
#include <queue>
#include <utility>
using namespace std;

int n, m, k;
bool blocked[3002][3002];
int dist[3002][3002];  // steps + 1, or 0 if not reached

bool inside(int r, int c) { return 1 <= r && r <= n && 1 <= c && c <= m; }

void block(int r, int c) {
    if (inside(r, c)) blocked[r][c] = true;
}

int main() {
    if (scanf("%d %d %d", &n, &m, &k) != 3) return 1;
    while (k--) {
        int r, c, d;
        if (scanf("%d %d %d", &r, &c, &d) != 3) return 1;
        for (int i = 0; i <= d; i++) {
            block(r - i, c - (d - i));
            block(r - i, c + (d - i));
            block(r + i, c - (d - i));
            block(r + i, c + (d - i));
        }
    }

    const int dr[] = {1, 0, -1, 0}, dc[] = {0, 1, 0, -1};
    queue<pair<int, int>> q;
    q.push({1, 1});
    dist[1][1] = 1;
    while (!q.empty() && !dist[n][m]) {
        auto [r, c] = q.front();
        q.pop();
        for (int i = 0; i < 4; i++) {
            int nr = r + dr[i], nc = c + dc[i];
            if (!inside(nr, nc) || blocked[nr][nc] || dist[nr][nc]) continue;
            dist[nr][nc] = dist[r][c] + 1;
            q.push({nr, nc});
        }
    }
    if (dist[n][m]) printf("YES\n%d\n", dist[n][m] - 1);
    else puts("NO");
}
