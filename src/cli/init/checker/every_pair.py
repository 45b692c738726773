def main() -> None:
    n = int(input())
    a = list(map(int, input().split()))
    _, i, j = min((abs(a[i] - a[j]), i, j) for j in range(n) for i in range(j))
    print(i + 1, j + 1)


main()
