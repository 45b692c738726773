n, q = map(int, input().split())
a = list(map(int, input().split()))
for _ in range(q):
    op, first, second = map(int, input().split())
    if op == 1:
        a[first - 1] = second
    else:
        print(sum(a[first - 1 : second]))
