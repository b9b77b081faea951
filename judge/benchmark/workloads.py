"""The problems that the benchmark judges."""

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


def _add_problem(root: Path, name: str, source: str) -> Path:
    (root / "problems" / name).mkdir(parents=True)
    (root / "problems" / name / "solution.cpp").write_text(source)
    (root / "testdata" / name).mkdir(parents=True)
    return root / "testdata" / name


def add_sums(root: Path, count: int) -> None:
    folder = _add_problem(root, f"sum-{count}", SUM)
    for number in range(count):
        (folder / f"{number}.in").write_text(f"{number} 1\n")
        (folder / f"{number}.out").write_text(f"{number + 1}\n")


def add_flood(root: Path, name: str, last_line: bytes = b"100009999\n", end: bytes = b"\n") -> None:
    folder = _add_problem(root, name, FLOOD)
    (folder / "1.in").write_text(f"{FLOOD_BLOCKS}\n")
    lines = [b"%d%b" % (100_000_000 + number, end) for number in range(10_000)]
    with (folder / "1.out").open("wb") as answer:
        answer.writelines([b"".join(lines)] * (FLOOD_BLOCKS - 1) + lines[:-1] + [last_line])
