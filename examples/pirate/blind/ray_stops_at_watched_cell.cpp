// Mistake: a line of sight stops at a cell watched earlier, though that cell was watched along the other axis.
// Fails on: 4 5 / I...V / .I... / II... / Y.T..
#include <bits/stdc++.h>
using namespace std;

const int INF = 1e9;
int n, m;
string s[700];
int watch[700][700];
int dx[] = {0, 0, 1, -1}, dy[] = {1, -1, 0, 0};

bool sea(int x, int y) { return x >= 0 && x < n && y >= 0 && y < m && s[x][y] != 'I'; }

int main() {
    cin >> n >> m;
    int vx = 0, vy = 0, sx = 0, sy = 0;
    for (int i = 0; i < n; i++) {
        cin >> s[i];
        for (int j = 0; j < m; j++) {
            watch[i][j] = INF;
            if (s[i][j] == 'V') vx = i, vy = j;
            if (s[i][j] == 'Y') sx = i, sy = j;
        }
    }
    vector<vector<bool>> vis(n, vector<bool>(m));
    queue<array<int, 3>> q;
    q.push({vx, vy, 0});
    vis[vx][vy] = true;
    watch[vx][vy] = 0;
    while (!q.empty()) {
        auto [x, y, t] = q.front();
        q.pop();
        for (int d = 0; d < 4; d++) {
            int a = x + dx[d], b = y + dy[d];
            if (sea(a, b) && !vis[a][b]) vis[a][b] = true, q.push({a, b, t + 1});
            for (; sea(a, b) && watch[a][b] >= t; a += dx[d], b += dy[d]) watch[a][b] = t;
        }
    }
    vis.assign(n, vector<bool>(m));
    q.push({sx, sy, 0});
    vis[sx][sy] = true;
    while (!q.empty()) {
        auto [x, y, t] = q.front();
        q.pop();
        if (s[x][y] == 'T') return puts("YES"), 0;
        for (int d = 0; d < 4; d++) {
            int a = x + dx[d], b = y + dy[d];
            if (!sea(a, b) || vis[a][b] || watch[a][b] <= t + 1) continue;
            vis[a][b] = true;
            q.push({a, b, t + 1});
        }
    }
    puts("NO");
}
