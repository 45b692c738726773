// Mistake: the circular queue holds 4,096 cells, in the belief that a wavefront is at most one diagonal long.
// Fails on: 3000 3000 / 6 / 530 810 500 / 2990 1800 950 / 1660 380 390 / 480 1610 350 / 1300 770 340 / 290 2090 310
#include <stdio.h>
#include <stdlib.h>

#define QSIZE 4096

short map[3002][3002];
int qr[QSIZE], qc[QSIZE], qd[QSIZE], front, rear;
int n, m, k;

void push(int r, int c, int d) {
    if (r < 1 || r > n || c < 1 || c > m || map[r][c]) return;
    map[r][c] = 1;
    qr[rear] = r;
    qc[rear] = c;
    qd[rear] = d;
    rear = (rear + 1) % QSIZE;
}

int main(void) {
    scanf("%d %d %d", &n, &m, &k);
    while (k--) {
        int r, c, d;
        scanf("%d %d %d", &r, &c, &d);
        for (int i = 1; i <= n; i++) {
            int w = d - abs(i - r);
            if (w < 0) continue;
            map[i][c - w < 1 ? 1 : c - w]++;
            if (c + w < m) map[i][c + w + 1]--;
        }
    }
    for (int i = 1; i <= n; i++)
        for (int j = 2; j <= m; j++) map[i][j] += map[i][j - 1];

    push(1, 1, 0);
    while (front != rear) {
        int r = qr[front], c = qc[front], d = qd[front];
        front = (front + 1) % QSIZE;
        if (r == n && c == m) {
            printf("YES\n%d\n", d);
            return 0;
        }
        push(r + 1, c, d + 1);
        push(r, c + 1, d + 1);
        push(r - 1, c, d + 1);
        push(r, c - 1, d + 1);
    }
    printf("NO\n");
    return 0;
}
