// Mistake: turns are kept in an unsigned short to save memory, but a winding route is longer than 65,535.
#include <stdio.h>
#include <string.h>

#define W 702
#define NEVER 0xFFFF

static const int STEP[] = {-W, W, -1, 1};
static char map[W * W], visited[W * W];
static unsigned short arrival[W * W], seen[W * W], turn[W * W];
static int queue[W * W];

static int is_sea(int at) { return map[at] && map[at] != 'I'; }

static void bfs(int start, unsigned short *dist, int hiding) {
    int head = 0, tail = 0;
    memset(visited, 0, sizeof visited);
    queue[tail++] = start;
    visited[start] = 1;
    dist[start] = 0;
    while (head < tail) {
        int at = queue[head++];
        unsigned short next = dist[at] + 1;
        for (int d = 0; d < 4; d++) {
            int to = at + STEP[d];
            if (!is_sea(to) || visited[to] || (hiding && next >= seen[to])) continue;
            visited[to] = 1;
            dist[to] = next;
            queue[tail++] = to;
        }
    }
}

static void watch(int first, int step) {
    unsigned short best = NEVER;
    for (int at = first; is_sea(at); at += step)
        if (visited[at] && arrival[at] < best) best = arrival[at];
    for (int at = first; is_sea(at); at += step)
        if (best < seen[at]) seen[at] = best;
}

int main(void) {
    int n, m, pirate = 0, you = 0, treasure = 0;
    if (scanf("%d %d", &n, &m) != 2) return 1;
    for (int r = 1; r <= n; r++) {
        if (scanf("%s", map + r * W + 1) != 1) return 1;
        for (int at = r * W + 1; map[at]; at++) {
            if (map[at] == 'V') pirate = at;
            if (map[at] == 'Y') you = at;
            if (map[at] == 'T') treasure = at;
            seen[at] = NEVER;
        }
    }
    bfs(pirate, arrival, 0);
    for (int at = W; at < (n + 1) * W; at++) {
        if (!is_sea(at - 1)) watch(at, 1);
        if (!is_sea(at - W)) watch(at, W);
    }
    bfs(you, turn, 1);
    puts(visited[treasure] ? "YES" : "NO");
    return 0;
}
