import sys

given, output, answer = (open(path, "rb").read().split() for path in sys.argv[1:])
if sorted(output) != sorted(answer):
    sys.exit("these are not the right words, in any order")
