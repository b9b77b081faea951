import sys

from words import in_order

for line in sys.stdin:
    print(*in_order(line), sep="\n")
