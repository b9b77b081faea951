"""Which tokens of a source are changed to make mutants."""

from judge.tools.stress.mutants import find_mutants


def test_comments_strings_and_templates_are_left_alone():
    source = r"""#include <a-1.h>
    // 1 + 2 \
       3 + 4
    /* 1 < 2 */ vector<pair<int, int>> v = {"1 + \" 2", '+', '\'', R"x(1 )" + 2)x", 1.5e+3};
    bool operator<(T t) { return t <= 1'000LL; }
    """
    changes = [(mutant.line, mutant.old, mutant.new) for mutant in find_mutants(source)]
    assert changes == [(5, "<=", "<"), (5, "1'000LL", "1001LL"), (5, "1'000LL", "999LL")]
