import random, sys

random.seed(int(sys.argv[1]))
print(random.randint(0, 100), random.randint(0, 100))
