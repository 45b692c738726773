n = int(input())
a = list(map(int, input().split()))
assert len(a) == n and all(1 <= x <= 1000 for x in a)
