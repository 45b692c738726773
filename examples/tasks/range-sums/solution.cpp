// A Fenwick tree of prefix sums: O((n + q) log n).
#include <iostream>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n, q;
    cin >> n >> q;
    vector<long long> a(n + 1), tree(n + 1);
    auto set = [&](int p, long long x) {
        for (int i = p; i <= n; i += i & -i) tree[i] += x - a[p];
        a[p] = x;
    };
    auto prefix = [&](int p) {
        long long sum = 0;
        for (int i = p; i > 0; i -= i & -i) sum += tree[i];
        return sum;
    };
    for (int p = 1, x; p <= n; p++) {
        cin >> x;
        set(p, x);
    }
    while (q--) {
        int op, first, second;
        cin >> op >> first >> second;
        if (op == 1)
            set(first, second);
        else
            cout << prefix(second) - prefix(first - 1) << '\n';
    }
}
