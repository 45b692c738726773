// Mistake: cells that the pirate cannot reach keep arrival time 0, so they count as watched from the start.
// Fails on: 1 4 / YTIV
#include <bits/stdc++.h>
using namespace std;

const int DR[] = {-1, 1, 0, 0}, DC[] = {0, 0, -1, 1};
int n, m, arrival[702][702], seen[702][702], turn[702][702];
bool sea[702][702], visited[702][702];

void bfs(int sr, int sc, int dist[702][702], bool hiding) {
    memset(visited, 0, sizeof(visited[0]) * (n + 2));
    queue<pair<int, int>> q;
    q.push({sr, sc});
    visited[sr][sc] = true;
    while (!q.empty()) {
        auto [r, c] = q.front();
        q.pop();
        for (int d = 0; d < 4; d++) {
            int nr = r + DR[d], nc = c + DC[d];
            if (!sea[nr][nc] || visited[nr][nc]) continue;
            if (hiding && dist[r][c] + 1 >= seen[nr][nc]) continue;
            visited[nr][nc] = true;
            dist[nr][nc] = dist[r][c] + 1;
            q.push({nr, nc});
        }
    }
}

int main() {
    cin >> n >> m;
    map<char, pair<int, int>> at;
    for (int r = 1; r <= n; r++) {
        string line;
        cin >> line;
        for (int c = 1; c <= m; c++) {
            sea[r][c] = line[c - 1] != 'I';
            if (line[c - 1] > 'I') at[line[c - 1]] = {r, c};
        }
    }
    bfs(at['V'].first, at['V'].second, arrival, false);
    for (int r = 1; r <= n; r++) {
        for (int c = 1; c <= m; c++) {
            int first = c, best = INT_MAX;
            for (; sea[r][c]; c++) best = min(best, arrival[r][c]);
            for (int k = first; k < c; k++) seen[r][k] = best;
        }
    }
    for (int c = 1; c <= m; c++) {
        for (int r = 1; r <= n; r++) {
            int first = r, best = INT_MAX;
            for (; sea[r][c]; r++) best = min(best, arrival[r][c]);
            for (int k = first; k < r; k++) seen[k][c] = min(seen[k][c], best);
        }
    }
    bfs(at['Y'].first, at['Y'].second, turn, true);
    puts(visited[at['T'].first][at['T'].second] ? "YES" : "NO");
}
