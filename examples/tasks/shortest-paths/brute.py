n, m = map(int, input().split())
roads = [tuple(map(int, input().split())) for _ in range(m)]
distance = {1: 0}
for _ in range(n):
    for u, v, w in roads:
        if u in distance and (v not in distance or distance[u] + w < distance[v]):
            distance[v] = distance[u] + w
print(*(distance.get(town, -1) for town in range(1, n + 1)))
