// Mistake: your search marks a cell when it leaves the queue, so the cell is queued once per shortest route.
#include <bits/stdc++.h>
using namespace std;

struct State { int r, c, t; };
int n, m;
char g[702][702];
int rowTime[702][702], colTime[702][702];
bool pv[702][702], yv[702][702];
int dr[] = {1, -1, 0, 0}, dc[] = {0, 0, 1, -1};

bool ok(int r, int c) { return g[r][c] != 0 && g[r][c] != 'I'; }

int main() {
    scanf("%d %d", &n, &m);
    queue<State> pq, yq;
    for (int r = 1; r <= n; r++) {
        scanf("%s", &g[r][1]);
        for (int c = 1; c <= m; c++) {
            rowTime[r][c] = colTime[r][c] = INT_MAX;
            if (g[r][c] == 'V') pq.push({r, c, 0}), pv[r][c] = true;
            if (g[r][c] == 'Y') yq.push({r, c, 0});
        }
    }
    while (!pq.empty()) {
        auto [r, c, t] = pq.front();
        pq.pop();
        if (rowTime[r][c] == INT_MAX) {
            for (int j = c; ok(r, j); j++) rowTime[r][j] = t;
            for (int j = c; ok(r, j); j--) rowTime[r][j] = t;
        }
        if (colTime[r][c] == INT_MAX) {
            for (int i = r; ok(i, c); i++) colTime[i][c] = t;
            for (int i = r; ok(i, c); i--) colTime[i][c] = t;
        }
        for (int d = 0; d < 4; d++) {
            int a = r + dr[d], b = c + dc[d];
            if (ok(a, b) && !pv[a][b]) pv[a][b] = true, pq.push({a, b, t + 1});
        }
    }
    while (!yq.empty()) {
        auto [r, c, t] = yq.front();
        yq.pop();
        yv[r][c] = true;
        if (g[r][c] == 'T') {
            printf("YES");
            return 0;
        }
        for (int d = 0; d < 4; d++) {
            int a = r + dr[d], b = c + dc[d];
            if (ok(a, b) && !yv[a][b] && t + 1 < min(rowTime[a][b], colTime[a][b]))
                yq.push({a, b, t + 1});
        }
    }
    printf("NO");
}
