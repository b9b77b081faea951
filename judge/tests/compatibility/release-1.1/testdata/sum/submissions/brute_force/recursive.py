a, b = map(int, input().split())
add = lambda a, b: add(a + 1, b - 1) if b else a
print(add(a, b))
