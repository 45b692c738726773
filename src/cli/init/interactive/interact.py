"""An interactor. What it prints goes to the solution, and it reads what the solution prints.

It rejects the solution with a failed `assert`, and accepts it by ending normally.
The example: find x from 1 to n in 30 guesses. Each guess is answered with `less`, `more` or `yes`.
"""

import sys
from pathlib import Path

# Only the interactor sees the generated input, so the input can hold secrets.
n, x = map(int, Path(sys.argv[1]).read_text().split())

print(n, flush=True)
for _ in range(30):
    line = sys.stdin.readline().strip()
    assert line.isdecimal() and 1 <= int(line) <= n, f"expected a guess, got {line!r}"
    if int(line) == x:
        print("yes", flush=True)
        sys.exit()
    print("less" if x < int(line) else "more", flush=True)
raise AssertionError("x was not found in 30 guesses")
