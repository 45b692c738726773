import sys
from pathlib import Path

text = Path(sys.argv[1]).read_text()
print(text, end="", flush=True)
sys.exit(int(input()) != sum(map(int, text.split()[1:])))
