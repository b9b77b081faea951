#!/usr/bin/env python3
import sys

least = int(sys.argv[2]) if sys.argv[1:] else 0
sys.exit(42 if all(int(word) >= least for word in input().split()) else 43)
