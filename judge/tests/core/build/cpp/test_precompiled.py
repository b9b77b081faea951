"""A precompiled header is made only where it pays, and changes nothing."""

import json
import os
import random

import pytest

from judge.core.build.building import build
from judge.core.build.cpp import precompiled
from judge.core.build.profile import solver_profile
from judge.core.errors import CompileError
from judge.core.model import Settings
from judge.core.problem.layout import Layout
from judge.core.report.console import Console
from judge.core.run.pool import Pool
from judge.tests.machine import CLANG_WITH_LIBCXX, COMPILERS, needs_libcxx
from judge.tests.workspace import SUM

SEEDS = int(os.environ.get("PROPERTY_SEEDS", 1))

OWN_HEADERS = {
    "template.h": "#pragma once\n#include <cassert>\n#include <utility>\n#define LEVEL 1\n",
    "unguarded.h": "#include <cstdio>\nstatic int calls;\n",
    "flip.h": "#ifdef LEVEL\n#undef LEVEL\n#else\n#define LEVEL 0\n#endif\n",
    "quiet.h": '#pragma once\n#pragma GCC diagnostic ignored "-Wunused-variable"\n',
}
# These compile quickly, and some of them undefine a macro or add to an overloaded name.
LIBRARIES = "cstdio", "cstdlib", "stdlib.h", "cassert", "assert.h", "utility", "cstddef", "climits"
INCLUDES = [f"#include <{name}>" for name in LIBRARIES] + ['#include "cstdio"']
ODDITIES = [
    *(f'#include "{name}"' for name in OWN_HEADERS),
    *("#define NDEBUG", "#undef NDEBUG", "#define LEVEL 2", "#define abs(x) 7", "#define max 1"),
    *(
        "#define _POSIX_C_SOURCE 1",
        "#define INT_MAX 5",
        "#define LEVEL \\\n 3",
        "#include <conio.h>",
    ),
    *('#pragma GCC optimize("Ofast")', '#pragma GCC optimize("O0")', '#pragma GCC optimize("x")'),
    *(
        '#pragma GCC target("popcnt")',
        "#pragma pack(1)",
        "#pragma once",
        "#pragma GCC push_options",
    ),
    *('#pragma comment(linker, "/STACK:1")', '#pragma GCC diagnostic ignored "-Wparentheses"'),
    *("using namespace std;", "using namespace std;", "using std::abs;", "using std::size_t;"),
    *("typedef long long ll;", "#if 0\n#include <cstdlib>\n#endif", "int y1;"),
    *("// note", "// goes on \\", "// goes on \\ ", "// why??/", "/* a\n#include <cstdio>\n*/"),
    *("/* a *\\\n/", "#inc\\\nlude <cstdlib>", "/**/ #include <climits> // x", "\r"),
]
STATEMENTS = [
    *("assert(count == 5);", 'std::printf("%d", __LINE__ + __COUNTER__);', "int unused;"),
    *("count = abs(count * 0.5);", "count = INT_MAX;", "count = LEVEL;", "std::swap(count, 1);"),
    *("if (count = 1) return 2;", "if (count)\n    ++count;\n    ++count;", "count = prinft(0);"),
    "struct { char a; int b; } packed; count += sizeof packed;",
    "#if defined __FAST_MATH__ || defined __POPCNT__ || !defined __OPTIMIZE__\n++count;\n#endif",
    *[""] * 6,
]


def random_source(chance):
    beginning = chance.choices(INCLUDES, k=chance.randint(1, 4))
    beginning += chance.choices(ODDITIES, k=chance.randint(0, 3))
    beginning += chance.choice([[], ["#include <cassert>", "#define NDEBUG"]])  # order matters most
    chance.shuffle(beginning)
    body = *chance.choices(STATEMENTS, k=2), "#ifdef assert", "assert(count);", "#endif"
    lines = *beginning, "", "int main(int count, char**) {", *body, "return count;", "}", ""
    return chance.choice(["\n", "\r\n"]).join(lines)


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("compiler", COMPILERS)
def test_random_beginning_gives_the_binary_and_messages_of_a_plain_build(
    space, monkeypatch, compiler, seed
):
    chance = random.Random(f"{compiler} {seed}")
    for name, text in OWN_HEADERS.items():
        space.write(name, text)
    sources = [space.write(f"{number}.cpp", random_source(chance)) for number in range(12)]
    monkeypatch.setenv("CXX", compiler)
    monkeypatch.setattr(precompiled, "_SHARED_BY", 0)
    monkeypatch.setattr(precompiled, "_made_in_this_run", set())
    monkeypatch.setattr(precompiled, "_MOST_IN_A_RUN", len(sources))

    def built(worker, source, precompiles):
        profile = solver_profile(Settings())._replace(cached=False, precompiles=precompiles)
        try:
            program = build(worker, source, profile)
        except CompileError as error:
            return str(error)
        with open(program.command[0], "rb") as binary:
            return program.warnings, binary.read()

    with Console() as console, Pool(Layout(space.root), console) as pool:
        for source in sources:
            quick, plain = (built(pool.worker, source, each) for each in (True, False))
            assert quick == plain, source.read_bytes()
    assert precompiled._made_in_this_run


def test_comment_does_not_turn_a_compile_error_into_a_pass(space):
    beginning = "#include <iostream>\nusing std::max;\n#include <algorithm>\n"
    source = beginning + "int main() { std::cout << max({1, 2, 3}); }\n"
    for comment in "", "// a comment":
        space.problem(source + comment).judge().expect(1, "CE")


def test_header_is_made_for_a_second_version_or_for_five_sources_and_then_shared(space):
    space.forget_all()
    space.environment["CXX"] = space.script("c++", 'echo "$*" >>log\nexec g++ "$@"')
    space.problem()

    def builds_with_header(sources):
        for name, source in sources.items():
            space.write(f"class/{name}.cpp", source)
        log = space.write("log", "")
        report = space.report("sum", *(f"class/{name}.cpp" for name in sources)).expect(0)
        assert len(json.loads(report.out)["problems"]) == len(sources)
        return log.read_text().count(" -include ") // 2

    def headers():
        return list(space.root.glob(".build/memo/*.gch"))

    assert builds_with_header({f"few{n}": f"// {n}\n{SUM}" for n in range(4)}) == 0
    assert builds_with_header({f"many{n}": f"// {n}\n{SUM}" for n in range(5)}) == 5
    assert builds_with_header({"newcomer": SUM}) == 1
    [header] = headers()
    header.write_text("damaged")
    assert builds_with_header({"another": SUM}) == 0
    for used, end in enumerate(["", "\n"]):
        own = {f"own{n}": f"#define OWN{n}\n{SUM}{end}" for n in range(6)}
        assert builds_with_header(own) == 4 * used
    assert len(headers()) == 5


@needs_libcxx
def test_compiler_without_the_gcc_header_is_given_one(space):
    body = "std::puts(std::to_string(std::gcd(3, 9)).c_str());"
    source = f"#include <bits/stdc++.h>\nint main() {{ {body} }}\n"
    space.problem(source).judge(CXX=CLANG_WITH_LIBCXX).expect(0)
