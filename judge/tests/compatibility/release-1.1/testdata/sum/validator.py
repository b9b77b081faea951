import sys

most = int(sys.argv[2]) if sys.argv[1:] else 100
numbers = [int(word) for word in sys.stdin.read().split()]
assert len(numbers) == 2 and all(0 <= number <= most for number in numbers)
