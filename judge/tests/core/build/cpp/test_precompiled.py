"""A precompiled header is made only where it pays, and changes nothing."""

import json

import pytest

from judge.tests.machine import CLANG_WITH_LIBCXX, COMPILERS, needs_libcxx

LIBRARY = {
    # It stands in for the real header, which takes seconds to compile.
    "bits/stdc++.h": "#include <assert.h>\n#include <stdio.h>\n",
    "level.h": "#pragma once\n#ifdef CHECKED\n#define LEVEL 1\n#else\n#define LEVEL 0\n#endif\n",
    "unguarded.h": "static int calls;\n",
    "flip.h": "#ifdef LEVEL\n#undef LEVEL\n#else\n#define LEVEL 0\n#endif\n",
    "warns.h": "#pragma once\ninline int f() { int unused; return 0; }\n",
    "late.h": "#pragma once\ntemplate <class T> bool f(T a) { return a < 2u; }\n",
    "rival.h": "#pragma once\nnamespace own { struct FILE; }\nusing namespace own;\n",
    "quiet.h": '#pragma once\n#pragma GCC diagnostic ignored "-Wunused-variable"\n',
}
BITS = "#include <bits/stdc++.h>\n"
LEVEL = "#include <level.h>\n"
PRAGMAS = '#pragma GCC optimize("Ofast")\n#pragma GCC target("popcnt")\n#pragma comment(x)\n'
FEATURES = (
    "#if defined __FAST_MATH__ || defined __POPCNT__\n#error a plain build has neither\n#endif\n"
)

# A beginning, the body of `main`, and whether g++ may use a precompiled header for it.
SOURCES = {
    "comments": (f"\ufeff// mine\r\n/* all\r\nmine */ {BITS}", "int unused;", True),
    "quoted": ('#include "bits/stdc++.h"\n', "assert(false);", True),
    "pragmas": (PRAGMAS + BITS, f"\n{FEATURES}", True),
    "typedef": (f"typedef long long ll;\n{BITS}using namespace std;\n{LEVEL}", "ll x;", True),
    "macro-between": (f"{BITS}#define CHECKED\n{LEVEL}", "assert(LEVEL == 1);", True),
    "late-ndebug": (
        "#include <assert.h>\n#define NDEBUG\n#include <stdio.h>\n",
        "assert(0);",
        False,
    ),
    "beside": (f'#include "beside.h"\n{BITS}', "assert(BESIDE == 0);", True),
    "condition": (f"#if 0\n{LEVEL}#endif\n{BITS}", "\nreturn LEVEL;", True),
    "unguarded": (f"#include <unguarded.h>\n{BITS}", "++calls;", False),
    "unguarded-macro": (f"#include <flip.h>\n{BITS}", "assert(LEVEL == 0);", False),
    "warning": (f"#include <warns.h>\n{BITS}", "", False),
    "late-warning": (f"#include <late.h>\n{BITS}", "f(1);", False),
    "late-error": (f"#include <late.h>\n{BITS}", "f(nullptr);", False),
    "push": (
        f"#pragma pack(push, 1)\n{BITS}#pragma pack(pop)\n",
        "struct { char a; int b; } s; return sizeof s;",
        False,
    ),
    "own-template": ('#include "template.h"\n', "", True),
    "later-rival": (f"{BITS}typedef FILE F;\n#include <rival.h>\n", "", False),
    "pragma-in-header": (f"#include <quiet.h>\n{BITS}", "int unused;", False),
}


@pytest.fixture
def library(space):
    (space.root / ".build").unlink()  # another test could push its headers out of a shared cache
    for name, text in LIBRARY.items():
        space.write(f"lib/{name}", text)
    space.write("problems/sum/beside.h", "#pragma once\n#define BESIDE 0\n")
    space.write("problems/sum/template.h", f"#pragma once\n{BITS}")
    space.environment["CXX"] = space.script("c++", 'echo "$*" >>log\nexec "${REAL:-g++}" "$@"')
    return space.problem(cxxflags=["-Ilib"])


def headers(space):
    return {path.name: path.stat().st_mtime_ns for path in (space.root / ".build").glob("*.gch")}


def judge_version(space, beginning, body, version):
    """Return all that the user sees, the binary, and whether the last build used a header."""
    source = f'{beginning}int main() {{ {body} puts("4"); }}\n// {version}\n'
    space.write("problems/sum/solution.cpp", source)
    space.write("log", "")
    _, _, shown = space.judge().expect(1).out.partition("\n")
    last = space.read("log").decode().splitlines()[-1]
    binaries = [path for path in (space.root / ".build").iterdir() if not path.suffix]
    newest = max((path for path in binaries if path.stat().st_mode & 0o100), key=changed_at)
    return shown, newest.is_file() and newest.read_bytes(), "-include" in last


def changed_at(path):
    return path.is_file() and path.stat().st_ctime_ns


@pytest.mark.parametrize("compiler", COMPILERS)
def test_second_version_gives_what_a_plain_build_gives(library, compiler):
    library.environment["REAL"] = compiler
    names = SOURCES if compiler == "g++" else ["macro-between", "later-rival"]
    for name in names:
        beginning, body, is_precompiled = SOURCES[name]
        for image in headers(library):
            (library.root / ".build" / image).unlink()
        for note in (library.root / ".build").glob("*.note"):
            note.unlink()
        *plain, used_header = judge_version(library, beginning, body, 1)
        assert not used_header and not headers(library), name
        assert judge_version(library, beginning, body, 2) == (*plain, is_precompiled), name


def test_header_is_shared_kept_current_and_bounded(library):
    def verdicts(sources):
        for name, source in sources.items():
            library.write(f"class/{name}.cpp", source + 'int main() { printf("%d", LEVEL + 3); }')
        report = library.report("sum", *(f"class/{name}.cpp" for name in sources))
        return {entry["verdict"] for entry in json.loads(report.out)["problems"]}

    assert verdicts({f"few{n}": f"// {n}\n{BITS}{LEVEL}" for n in range(4)}) == {"AC"}
    assert not headers(library)
    assert verdicts({f"many{n}": f"// {n}\n{BITS}{LEVEL}" for n in range(5)}) == {"AC"}
    [image] = made = headers(library)
    assert verdicts({"newcomer": BITS + LEVEL}) == {"AC"}
    assert "-include" in library.read("log").decode().splitlines()[-1]
    assert headers(library) == made

    library.write("lib/level.h", "#pragma once\n#define LEVEL 1\n")
    assert verdicts({"newcomer": BITS + LEVEL}) == {"WA"}
    assert headers(library) == made  # an edit to the header alone is no reason to make it again
    assert verdicts({"newcomer": f"{BITS}{LEVEL}\n"}) == {"WA"}
    assert headers(library) != made
    library.write(f".build/{image}", "damaged")
    assert verdicts({"newcomer": f"{BITS}{LEVEL}\n\n"}) == {"WA"}

    for end in "", "\n":
        assert verdicts({f"own{n}": f"#define A{n}\n{LEVEL}{BITS}{end}" for n in range(6)}) == {
            "WA"
        }
    assert len(headers(library)) == 4


def test_header_that_shows_in_a_warning_gives_way_to_the_shorter_one(library):
    for version in range(4):
        shown, _, used_header = judge_version(
            library, f"{BITS}#include <late.h>\n", "f(1);", version
        )
    assert used_header and "late.h:2" in shown
    assert len(library.read("log").splitlines()) == 1


@needs_libcxx
def test_compiler_without_the_gcc_header_is_given_one(space):
    source = f"{BITS}int main() {{ std::puts(std::to_string(std::gcd(3, 9)).c_str()); }}\n"
    space.problem(source).judge(CXX=CLANG_WITH_LIBCXX).expect(0)
