// Mistake: the pattern is compared afresh at each position.
#include <iostream>
#include <string>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    string s, p;
    cin >> s >> p;
    int n = s.size(), m = p.size();
    vector<int> w(n);
    for (int& prize : w) cin >> prize;
    long long total = 0;
    for (int i = 0; i + m <= n; i++) {
        int k = 0;
        while (k < m && s[i + k] == p[k]) k++;
        if (k == m) total += w[i];
    }
    cout << total << '\n';
}
