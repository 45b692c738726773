// Mistake: a room lit from afar looks for a visited neighbour on three sides only, never below it.
// Fails on: 3 6 / 1 1 2 1 / 2 1 2 2 / 2 2 2 3 / 2 3 3 3 / 3 3 1 3 / 1 3 3 1
#include <bits/stdc++.h>
using namespace std;

vector<pair<int, int>> sw[102][102];
bool light[102][102], vis[102][102];
int dx[] = {0, 0, -1, 1}, dy[] = {-1, 1, 0, 0};

int main() {
    ios::sync_with_stdio(0);
    cin.tie(0);
    int n, m;
    cin >> n >> m;
    while (m--) {
        int x, y, a, b;
        cin >> x >> y >> a >> b;
        sw[x][y].push_back({a, b});
    }
    int ans = 1;
    queue<pair<int, int>> q;
    q.push({1, 1});
    light[1][1] = vis[1][1] = true;
    while (!q.empty()) {
        auto [x, y] = q.front();
        q.pop();
        for (auto [a, b] : sw[x][y]) {
            if (light[a][b]) continue;
            light[a][b] = true;
            ans++;
            if (vis[a - 1][b] || vis[a][b - 1] || vis[a][b + 1] || vis[a - 1][b]) {
                vis[a][b] = true;
                q.push({a, b});
            }
        }
        for (int d = 0; d < 4; d++) {
            int a = x + dx[d], b = y + dy[d];
            if (!light[a][b] || vis[a][b]) continue;
            vis[a][b] = true;
            q.push({a, b});
        }
    }
    cout << ans;
}
