// Mistake: Bellman-Ford needs a pass for each road of a route that is listed backward.
#include <array>
#include <iostream>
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
    vector<array<int, 3>> roads(m);
    for (auto& [u, v, w] : roads) cin >> u >> v >> w;
    for (bool changed = true; changed;) {
        changed = false;
        for (auto [u, v, w] : roads) {
            if (distance[u] + w < distance[v]) {
                distance[v] = distance[u] + w;
                changed = true;
            }
        }
    }
    for (int v = 1; v <= n; v++) cout << (distance[v] == FAR ? -1 : distance[v]) << " \n"[v == n];
}
