// Mistake: of two jams with one centre, the later radius replaces the earlier even when it is smaller.
// Fails on: 2 5 / 2 / 1 3 1 / 1 3 0
#include <bits/stdc++.h>
using namespace std;

// power[i][j] > 0: jammed, and the jam goes on for power - 1 more cells
short power[3002][3002];
int dist[3002][3002];

int main() {
    cin.tie(0)->sync_with_stdio(0);
    int n, m, k;
    cin >> n >> m >> k;
    for (int i = 0; i < k; i++) {
        int r, c, d;
        cin >> r >> c >> d;
        power[r][c] = d + 1;
    }
    for (int i = 1; i <= n; i++)
        for (int j = 1; j <= m; j++)
            power[i][j] = max<int>(power[i][j], max(power[i - 1][j], power[i][j - 1]) - 1);
    for (int i = n; i >= 1; i--)
        for (int j = m; j >= 1; j--)
            power[i][j] = max<int>(power[i][j], max(power[i + 1][j], power[i][j + 1]) - 1);

    memset(dist, -1, sizeof dist);
    queue<pair<int, int>> q;
    q.emplace(1, 1);
    dist[1][1] = 0;
    while (q.size()) {
        auto [x, y] = q.front();
        q.pop();
        for (int d = 0; d < 4; d++) {
            int a = x + "2101"[d] - '1', b = y + "1210"[d] - '1';
            if (a < 1 || b < 1 || a > n || b > m || power[a][b] || dist[a][b] >= 0) continue;
            dist[a][b] = dist[x][y] + 1;
            q.emplace(a, b);
        }
    }
    if (dist[n][m] < 0) cout << "NO";
    else cout << "YES\n" << dist[n][m];
}
