"""Which of preflight's builds a machine can make."""

import re

from judge.tests.machine import with_plain_compiler


def test_build_that_cannot_be_made_is_skipped_and_never_passed(space):
    plain = with_plain_compiler(space)
    checked = plain.problem().judge("preflight")
    checked.expect(0, "install g++-multilib", "install clang", "(6 builds not checked)")
    assert not re.search("passed.*(clang|32-bit|static|sanitizers)", checked.out)
