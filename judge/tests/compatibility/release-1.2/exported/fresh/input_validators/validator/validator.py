import sys

most = int(sys.argv[1]) if sys.argv[1:] else 100
assert all(1 <= int(word) <= most for word in sys.stdin.read().split())
