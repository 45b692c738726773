// After sorting, the closest two numbers are neighbours. Start `k` at 3 to see `stress` catch it.
#include <algorithm>
#include <cstdio>
#include <vector>

int main() {
    int n;
    if (scanf("%d", &n) != 1) return 1;
    std::vector<std::pair<int, int>> a;
    for (int i = 1, x; i <= n && scanf("%d", &x) == 1; i++) a.push_back({x, i});
    std::sort(a.begin(), a.end());
    int best = 1;
    for (int k = 2; k < n; k++) {
        if (a[k].first - a[k - 1].first <= a[best].first - a[best - 1].first) best = k;
    }
    int i = a[best - 1].second, j = a[best].second;
    printf("%d %d\n", std::min(i, j), std::max(i, j));
}
