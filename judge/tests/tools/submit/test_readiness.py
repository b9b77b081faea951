"""What preflight finds in solutions that pass `judge run`."""

import platform
import re

import pytest

from judge.tests.machine import CLANG_WITH_LIBCXX, COMES_WITH_GCC, needs_libcxx, with_plain_compiler
from judge.tests.sources import TIME_HEADER, burn_cpu
from judge.tests.workspace import SUM, adder, patch

ADDRESS = "https://judge.example/sum"
OVERFLOW = "volatile int big = 2147483647; volatile int sum = big + int(a); (void)sum;"
PAST_THE_END = "std::vector<int> v(b); volatile int beyond = v[b]; (void)beyond;"
BALLAST = "int unused; for (int i = 0; i < 9000000; i += 512) heap[i] = 1;"

CONTESTANT = """#pragma GCC optimize("O3")
#include <bits/stdc++.h>
using namespace std;
#define int long long
signed main() {
    int a, b;
    cin >> a >> b;
    cout << a + b << endl;
}
"""
POLICIES = "#include <ext/pb_ds/tag_and_trait.hpp>\nusing namespace __gnu_pbds;"
WIDE = "#define big __int128\ntemplate <class T> struct Box { T in; };\nBox<big> box;\nbig zero;"
GNU_LIBRARY = "#include <algorithm>\n#include <bitset>\nusing namespace std;"
GNU_NAMES = "a *= __gcd(a, b); b += __lg(1); b += bitset<8>(1)._Find_first();"
SIMD = '#pragma GCC target("sse4.2")\n#include <nmmintrin.h>'
FORGOTTEN = "__int128 all = LC_ALL; (void)all;"  # only libstdc++ brings <clocale> with <bitset>
LIBCXX, BITS_32, SANITIZERS = "clang++ with libc++", "g++, 32-bit", "g++ with sanitizers"

# Each is built by plain g++, and in the ways that start with these words. "" is every way.
SOLUTIONS = {
    "sound": (SUM, ""),
    "header": (adder(above='#include "mine.h"'), ""),
    "library": (adder(above="#include <mine.h>"),),
    "large": (SUM + "//" + "x" * (50_000 - len(SUM) - 2),),
    "overflow": (adder(before=OVERFLOW), SANITIZERS),
    "vector": (adder(before=PAST_THE_END, above="#include <vector>"), SANITIZERS),
    "long": (adder("long(a * 10000000000) / 10000000000 + b"), BITS_32),
    "keyword": (adder("concept + b", before="__int128 concept = a;"), "g++, c++2"),
    "careless": (adder(before=BALLAST, above="volatile char heap[90000000];"),),
    "contestant": (CONTESTANT, LIBCXX),
    "wide": (adder("a + b + box.in + zero", above=f"{POLICIES}\n{WIDE}"), LIBCXX, BITS_32),
    "names": (adder(before=GNU_NAMES, above=GNU_LIBRARY), LIBCXX),
    "array": (adder("a + b + zeros[0]", before="int zeros[b] = {};"), "clang++, None"),
    "forgetful": (
        adder(before=f"b += std::__lg(1);\n{FORGOTTEN}", above="#include <bitset>"),
        LIBCXX,
    ),
}
if platform.machine() == "x86_64":
    SOLUTIONS["target"] = adder("a + b + _mm_crc32_u32(0, 0)", above=SIMD), "clang++, None"

# For speed: only those builds, and a probe for each that does without <iostream>.
CHOOSE_BUILDS = f"""ways = { {name: tuple(ways) for name, (_, *ways) in SOLUTIONS.items()} }
def fewer(preflight, pool, problem, source, builds):
    chosen = (b for b in builds[1:] if f"{{b.name}}, {{b.standard}}".startswith(ways[problem.name]))
    return preflight(pool, problem, source, [builds[0], *chosen])
"""

SMALL_PROBE = b"#include <new>\nint main() { int* volatile p = new int; delete p; }"
QUICK_PROBE = patch("judge.tools.submit.toolchains", "_PROBE", repr(SMALL_PROBE))
FEWER_BUILDS = (
    CHOOSE_BUILDS
    + patch("judge.tools.submit.preflight", "preflight", "lambda *given: fewer(old, *given)")
    + QUICK_PROBE
)


@pytest.fixture(scope="module")
def reports(new_workspace):
    space = new_workspace()
    for name, (source, *_) in SOLUTIONS.items():
        space.problem(source, name, standard="c++11", url=ADDRESS, memory_limit=16)
    space.write("problems/header/mine.h", "")
    space.write("testdata/large/tests.zip", "")
    # What makes a solution build here must not hide its faults.
    space.environment |= {
        "CPLUS_INCLUDE_PATH": str(space.root / "problems/header"),
        "CXXFLAGS": "-std=c++11",
    }
    space.judge("run", *list(SOLUTIONS)[: list(SOLUTIONS).index("contestant")]).expect(0)
    sections = space.judge("preflight", prelude=FEWER_BUILDS).expect(1).out.split("\n\n")
    return {section.split()[0]: section for section in sections}


def test_sound_solution_ends_with_what_to_submit(reports):
    assert not re.search("failed|warning", reports["sound"])
    assert "passed   g++, c++11: 1 case" in reports["sound"]
    submit, language, address = (line.split() for line in reports["sound"].splitlines()[-3:])
    assert submit[:2] == ["Submit", "problems/sound/solution.cpp"]
    assert (language, address) == (["Language", "C++11"], ["Problem", "stated", "at", ADDRESS])


@pytest.mark.parametrize(
    ("name", "check", "evidence"),
    [
        ("header", "includes mine.h", " bundle header`"),
        ("library", "g++, c++11", "mine.h"),
        ("large", "50,000 bytes", "some judges take under"),
        ("overflow", "g++ with sanitizers", "signed integer overflow"),
        ("vector", "g++ with sanitizers", "beyond = v[b]"),
        ("long", "g++, 32-bit", "WA  sample/1"),
        ("keyword", "g++, c++2", "problems/keyword/solution.cpp:11"),
        ("forgetful", LIBCXX, "undeclared identifier 'LC_ALL'"),
    ],
)
def test_planted_fault_is_caught(reports, name, check, evidence):
    if f"skipped  {check}" in reports["sound"]:
        pytest.skip(f"needs {check}")
    assert f"failed   {check}" in reports[name]
    assert evidence in reports[name]
    assert reports[name].strip().endswith("is not ready to submit.")


@pytest.mark.parametrize(
    ("name", "check", "extensions", "where"),
    [
        ("contestant", LIBCXX, "<bits/stdc++.h>", "uses libc++"),
        ("wide", LIBCXX, "<ext/pb_ds/tag_and_trait.hpp>", "uses libc++"),
        ("wide", BITS_32, "__int128", "32-bit builds"),
        ("names", LIBCXX, "__gcd, __lg, _Find_first", "uses libc++"),
        ("array", "clang++", "the syntax of line 11", "uses clang++"),
        ("target", "clang++", "#pragma GCC target", "uses clang++"),
    ],
)
def test_lack_of_a_gnu_extension_is_a_warning(reports, name, check, extensions, where):
    if name not in reports or f"skipped  {check}" in reports["sound"]:
        pytest.skip(f"needs {check}, on x86-64")
    assert f"warning  {check}, c++11: lacks {extensions}," in reports[name]
    assert where in reports[name]
    assert f"Submit   problems/{name}/solution.cpp" in reports[name]


def test_file_that_is_no_case_is_named(reports):
    assert "Note: not used: testdata/large/tests.zip" in reports["large"]


def test_warnings_do_not_stop_a_submission(reports):
    for phrase in (
        "1 compiler warning",
        "unused",
        "of 16 MiB, over half",
        "reserve 86 MiB",
        "Submit",
    ):
        assert phrase in reports["careless"]


def test_python_attempt_is_run_alone(space):
    space.problem().write("mine.py", "print(sum(map(int, input().split())))")
    checked = space.judge("preflight", "sum", "--solution", "mine.py")
    checked.expect(0, "passed   Python 3", "PyPy, are not tried", "Language Python 3")
    space.write("other.py", "import mine")
    space.judge("run", "sum", "other.py").expect(0)
    space.judge("preflight", "sum", "--solution", "other.py").expect(1, "No module named 'mine'")


@pytest.fixture(scope="module")
def plain_machine(new_workspace):
    """A set that has CPATH, and is spared the special builds, which are slow."""
    space = with_plain_compiler(new_workspace())
    space.environment["CPATH"] = str(space.root / "include")
    return space


def test_preflight_ignores_cpath(plain_machine):
    plain_machine.write("include/debug.h", "#define TRACE puts(__func__)\n")
    at_home = "#if __has_include(<debug.h>)\n#include <debug.h>\n#else\n#define TRACE\n#endif"
    plain_machine.problem(adder(before="TRACE;", above=at_home), "traced")
    assert plain_machine.report("traced").case["verdict"] == "WA"
    assert "half" not in plain_machine.judge("preflight", "traced").expect(0).out


def test_preflight_warns_at_over_half_the_time_limit(plain_machine):
    cases = {"sample/close-call": ("1 2", "3")}
    plain_machine.problem(
        adder(before=burn_cpu(210), above=TIME_HEADER), "slow", cases, time_limit=0.4
    )
    plain_machine.judge("preflight", "slow").expect(0, "warning", "sample/close-call", "half")


@needs_libcxx
def test_preflight_does_not_call_the_gcc_header_local(space):
    # The builds that have the header would each take seconds over it.
    where_missing = "#if !__has_include(<bits/stdc++.h>)\n#include <bits/stdc++.h>\n#endif"
    space.problem(adder(above=where_missing))
    finished = space.judge("preflight", prelude=QUICK_PROBE, CXX=CLANG_WITH_LIBCXX)
    assert "paste" not in finished.text
    assert re.search(COMES_WITH_GCC, finished.text)
