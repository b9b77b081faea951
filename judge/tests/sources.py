"""Solutions and helpers that the tests of several modules use."""

from judge.tests.workspace import adder, program

PYTHON_SUM = "a, b = map(int, input().split())\nprint(a + b)\n"

# Prints any bytes at all, which the input spells in hexadecimal.
UNHEX = program('for (unsigned byte; scanf("%2x", &byte) == 1;) putchar(byte);')

TIME_HEADER = "#include <time.h>"
ANY_SPELLING_CHECKER = """import sys
given, output, answer = (list(map(int, open(path).read().split())) for path in sys.argv[1:])
sys.exit(output != answer)
"""

# Takes over 20 MB of stack. Each frame is used after the call, so it cannot become a loop.
DESCEND = """int descend(int depth) {
    volatile char frame[1000];
    frame[0] = 0;
    return depth == 20000 ? 0 : descend(depth + 1) + frame[0];
}"""

FILE_SETTINGS = {"input_file": "cow.in", "output_file": "cow.out"}
USACO = adder().replace(
    "long long a, b;",
    'freopen("cow.in", "r", stdin); freopen("cow.out", "w", stdout); long long a, b;',
)

VALIDATOR = """import sys
a, b = map(int, input().split())
assert a <= int(sys.argv[1] if sys.argv[1:] else 999), "a is too large"
"""


def burn_cpu(milliseconds):
    """Keep the CPU busy until the process has used this much of it."""
    return f"while (clock() < {milliseconds} * (CLOCKS_PER_SEC / 1000)) continue;"


def filling_memory(megabytes):
    size = megabytes * 10**6
    fill = f"for (int i = 0; i < {size}; i += 512) heap[i] = 1;"
    return adder(before=fill, above=f"volatile char heap[{size}];")
