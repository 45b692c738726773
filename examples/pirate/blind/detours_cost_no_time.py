# Mistake: a cell is judged safe by your shortest distance to it, even when the safe route there is longer.
# Fails on: 6 9 / .V.II...I / .......I. / ......... / ...I.YI.T / .....I..I / ...I.....
import sys
from collections import deque


def main():
    data = sys.stdin.read().split()
    w = int(data[1]) + 2
    grid = "I" * w + "".join("I" + row + "I" for row in data[2:]) + "I" * w
    inf = 10**9
    seen = [inf] * len(grid)
    scanned = {1: [False] * len(grid), w: [False] * len(grid)}

    pirate = grid.index("V")
    free = [ch != "I" for ch in grid]
    free[pirate] = False
    queue = deque([(pirate, 0)])
    while queue:
        p, t = queue.popleft()
        for axis, done in scanned.items():
            if done[p]:
                continue
            for step in (axis, -axis):
                x = p
                while grid[x] != "I":
                    done[x] = True
                    if t < seen[x]:
                        seen[x] = t
                    x += step
        for x in (p - 1, p + 1, p - w, p + w):
            if free[x]:
                free[x] = False
                queue.append((x, t + 1))

    you = grid.index("Y")
    dist = [inf] * len(grid)
    dist[you] = 0
    queue = deque([you])
    while queue:
        p = queue.popleft()
        for x in (p - 1, p + 1, p - w, p + w):
            if dist[x] == inf and grid[x] != "I":
                dist[x] = dist[p] + 1
                queue.append(x)

    safe = [mine < his for mine, his in zip(dist, seen)]
    stack = [you]
    while stack:
        p = stack.pop()
        if grid[p] == "T":
            return "YES"
        for x in (p - 1, p + 1, p - w, p + w):
            if safe[x]:
                safe[x] = False
                stack.append(x)
    return "NO"


print(main())
