// One BFS, which also enters a newly lit room that touches a visited one. O(N^2 + M).
#include <iostream>
#include <queue>
#include <utility>
#include <vector>
using namespace std;

const int dx[] = {1, -1, 0, 0}, dy[] = {0, 0, 1, -1};
vector<pair<int, int>> switches[102][102];
bool lit[102][102], visited[102][102];

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n, m;
    cin >> n >> m;
    while (m--) {
        int x, y, a, b;
        cin >> x >> y >> a >> b;
        switches[x][y].push_back({a, b});
    }
    queue<pair<int, int>> q;
    q.push({1, 1});
    lit[1][1] = visited[1][1] = true;
    int count = 1;
    while (!q.empty()) {
        auto [x, y] = q.front();
        q.pop();
        for (auto [a, b] : switches[x][y]) {
            if (lit[a][b]) continue;
            lit[a][b] = true;
            count++;
            for (int d = 0; d < 4; d++) {
                if (visited[a + dx[d]][b + dy[d]]) {
                    visited[a][b] = true;
                    q.push({a, b});
                    break;
                }
            }
        }
        for (int d = 0; d < 4; d++) {
            int a = x + dx[d], b = y + dy[d];
            if (lit[a][b] && !visited[a][b]) {
                visited[a][b] = true;
                q.push({a, b});
            }
        }
    }
    cout << count << '\n';
}
