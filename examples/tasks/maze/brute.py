n, m, k = map(int, input().split())
cells = {(r, c): cell for r in range(n) for c, cell in enumerate(input())}
frontier = {place for place in cells if cells[place] == "S"}
seen = set()
steps = 0
while frontier and all(cells[place] != "T" for place in frontier):
    seen |= frontier
    around = {
        place
        for r, c in frontier
        for place in [(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)]
    }
    frontier = {place for place in around - seen if cells.get(place, "#") != "#"}
    steps += 1
print(steps * k if frontier else -1)
