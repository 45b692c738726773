# Mistake: a recursive flood decides YES or NO, and passes Python's limit of 1,000 frames.
# Fails on: 2 600 / 1 / 1 599 0
import sys
from collections import deque

n, m, k, *jams = map(int, sys.stdin.read().split())
blocked = [bytearray(m) for _ in range(n)]
for r, c, d in zip(jams[0::3], jams[1::3], jams[2::3]):
    for row in range(max(0, r - 1 - d), min(n, r + d)):
        reach = d - abs(row - (r - 1))
        left, right = max(0, c - 1 - reach), min(m, c + reach)
        blocked[row][left:right] = b"\1" * (right - left)


def neighbours(r, c):
    around = (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)
    return [(y, x) for y, x in around if 0 <= y < n and 0 <= x < m and not blocked[y][x]]


seen = set()


def flood(cell):
    seen.add(cell)
    for other in neighbours(*cell):
        if other not in seen:
            flood(other)


flood((0, 0))
if (n - 1, m - 1) not in seen:
    print("NO")
else:
    dist = {(0, 0): 0}
    queue = deque(dist)
    while queue:
        cell = queue.popleft()
        for other in neighbours(*cell):
            if other not in dist:
                dist[other] = dist[cell] + 1
                queue.append(other)
    print("YES")
    print(dist[n - 1, m - 1])
