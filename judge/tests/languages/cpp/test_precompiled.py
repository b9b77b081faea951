"""A precompiled header changes no verdict."""

import json

# Stands in for the real header, which takes seconds to compile.
SMALL_BITS = """#include <assert.h>
#include <stdio.h>
#ifdef CHECKED
constexpr int LEVEL = 1;
#else
constexpr int LEVEL = 0;
#endif
"""
BITS = "#include <bits/stdc++.h>\n"
MAIN = 'int main() { assert(LEVEL == %d); puts("3"); }\n'


def precompiled_headers(space):
    return {path.name: path.stat().st_mtime_ns for path in (space.root / ".build").glob("*.gch")}


def test_header_is_precompiled_once_and_only_where_it_means_the_same(space):
    header = space.problem().write("include/bits/stdc++.h", "#pragma once\n" + SMALL_BITS)
    logging = space.script("c++", 'case "$*" in *tries/*) echo "$*" >>log ;; esac\nexec g++ "$@"')
    space.environment |= {"CXX": logging, "CPLUS_INCLUDE_PATH": str(header.parent.parent)}
    before = precompiled_headers(space)
    space.judge().expect(0)
    assert precompiled_headers(space) == before

    tries = {
        "plain": (f"// mine\n/* all mine */\n{BITS}{MAIN % 0}", "AC"),
        "defined": (f"#define CHECKED\n{BITS}{MAIN % 1}", "AC"),
        "ndebug": (f"#define NDEBUG\n{BITS}{MAIN % 9}", "AC"),
        "asserting": (BITS + MAIN % 9, "RE"),
        "forgot": (MAIN % 0, "CE"),
        "commented": (f"// {BITS}{MAIN % 0}", "CE"),
        "switched-off": (f"#if 0\n{BITS}#endif\n{MAIN % 0}", "CE"),
    }
    for name, (source, _) in tries.items():
        space.write(f"tries/{name}.cpp", source)
    entries = json.loads(space.report("sum", "--solution", "tries").out)["problems"]
    assert {e["solution"][6:-4]: e["verdict"] for e in entries} == {
        name: row[1] for name, row in tries.items()
    }
    shortcuts = [line for line in space.read("log").decode().splitlines() if "-include" in line]
    assert {name for name in tries if any(f"/{name}.cpp" in line for line in shortcuts)} == {
        "plain",
        "asserting",
    }
    [image] = (built := precompiled_headers(space)).keys() - before.keys()

    space.write("tries/plain.cpp", BITS + MAIN % 0)
    space.judge("sum", "tries/plain.cpp").expect(0)
    assert precompiled_headers(space)[image] == built[image]
    space.write(f".build/{image}", "damaged")
    space.write("tries/plain.cpp", BITS + MAIN % 0 + "\n")
    space.judge("sum", "tries/plain.cpp").expect(0)
    header.write_text("#pragma once\n#define CHECKED\n" + SMALL_BITS)
    space.judge("sum", "tries/plain.cpp").expect(1, "RE")
