// Mistake: every test clears a table of the largest size, however small it is itself.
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
        vector<long long> ending(200001);
        for (int i = 1, x; i <= n; i++) {
            cin >> x;
            ending[i] = max<long long>(ending[i - 1], 0) + x;
        }
        cout << *max_element(ending.begin() + 1, ending.begin() + n + 1) << '\n';
    }
}
