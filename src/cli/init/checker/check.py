"""A checker. It rejects an output with a failed `assert`, and accepts it by ending normally.

The example: print positions i < j of two numbers that are closest in value. Any such pair is right.
"""

import sys
from pathlib import Path

# The words of the input, of the solution's output, and of the brute force's output.
given, output, answer = (Path(name).read_text().split() for name in sys.argv[1:4])
a = [int(word) for word in given[1:]]


def gap(words: list[str]) -> int:
    assert len(words) == 2 and all(map(str.isdecimal, words)), "expected two positions"
    i, j = map(int, words)
    assert 1 <= i < j <= len(a), f"{i} {j} are not positions with i < j"
    return abs(a[i - 1] - a[j - 1])


got, best = gap(output), gap(answer)
assert got <= best, f"the numbers differ by {got}, but {best} is possible"
if got < best:
    print("the solution is better than the brute force", file=sys.stderr)
    sys.exit(3)  # not the solution's fault
