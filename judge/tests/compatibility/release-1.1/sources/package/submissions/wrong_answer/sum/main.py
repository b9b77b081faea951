#!/usr/bin/env python3
from numbers_read import a, b

print(a + b)
