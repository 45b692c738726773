// Mistake: the upward sweep starts at row M instead of row N, so on a tall map the low rows do not look up.
// Fails on: 4 2 / TY / .I / .I / .V
#include <cstdio>
#include <cstring>
#include <algorithm>
#include <queue>
using namespace std;

const int INF = 0x3f3f3f3f;
int N, M;
char A[705][705];
int P[705][705], S[705][705], D[705][705];
int di[4] = {-1, 0, 1, 0}, dj[4] = {0, 1, 0, -1};

void bfs(char from, int dist[705][705]) {
    queue<pair<int, int>> q;
    for (int i = 1; i <= N; i++)
        for (int j = 1; j <= M; j++)
            if (A[i][j] == from) dist[i][j] = 0, q.push({i, j});
    for (; !q.empty(); q.pop()) {
        int i = q.front().first, j = q.front().second;
        for (int k = 0; k < 4; k++) {
            int a = i + di[k], b = j + dj[k];
            if (!A[a][b] || A[a][b] == 'I' || dist[a][b] != INF) continue;
            if (dist[i][j] + 1 >= S[a][b]) continue;
            dist[a][b] = dist[i][j] + 1;
            q.push({a, b});
        }
    }
}

void look(int i, int j, int &best) {
    best = A[i][j] == 'I' ? INF : min(best, P[i][j]);
    S[i][j] = min(S[i][j], best);
}

int main() {
    scanf("%d%d", &N, &M);
    for (int i = 1; i <= N; i++) scanf("%s", A[i] + 1);
    memset(P, 0x3f, sizeof P);
    memset(S, 0x3f, sizeof S);
    memset(D, 0x3f, sizeof D);
    bfs('V', P);
    for (int i = 1; i <= N; i++) {
        for (int j = 1, best = INF; j <= M; j++) look(i, j, best);
        for (int j = M, best = INF; j >= 1; j--) look(i, j, best);
    }
    for (int j = 1; j <= M; j++) {
        for (int i = 1, best = INF; i <= N; i++) look(i, j, best);
        for (int i = M, best = INF; i >= 1; i--) look(i, j, best);
    }
    bfs('Y', D);
    for (int i = 1; i <= N; i++)
        for (int j = 1; j <= M; j++)
            if (A[i][j] == 'T') puts(D[i][j] < INF ? "YES" : "NO");
}
