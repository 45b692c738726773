// Mistake: the jams over a cell are counted in a char, so a cell under exactly 256 of them is free.
#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

char jam[3003][3003];

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int N, M, K;
    cin >> N >> M >> K;
    for (int i = 0; i < K; i++) {
        int R, C, D;
        cin >> R >> C >> D;
        for (int y = max(1, R - D); y <= min(N, R + D); y++) {
            int rest = D - abs(R - y);
            jam[y][max(1, C - rest)] += 1;
            jam[y][min(M, C + rest) + 1] -= 1;
        }
    }
    for (int y = 1; y <= N; y++)
        for (int x = 1; x <= M; x++) jam[y][x] += jam[y][x - 1];

    int dy[4] = {0, 0, 1, -1}, dx[4] = {1, -1, 0, 0};
    vector<pair<int, int>> cur{{1, 1}}, nxt;
    jam[1][1] = 1;
    for (int step = 0; !cur.empty(); step++) {
        for (auto [y, x] : cur) {
            if (y == N && x == M) {
                cout << "YES\n" << step << '\n';
                return 0;
            }
            for (int d = 0; d < 4; d++) {
                int ny = y + dy[d], nx = x + dx[d];
                if (ny < 1 || nx < 1 || ny > N || nx > M || jam[ny][nx]) continue;
                jam[ny][nx] = 1;
                nxt.emplace_back(ny, nx);
            }
        }
        cur.swap(nxt);
        nxt.clear();
    }
    cout << "NO\n";
}
