// Mistake: three prizes can overflow an int.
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
    int total = 0;
    vector<int> border(m + 1);
    for (int i = 1, k = 0; i < m; i++) {
        while (k > 0 && p[i] != p[k]) k = border[k];
        if (p[i] == p[k]) k++;
        border[i + 1] = k;
    }
    for (int i = 0, k = 0; i < n; i++) {
        while (k > 0 && s[i] != p[k]) k = border[k];
        if (s[i] == p[k]) k++;
        if (k == m) {
            total += w[i - m + 1];
            k = border[m];
        }
    }
    cout << total << '\n';
}
