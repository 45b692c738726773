# Mistake: the recursion limit is the number of rooms, with nothing to spare for the outer frames.
import sys

sys.setrecursionlimit(100 * 100)

n, m = map(int, sys.stdin.readline().split())
switches = [[[] for _ in range(n + 2)] for _ in range(n + 2)]
for _ in range(m):
    x, y, a, b = map(int, sys.stdin.readline().split())
    switches[x][y].append((a, b))
lit = [[False] * (n + 2) for _ in range(n + 2)]
visited = [[False] * (n + 2) for _ in range(n + 2)]


def around(x, y):
    return (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)


def visit(x, y):
    visited[x][y] = True
    for a, b in switches[x][y]:
        lit[a][b] = True
    for a, b in switches[x][y]:
        if not visited[a][b] and any(visited[p][q] for p, q in around(a, b)):
            visit(a, b)
    for a, b in around(x, y):
        if lit[a][b] and not visited[a][b]:
            visit(a, b)


lit[1][1] = True
visit(1, 1)
print(sum(map(sum, lit)))
