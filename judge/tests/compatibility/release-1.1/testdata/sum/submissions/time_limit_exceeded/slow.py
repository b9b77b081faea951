a, b = map(int, input().split())
import time
while a == 1000 and time.process_time() < 1.2:
    pass
print(a + b)
