// BFS for the pirate, the minimum over each row and column segment, BFS for you. O(NM).
#include <algorithm>
#include <iostream>
#include <queue>
#include <string>
#include <vector>
using namespace std;

const int INF = 1e9;
const int DR[] = {-1, 1, 0, 0}, DC[] = {0, 0, -1, 1};
int n, m;
vector<string> grid;

// The first turn on each cell, entering a cell only before its deadline.
vector<vector<int>> bfs(pair<int, int> start, const vector<vector<int>>& deadline) {
    vector<vector<int>> turn(n, vector<int>(m, INF));
    queue<pair<int, int>> q;
    turn[start.first][start.second] = 0;
    q.push(start);
    while (!q.empty()) {
        auto [r, c] = q.front();
        q.pop();
        for (int d = 0; d < 4; d++) {
            int nr = r + DR[d], nc = c + DC[d];
            if (nr < 0 || nr >= n || nc < 0 || nc >= m || grid[nr][nc] == 'I') continue;
            if (turn[nr][nc] != INF || turn[r][c] + 1 >= deadline[nr][nc]) continue;
            turn[nr][nc] = turn[r][c] + 1;
            q.push({nr, nc});
        }
    }
    return turn;
}

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    cin >> n >> m;
    grid.resize(n);
    pair<int, int> pirate, you, treasure;
    for (int r = 0; r < n; r++) {
        cin >> grid[r];
        for (int c = 0; c < m; c++) {
            if (grid[r][c] == 'V') pirate = {r, c};
            if (grid[r][c] == 'Y') you = {r, c};
            if (grid[r][c] == 'T') treasure = {r, c};
        }
    }

    vector<vector<int>> seen(n, vector<int>(m, INF));
    auto arrival = bfs(pirate, seen);
    for (int r = 0; r < n; r++) {
        for (int c = 0; c < m; c++) {
            int first = c, best = INF;
            for (; c < m && grid[r][c] != 'I'; c++) best = min(best, arrival[r][c]);
            for (int k = first; k < c; k++) seen[r][k] = best;
        }
    }
    for (int c = 0; c < m; c++) {
        for (int r = 0; r < n; r++) {
            int first = r, best = INF;
            for (; r < n && grid[r][c] != 'I'; r++) best = min(best, arrival[r][c]);
            for (int k = first; k < r; k++) seen[k][c] = min(seen[k][c], best);
        }
    }

    auto turn = bfs(you, seen);
    cout << (turn[treasure.first][treasure.second] != INF ? "YES" : "NO") << '\n';
}
