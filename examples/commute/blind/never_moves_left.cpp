// Mistake: the search tries down, right and up, but never left.
// Fails on: 5 3 / 4 / 2 1 0 / 2 2 0 / 4 2 0 / 4 3 0
#include <bits/stdc++.h>
using namespace std;

int n, m, k;
short cover[3002][3002];
int dist[3002][3002];
const int dr[] = {1, 0, -1}, dc[] = {0, 1, 0};

int main() {
    scanf("%d %d %d", &n, &m, &k);
    while (k--) {
        int r, c, d;
        scanf("%d %d %d", &r, &c, &d);
        for (int i = max(1, r - d); i <= min(n, r + d); i++) {
            int w = d - abs(i - r);
            cover[i][max(1, c - w)]++;
            cover[i][min(m, c + w) + 1]--;
        }
    }
    for (int i = 1; i <= n; i++)
        for (int j = 1; j <= m; j++) cover[i][j] += cover[i][j - 1];

    queue<pair<int, int>> q;
    q.push({1, 1});
    dist[1][1] = 1;
    while (!q.empty()) {
        auto [r, c] = q.front();
        q.pop();
        for (int i = 0; i < 3; i++) {
            int nr = r + dr[i], nc = c + dc[i];
            if (nr < 1 || nr > n || nc < 1 || nc > m) continue;
            if (cover[nr][nc] || dist[nr][nc]) continue;
            dist[nr][nc] = dist[r][c] + 1;
            q.push({nr, nc});
        }
    }
    if (dist[n][m]) printf("YES\n%d\n", dist[n][m] - 1);
    else puts("NO");
}
