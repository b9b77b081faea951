a, b = map(int, input().split())
if a == 1000:
    held = b"x" * (160 << 20)
print(a + b)
