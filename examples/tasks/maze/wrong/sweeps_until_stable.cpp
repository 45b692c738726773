// Mistake: a sweep in reading order gains one cell where the way runs left or up.
#include <iostream>
#include <string>
#include <vector>
using namespace std;

const int FAR = 1e9, DR[] = {1, -1, 0, 0}, DC[] = {0, 0, 1, -1};

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n, m, start = 0, goal = 0;
    long long k;
    cin >> n >> m >> k;
    vector<string> maze(n);
    for (int r = 0; r < n; r++) {
        cin >> maze[r];
        for (int c = 0; c < m; c++) {
            if (maze[r][c] == 'S') start = r * m + c;
            if (maze[r][c] == 'T') goal = r * m + c;
        }
    }
    auto open = [&](int r, int c) {
        return r >= 0 && r < n && c >= 0 && c < m && maze[r][c] != '#';
    };
    vector<int> steps(n * m, FAR);
    steps[start] = 0;
    for (bool changed = true; changed;) {
        changed = false;
        for (int cell = 0; cell < n * m; cell++) {
            if (steps[cell] == FAR) continue;
            for (int d = 0; d < 4; d++) {
                int r = cell / m + DR[d], c = cell % m + DC[d];
                if (open(r, c) && steps[cell] + 1 < steps[r * m + c]) {
                    steps[r * m + c] = steps[cell] + 1;
                    changed = true;
                }
            }
        }
    }
    cout << (steps[goal] == FAR ? -1 : steps[goal] * k) << '\n';
}
