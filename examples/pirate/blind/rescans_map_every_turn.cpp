// Mistake: each turn scans the whole map for the pirate's newest cells, and a winding route has N * M / 2 turns.
#include <bits/stdc++.h>
using namespace std;

int n, m;
char board[702][702];
int pirate[702][702];
bool sight[2][702][702], visited[702][702];
const int dy[] = {0, 0, 1, -1}, dx[] = {1, -1, 0, 0};

bool water(int y, int x) { return board[y][x] && board[y][x] != 'I'; }

void look(int y, int x) {
    for (int axis = 0; axis < 2; axis++) {
        if (sight[axis][y][x]) continue;
        for (int d = 2 * axis; d < 2 * axis + 2; d++)
            for (int a = y, b = x; water(a, b); a += dy[d], b += dx[d]) sight[axis][a][b] = true;
    }
}

int main() {
    ios_base::sync_with_stdio(false);
    cin >> n >> m;
    vector<pair<int, int>> me;
    for (int y = 1; y <= n; y++)
        for (int x = 1; x <= m; x++) {
            cin >> board[y][x];
            if (board[y][x] == 'Y') me.push_back({y, x}), visited[y][x] = true;
            if (board[y][x] == 'V') pirate[y][x] = 1, look(y, x);
        }
    for (int turn = 1; !me.empty(); turn++) {
        for (int y = 1; y <= n; y++)
            for (int x = 1; x <= m; x++) {
                if (pirate[y][x] != turn) continue;
                for (int d = 0; d < 4; d++) {
                    int a = y + dy[d], b = x + dx[d];
                    if (water(a, b) && !pirate[a][b]) pirate[a][b] = turn + 1, look(a, b);
                }
            }
        vector<pair<int, int>> moved;
        for (auto [y, x] : me)
            for (int d = 0; d < 4; d++) {
                int a = y + dy[d], b = x + dx[d];
                if (!water(a, b) || visited[a][b] || sight[0][a][b] || sight[1][a][b]) continue;
                if (board[a][b] == 'T') {
                    cout << "YES\n";
                    return 0;
                }
                visited[a][b] = true;
                moved.push_back({a, b});
            }
        me = moved;
    }
    cout << "NO\n";
}
