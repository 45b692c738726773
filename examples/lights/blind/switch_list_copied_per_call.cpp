// Mistake: the recursive search takes the switch list by value, so every level holds a copy of it.
#include <iostream>
#include <vector>
using namespace std;

struct Switch { int x, y, a, b; };
bool lit[102][102], beside[102][102], visited[102][102];
int total = 1;

bool canEnter(int x, int y) { return lit[x][y] && beside[x][y] && !visited[x][y]; }

void dfs(int x, int y, vector<Switch> switches) {
    static const int dx[] = {0, 1, 0, -1}, dy[] = {1, 0, -1, 0};
    visited[x][y] = true;
    for (int d = 0; d < 4; d++) beside[x + dx[d]][y + dy[d]] = true;
    for (const Switch &s : switches) {
        if (s.x != x || s.y != y || lit[s.a][s.b]) continue;
        lit[s.a][s.b] = true;
        total++;
        if (canEnter(s.a, s.b)) dfs(s.a, s.b, switches);
    }
    for (int d = 0; d < 4; d++)
        if (canEnter(x + dx[d], y + dy[d])) dfs(x + dx[d], y + dy[d], switches);
}

int main() {
    int n, m;
    cin >> n >> m;
    vector<Switch> switches(m);
    for (Switch &s : switches) cin >> s.x >> s.y >> s.a >> s.b;
    lit[1][1] = true;
    dfs(1, 1, switches);
    cout << total << '\n';
}
