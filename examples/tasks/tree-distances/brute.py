n, q = map(int, input().split())
edges = [[] for _ in range(n + 1)]
for _ in range(n - 1):
    u, v, w = map(int, input().split())
    edges[u].append((v, w))
    edges[v].append((u, w))
for _ in range(q):
    a, b = map(int, input().split())
    distance = {a: 0}
    pending = [a]
    while pending:
        u = pending.pop()
        for v, w in edges[u]:
            if v not in distance:
                distance[v] = distance[u] + w
                pending.append(v)
    print(distance[b])
