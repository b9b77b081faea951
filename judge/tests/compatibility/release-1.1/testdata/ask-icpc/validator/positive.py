import sys

sent, wanted = map(int, input().split())
sys.exit(42 if sent > 0 else 43)
