# Mistake: four rays are cast from every cell that the pirate reaches, which is N * M * (N + M) steps on open sea.
import sys
from collections import deque

NEVER = 10**9


def main():
    _, m, *rows = sys.stdin.read().split()
    width = int(m) + 1
    chart = "I" * width + "I".join(rows) + "I" * (width + 1)
    steps = (-width, width, -1, 1)

    def sail(start, deadline):
        turn = {start: 0}
        queue = deque([start])
        while queue:
            at = queue.popleft()
            for step in steps:
                to = at + step
                if chart[to] != "I" and to not in turn and turn[at] + 1 < deadline[to]:
                    turn[to] = turn[at] + 1
                    queue.append(to)
        return turn

    seen = [NEVER] * len(chart)
    for source, arrival in sail(chart.index("V"), seen).items():
        for step in steps:
            at = source
            while chart[at] != "I":
                if arrival < seen[at]:
                    seen[at] = arrival
                at += step
    print("YES" if chart.index("T") in sail(chart.index("Y"), seen) else "NO")


main()
