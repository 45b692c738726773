// Mistake: a path of three edges can overflow an int.
#include <iostream>
#include <utility>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    const int LEVELS = 17;
    int n, q;
    cin >> n >> q;
    vector<vector<pair<int, int>>> edges(n + 1);
    for (int i = 1, u, v, w; i < n; i++) {
        cin >> u >> v >> w;
        edges[u].push_back({v, w});
        edges[v].push_back({u, w});
    }
    vector<int> parent(n + 1), depth(n + 1), order{1};
    vector<int> distance(n + 1);
    for (size_t i = 0; i < order.size(); i++) {
        int u = order[i];
        for (auto [v, w] : edges[u]) {
            if (v == parent[u]) continue;
            parent[v] = u;
            depth[v] = depth[u] + 1;
            distance[v] = distance[u] + w;
            order.push_back(v);
        }
    }
    vector<vector<int>> up(LEVELS, parent);
    for (int k = 1; k < LEVELS; k++)
        for (int v = 1; v <= n; v++) up[k][v] = up[k - 1][up[k - 1][v]];
    auto ancestor = [&](int a, int b) {
        if (depth[a] < depth[b]) swap(a, b);
        for (int k = 0; k < LEVELS; k++)
            if ((depth[a] - depth[b]) >> k & 1) a = up[k][a];
        if (a == b) return a;
        for (int k = LEVELS - 1; k >= 0; k--)
            if (up[k][a] != up[k][b]) a = up[k][a], b = up[k][b];
        return parent[a];
    };
    while (q--) {
        int a, b;
        cin >> a >> b;
        cout << distance[a] + distance[b] - 2 * distance[ancestor(a, b)] << '\n';
    }
}
