n = int(input())
assert n != 8
print(n + 1 if n == 10 else n)
