// Mistake: a sum of three elements can overflow an int.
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
        vector<int> ending(n + 1);
        for (int i = 1, x; i <= n; i++) {
            cin >> x;
            ending[i] = max<int>(ending[i - 1], 0) + x;
        }
        cout << *max_element(ending.begin() + 1, ending.begin() + n + 1) << '\n';
    }
}
