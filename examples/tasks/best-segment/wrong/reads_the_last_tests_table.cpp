// Mistake: the table is shared, and its maximum includes what a longer test left there.
#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int t;
    cin >> t;
    vector<long long> ending;
    while (t--) {
        int n;
        cin >> n;
        if (int(ending.size()) <= n) ending.resize(n + 1);
        for (int i = 1, x; i <= n; i++) {
            cin >> x;
            ending[i] = max<long long>(ending[i - 1], 0) + x;
        }
        cout << *max_element(ending.begin() + 1, ending.end()) << '\n';
    }
}
