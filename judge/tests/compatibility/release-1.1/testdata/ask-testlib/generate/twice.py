import sys

n = 20 + int(sys.argv[1]) % 50
print(n, n)
