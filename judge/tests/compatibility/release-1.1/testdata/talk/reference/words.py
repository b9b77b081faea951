def in_order(line):
    return sorted(line.split())
