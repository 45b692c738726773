// Mistake: a town is settled when it is first seen, as in a breadth-first search.
#include <iostream>
#include <queue>
#include <vector>
using namespace std;

const long long FAR = 1e18;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n, m;
    cin >> n >> m;
    vector<long long> distance(n + 1, FAR);
    distance[1] = 0;
    vector<vector<pair<int, int>>> roads(n + 1);
    for (int i = 0, u, v, w; i < m; i++) {
        cin >> u >> v >> w;
        roads[u].push_back({v, w});
    }
    priority_queue<pair<long long, int>> nearest;
    nearest.push({0, 1});
    while (!nearest.empty()) {
        auto [negated, u] = nearest.top();
        nearest.pop();
        if (-negated > distance[u]) continue;
        for (auto [v, w] : roads[u]) {
            if (distance[v] == FAR) {
                distance[v] = distance[u] + w;
                nearest.push({-distance[v], v});
            }
        }
    }
    for (int v = 1; v <= n; v++) cout << (distance[v] == FAR ? -1 : distance[v]) << " \n"[v == n];
}
