a, b = map(int, input().split())
if a == 1000:
    print(a + b, " " * 20000)
else:
    print(a + b)
