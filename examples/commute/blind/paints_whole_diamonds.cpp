// Mistake: every jam is painted cell by cell, which costs K * D^2.
#include <bits/stdc++.h>
using namespace std;

bool blocked[3001][3001];
struct Node { int x, y, cost; };

int main() {
    int n, m, k;
    cin >> n >> m >> k;
    while (k--) {
        int r, c, d;
        cin >> r >> c >> d;
        for (int x = max(1, r - d); x <= min(n, r + d); x++)
            for (int y = max(1, c - d); y <= min(m, c + d); y++)
                if (abs(x - r) + abs(y - c) <= d) blocked[x][y] = true;
    }
    int dx[] = {1, -1, 0, 0}, dy[] = {0, 0, 1, -1};
    queue<Node> q;
    q.push({1, 1, 0});
    blocked[1][1] = true;
    while (!q.empty()) {
        Node now = q.front();
        q.pop();
        if (now.x == n && now.y == m) {
            cout << "YES\n" << now.cost << endl;
            return 0;
        }
        for (int i = 0; i < 4; i++) {
            int x = now.x + dx[i], y = now.y + dy[i];
            if (x < 1 || x > n || y < 1 || y > m || blocked[x][y]) continue;
            blocked[x][y] = true;
            q.push({x, y, now.cost + 1});
        }
    }
    cout << "NO" << endl;
}
