// Mistake: each query walks its whole range.
#include <iostream>
#include <numeric>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n, q;
    cin >> n >> q;
    vector<long long> a(n + 1);
    for (int p = 1; p <= n; p++) cin >> a[p];
    while (q--) {
        int op, first, second;
        cin >> op >> first >> second;
        if (op == 1)
            a[first] = second;
        else
            cout << accumulate(a.begin() + first, a.begin() + second + 1, 0LL) << '\n';
    }
}
