# Mistake: a newly lit room is entered when a neighbour is lit, even if that neighbour was never reached.
# Fails on: 3 3 / 1 1 3 2 / 1 1 3 3 / 3 3 2 2
import sys
from collections import defaultdict, deque

input = sys.stdin.readline
n, m = map(int, input().split())
switches = defaultdict(list)
for _ in range(m):
    x, y, a, b = map(int, input().split())
    switches[x, y].append((a, b))


def around(x, y):
    return (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)


lit = {(1, 1)}
visited = {(1, 1)}
queue = deque([(1, 1)])
while queue:
    room = queue.popleft()
    for target in switches[room]:
        if target not in lit:
            lit.add(target)
            if any(other in lit for other in around(*target)):
                visited.add(target)
                queue.append(target)
    for other in around(*room):
        if other in lit and other not in visited:
            visited.add(other)
            queue.append(other)
print(len(lit))
