// Mistake: each next room is found by comparing the waiting lit rooms with all visited rooms, which is cubic when many wait.
#include <bits/stdc++.h>
using namespace std;
typedef pair<int, int> pii;

vector<pii> adj[101][101];
bool on[101][101];
vector<pii> visited, waiting;

bool reachable(pii p) {
    for (pii v : visited)
        if (abs(v.first - p.first) + abs(v.second - p.second) == 1) return true;
    return false;
}

void enter(pii p) {
    visited.push_back(p);
    for (pii t : adj[p.first][p.second])
        if (!on[t.first][t.second]) {
            on[t.first][t.second] = true;
            waiting.push_back(t);
        }
}

int main() {
    int n, m;
    scanf("%d %d", &n, &m);
    for (int i = 0; i < m; i++) {
        int x, y, a, b;
        scanf("%d %d %d %d", &x, &y, &a, &b);
        adj[x][y].push_back({a, b});
    }
    on[1][1] = true;
    enter({1, 1});
    while (true) {
        auto it = find_if(waiting.begin(), waiting.end(), reachable);
        if (it == waiting.end()) break;
        pii p = *it;
        waiting.erase(it);
        enter(p);
    }
    printf("%d\n", (int)(visited.size() + waiting.size()));
}
