# A room is entered when it becomes both lit and beside an entered room, in either order.
import sys


def main():
    numbers = map(int, sys.stdin.buffer.read().split())
    n, _ = next(numbers), next(numbers)
    width = n + 2
    switches = [[] for _ in range(width * width)]
    for x, y, a, b in zip(numbers, numbers, numbers, numbers):
        switches[x * width + y].append(a * width + b)

    start = width + 1
    lit, beside, entered = {start}, {start}, [start]
    for room in entered:
        for target in switches[room]:
            if target not in lit:
                lit.add(target)
                if target in beside:
                    entered.append(target)
        for near in (room - width, room + width, room - 1, room + 1):
            if near not in beside:
                beside.add(near)
                if near in lit:
                    entered.append(near)
    print(len(lit))


main()
