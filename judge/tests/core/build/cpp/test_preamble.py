"""What counts as a source's preamble."""

from pathlib import Path

import pytest

from judge.core.build.cpp.preamble import preambles

BITS = "#include <bits/stdc++.h>\n"


@pytest.mark.parametrize(
    ("code", "wanted"),
    [
        ("int x;\n#include <map>\n", []),
        ("#include<map> // why\r\n#define A 1\r\nint x;", ["#include <map>\n"]),
        (f"{BITS}#include <ext/rope>\n", [f"{BITS}#include <ext/rope>\n", BITS]),
        (f'#define URL "a//b"\n{BITS}', [f'#define URL "a//b"\n{BITS}']),
        (f"{BITS}#ifdef A\n#include <map>\nint x;\n#endif\n", [BITS]),
        (f"{BITS}#include HEADER\n#include <map>\n", [BITS]),
        (f"#if !__INCLUDE_LEVEL__\n{BITS}#endif\n", []),
        (f"#define A /* one\ntwo */ 3\n{BITS}", []),
        (f"#define A /* a */ 3\n{BITS[:-1]} /* b */\n", [f"#define A /* a */ 3\n{BITS}"]),
        (f"// continued \\\n{BITS}", []),
    ],
)
def test_preamble_ends_with_the_last_include_that_is_safe(code, wanted):
    assert preambles(Path("a.cpp"), code.encode()) == [text.encode() for text in wanted]


def test_comments_and_blank_lines_change_no_preamble(chance):
    lines = [BITS, "#define A 1\n", "using namespace std;\n", "#include <map>\n", "int x;\n"]
    for _ in range(300):
        chosen = chance.choices(lines, k=6)
        noise = ["", "\n", " \t", "// #include <set>\n", "/* a\n#include <set> */\n"]
        noisy = "".join(chance.choice(noise) + line for line in chosen)
        source = Path("a.cpp")
        assert preambles(source, noisy.encode()) == preambles(source, "".join(chosen).encode())
