"""The compilers and the privileges that some tests need, or do without."""

import os
import shutil
import subprocess

import pytest

CLANG_WITH_LIBCXX = "clang++ -stdlib=libc++"
COMES_WITH_GCC = r"(stdc\+\+\.h|header).*\bg\+\+"
COMPILERS = ["g++", "clang++"] if shutil.which("clang++") else ["g++"]
PLAIN_POSIX = "g++ -DPLAIN_POSIX"
not_as_root = pytest.mark.skipif(os.geteuid() == 0, reason="root is not bound by this")


def succeeds(command):
    return not subprocess.run(command, shell=True, capture_output=True).returncode


needs_libcxx = pytest.mark.skipif(
    not succeeds(f"echo '#include <cstddef>' | {CLANG_WITH_LIBCXX} -xc++ -fsyntax-only -"),
    reason="needs clang++ with libc++",
)

needs_namespace = pytest.mark.skipif(not succeeds("unshare -r true"), reason="needs unshare")


def with_plain_compiler(space):
    """Leave one compiler on PATH, which refuses preflight's special builds."""
    for tool in "as", "ld":
        space.script(f"bin/{tool}", f'exec {shutil.which(tool)} "$@"')
    plain_only = 'case "$*" in *-m32*|*-static*|*-fsanitize*) exit 1 ;; esac'
    space.script("bin/g++", f'{plain_only}\nexec {shutil.which("g++")} "$@"')
    space.environment["PATH"] = str(space.root / "bin")
    return space
