// Kadane's algorithm, by the best segment that ends at each element: O(n).
#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int t;
    cin >> t;
    while (t--) {
        int n;
        cin >> n;
        vector<long long> ending(n + 1);
        for (int i = 1, x; i <= n; i++) {
            cin >> x;
            ending[i] = max<long long>(ending[i - 1], 0) + x;
        }
        cout << *max_element(ending.begin() + 1, ending.begin() + n + 1) << '\n';
    }
}
