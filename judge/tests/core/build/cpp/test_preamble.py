"""What counts as a source's preamble."""

import pytest

from judge.core.build.cpp.preamble import find_preamble

BITS, MAP = "#include <bits/stdc++.h>\n", "#include <map>\n"
USING = "using namespace std;\n"
PRAGMAS = '#pragma GCC optimize("O3,unroll-loops")\n#pragma GCC target "popcnt"\n'


@pytest.fixture
def preamble_of(tmp_path):
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib/mine.h").write_text(MAP)
    (tmp_path / "template.h").write_text(f"#pragma once\n{BITS}int x;\n")

    def find(code):
        (tmp_path / "a.cpp").write_bytes(code.encode())
        preamble = find_preamble(tmp_path / "a.cpp", [str(tmp_path / "lib")])
        return "".join(f"{line}\n" for line in preamble.lines) if preamble else ""

    return find


@pytest.mark.parametrize(
    ("code", "wanted"),
    [
        (f"int x;\n{MAP}", ""),
        ("\ufeff#include<map> // why\r\n#define A 1\r\nint x;", MAP),
        (f'#include "bits/stdc++.h"\n{USING}{MAP}{USING}', BITS + USING + MAP),
        (f'{PRAGMAS}#pragma comment(linker, "/*")\n{BITS}', PRAGMAS + BITS),
        (f"{MAP}using std::max;\n{BITS}", MAP),
        (f"#define A 1\n{MAP}#define B 2\n{BITS}", f"#define A 1\n{MAP}"),
        (f"{BITS}#ifdef A\n{MAP}#endif\n", BITS),
        (f"{BITS}#include HEADER\n{MAP}", BITS),
        (f"{BITS}#include <mine.h>\n{MAP}", BITS),
        (f'#include "template.h"\n{MAP}', BITS),
        (f"#pragma pack(1)\n{BITS}", ""),
        (f"// continued \\\n{BITS}{MAP}", MAP),
        (f"// perhaps continued ??/\n{BITS}", ""),
        (f"/* never closed\n{BITS}", ""),
    ],
)
def test_preamble_ends_with_the_last_include_that_is_safe(preamble_of, code, wanted):
    assert preamble_of(code) == wanted


def test_comments_and_blank_lines_change_no_preamble(preamble_of, chance):
    lines = [BITS, "#define A 1\n", USING, MAP, "int x;\n"]
    for _ in range(300):
        chosen = chance.choices(lines, k=6)
        noise = ["", "\n", " \t", "// #include <set>\n", "/* a\n#include <set> */\n"]
        noisy = "".join(chance.choice(noise) + line for line in chosen)
        assert preamble_of(noisy) == preamble_of("".join(chosen))
