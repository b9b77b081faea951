import sys

print(sum(1 for word in sys.stdin.read().split() for _ in range(int(word))))
