# Spreads the pirate and you a turn at a time. Each line of open water is swept once. O(NM).
import sys


def wins():
    _, m, *rows = sys.stdin.read().split()
    width = int(m) + 1
    chart = "I" * width + "I".join(rows) + "I" * (width + 1)
    sea = [cell != "I" for cell in chart]
    new_to_him, open_to_you = sea[:], sea[:]
    unswept = {1: sea[:], width: sea[:]}

    def look(source):
        for axis, fresh in unswept.items():
            if fresh[source]:
                for step in (axis, -axis):
                    at = source
                    while sea[at]:
                        fresh[at] = open_to_you[at] = False
                        at += step

    def advance(front, allowed):
        reached = []
        for at in front:
            for to in (at - 1, at + 1, at - width, at + width):
                if allowed[to]:
                    allowed[to] = False
                    reached.append(to)
        return reached

    his, yours, treasure = [chart.index("V")], [chart.index("Y")], chart.index("T")
    look(his[0])
    while yours and open_to_you[treasure]:
        his = advance(his, new_to_him)
        for at in his:
            look(at)
        yours = advance(yours, open_to_you)
    return treasure in yours


print("YES" if wins() else "NO")
