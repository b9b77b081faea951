"""The problems that the benchmark judges."""

import random
from pathlib import Path

SUM = """#include <iostream>
int main() { long long a, b; std::cin >> a >> b; std::cout << a + b << '\\n'; }
"""

# As quick as output can be made, so that the judge's share is not hidden behind it.
FLOOD = """#include <iostream>
#include <string>
int main() {
    std::ios::sync_with_stdio(false);
    std::string block;
    for (int i = 0; i < 10000; ++i) block += std::to_string(100000000 + i) + '\\n';
    int blocks;
    for (std::cin >> blocks; blocks > 0; --blocks) std::cout << block;
}
"""
FLOOD_BLOCKS = 500  # of 100,000 bytes

_BITS = "#include <bits/stdc++.h>\n"
_PRAGMAS = '#pragma GCC optimize("O3,unroll-loops")\n#pragma GCC target("popcnt")\n'
_TREES = "#include <ext/pb_ds/assoc_container.hpp>\n#include <ext/pb_ds/tree_policy.hpp>\n"
_ONE_BY_ONE = "#include <iostream>\n#include <vector>\n#include <algorithm>\n#include <map>\n"

# The ways in which contestants begin a source, each with its target.
BEGINNINGS = {
    "<bits/stdc++.h>": (_BITS, 0.45),
    "the same in quotes": ('#include "bits/stdc++.h"\n', 0.45),
    "pragmas first": (_PRAGMAS + _BITS, 0.45),
    "using namespace std first": (f"using namespace std;\n{_BITS}", 0.55),
    "with pb_ds": (_BITS + _TREES, 0.55),
    "four headers, one by one": (_ONE_BY_ONE, 0.7),
}
CONTESTANT = """using namespace std;
int main() {
    ios::sync_with_stdio(false);
    vector<long long> numbers;
    for (long long x; cin >> x;) numbers.push_back(x);
    sort(numbers.begin(), numbers.end());
    map<long long, int> count;
    long long total = 0;
    for (long long x : numbers) ++count[x], total += x;
    cout << total << '\\n';
}
"""
GENERATOR = """import random, sys
random.seed(int(sys.argv[1]))
print(*(random.randint(1, 1000) for _ in range(random.randint(1, 20))))
"""
REFERENCE = "print(sum(map(int, input().split())))\n"

CAT = """#include <unistd.h>
int main() {
    static char block[1 << 16];
    for (long size; (size = read(0, block, sizeof block)) > 0;) {
        if (write(1, block, size) < 0) return 1;
    }
}
"""
SCANNER = """#include <cmath>
#include <cstdio>
int main(int, char** paths) {
    FILE *output = fopen(paths[1], "r"), *answer = fopen(paths[2], "r");
    for (double got, wanted; fscanf(answer, "%lf", &wanted) == 1;) {
        if (fscanf(output, "%lf", &got) != 1) return 1;
        if (fabs(got - wanted) > 1e-6 * fmax(1, fabs(wanted))) return 1;
    }
}
"""

ECHO = """#include <cstdio>
int main() { for (int x; scanf("%d", &x) == 1 && x; fflush(stdout)) printf("%d\\n", x); }
"""
ASKER = """#include <cstdio>
int main() {
    for (int x = 100000, reply; printf("%d\\n", x), fflush(stdout), x; --x) {
        if (scanf("%d", &reply) != 1 || reply != x) return 1;
    }
}
"""

NUMBERS = """#include <iostream>
#include <random>
#include <string>
int main(int, char** arguments) {
    std::mt19937 chance(std::stoi(arguments[1]));
    for (int left = std::stoi(arguments[2]); left > 0; --left) {
        std::cout << 100000000 + chance() % 900000000 << '\\n';
    }
}
"""
NUMBER_BYTES = 10
TOTAL = """#include <iostream>
int main() {
    long long total = 0;
    for (long long number; std::cin >> number;) total += number;
    std::cout << total << '\\n';
}
"""


def _add_problem(root: Path, name: str, source: str, settings: str, files: dict[str, str]) -> None:
    own = {"solution.cpp": source} | ({"problem.toml": settings} if settings else {})
    for folder, texts in (root / "problems" / name, own), (root / "testdata" / name, files):
        folder.mkdir(parents=True)
        for file, text in texts.items():
            (folder / file).write_text(text)


def add_set(root: Path, size: int) -> list[str]:
    """Add problems of 20 tiny cases, by site and contest, and return their names."""
    names = [f"site-{index % 3}/{index // 15}/{index}" for index in range(size)]
    for name in names:
        add_sums(root, name, 20, f'title = "Sum {name}"')
    return names


def add_class(folder: Path, size: int) -> None:
    """Half of the students write C++, and half Python."""
    folder.mkdir()
    for number in range(0, size, 2):
        (folder / f"{number}.cpp").write_text(f"{SUM}// {number}\n")
        (folder / f"{number + 1}.py").write_text(f"{REFERENCE}# {number}\n")


def add_sums(root: Path, name: str, count: int, settings: str = "") -> None:
    inputs = {f"{number}.in": f"{number} 1\n" for number in range(count)}
    answers = {f"{number}.out": f"{number + 1}\n" for number in range(count)}
    _add_problem(root, name, SUM, settings, inputs | answers)


def add_flood(root: Path, name: str, last_line: str = "100009999\n", end: str = "\n") -> None:
    lines = [f"{100_000_000 + number}{end}" for number in range(10_000)] * FLOOD_BLOCKS
    answer = "".join([*lines[:-1], last_line])
    _add_problem(root, name, FLOOD, "", {"1.in": f"{FLOOD_BLOCKS}\n", "1.out": answer})


def add_contest_problem(root: Path) -> None:
    files = {"1.in": "1 2\n", "1.out": "3\n", "generate.py": GENERATOR, "reference.py": REFERENCE}
    _add_problem(root, "contest", _BITS + CONTESTANT, "", files)


def add_fractions(root: Path) -> None:
    """Every one of the million numbers differs from its answer, by a little."""
    chance = random.Random(1)
    numbers = [chance.uniform(-1000, 1000) for _ in range(10**6)]
    given, answer = ("".join(f"{number:.{digits}f}\n" for number in numbers) for digits in (9, 7))
    _add_problem(root, "fractions", CAT, "tolerance = 1e-6", {"1.in": given, "1.out": answer})
    (root / "scanner.cpp").write_text(SCANNER)


def add_exchanges(root: Path) -> None:
    settings = "interactive = true\ntime_limit = 10"
    _add_problem(root, "exchanges", ECHO, settings, {"1.in": "", "interactor.cpp": ASKER})


def add_recipe(root: Path, name: str, cases: int, megabytes: int) -> None:
    command = f"generate {{}} {megabytes * 10**6 // NUMBER_BYTES}"
    recipe = f'answers_from = "model.cpp"\n[cases]\n"{{1..{cases}}}" = "{command}"\n'
    files = {"generate.cpp": NUMBERS, "model.cpp": TOTAL, "recipe.toml": recipe}
    _add_problem(root, name, TOTAL, "time_limit = 30", files)
