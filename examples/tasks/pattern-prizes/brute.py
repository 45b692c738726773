s = input()
p = input()
w = list(map(int, input().split()))
print(sum(prize for i, prize in enumerate(w) if s.startswith(p, i)))
