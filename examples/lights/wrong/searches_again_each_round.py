# Mistake: searches from the start until nothing new is lit, which can take a search a room.
import sys
from collections import defaultdict, deque


def walk(switches, lit):
    seen = {(1, 1)}
    queue = deque(seen)
    while queue:
        x, y = room = queue.popleft()
        lit.update(switches[room])
        for near in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
            if near in lit and near not in seen:
                seen.add(near)
                queue.append(near)


def main():
    _, m = map(int, sys.stdin.readline().split())
    switches = defaultdict(list)
    for _ in range(m):
        x, y, a, b = map(int, sys.stdin.readline().split())
        switches[x, y].append((a, b))
    lit = {(1, 1)}
    before = 0
    while before < len(lit):
        before = len(lit)
        walk(switches, lit)
    print(len(lit))


main()
