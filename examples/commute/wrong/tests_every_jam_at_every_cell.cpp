// Mistake: each cell that the search meets is tested against every jam, which costs N * M * K.
#include <cstdio>
#include <cstdlib>
#include <queue>
#include <vector>
using namespace std;

struct Jam { int r, c, d; };
struct Visit { int r, c, steps; };
bool seen[3002][3002];

int main() {
    int n, m, k;
    if (scanf("%d %d %d", &n, &m, &k) != 3) return 1;
    vector<Jam> jams(k);
    for (Jam& jam : jams)
        if (scanf("%d %d %d", &jam.r, &jam.c, &jam.d) != 3) return 1;
    auto blocked = [&](int r, int c) {
        for (const Jam& jam : jams)
            if (abs(jam.r - r) + abs(jam.c - c) <= jam.d) return true;
        return false;
    };

    const int dr[] = {1, 0, -1, 0}, dc[] = {0, 1, 0, -1};
    queue<Visit> q;
    q.push({1, 1, 0});
    seen[1][1] = true;
    for (; !q.empty(); q.pop()) {
        Visit at = q.front();
        if (at.r == n && at.c == m) {
            printf("YES\n%d\n", at.steps);
            return 0;
        }
        for (int i = 0; i < 4; i++) {
            int r = at.r + dr[i], c = at.c + dc[i];
            if (r < 1 || r > n || c < 1 || c > m || seen[r][c]) continue;
            seen[r][c] = true;
            if (!blocked(r, c)) q.push({r, c, at.steps + 1});
        }
    }
    puts("NO");
}
