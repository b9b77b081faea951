"""Runs the rows that are asked for, each in an empty folder."""

import argparse
import os
import platform
import tempfile
from contextlib import chdir
from importlib.util import find_spec
from pathlib import Path

from judge.benchmark.rows import CHECKOUT, ROWS
from judge.core.options import number
from judge.core.problem.layout import Layout
from judge.core.report.console import Console
from judge.core.run.pool import Pool, core_count


def main() -> None:
    parser = argparse.ArgumentParser("make bench")
    parser.add_argument("--rounds", type=number(int, 1, 99), default=15, help="default: 15")
    parser.add_argument("--only", choices=ROWS, action="append", help="default: every row")
    arguments = parser.parse_args()
    for variable in "PYTHONDONTWRITEBYTECODE", "MAKEFLAGS":
        os.environ.pop(variable, None)
    os.environ["PYTHONPATH"] = str(CHECKOUT)
    print(f"{platform.system()}, {core_count()} cores, Python {platform.python_version()}")
    if find_spec("onlinejudge_command") is None:
        print("online-judge-tools is not installed for this Python, so `oj test` is left out")

    for name in arguments.only or ROWS:
        with (
            tempfile.TemporaryDirectory() as root,
            chdir(root),
            Pool(Layout(Path(root)), Console()) as pool,
        ):
            ROWS[name](pool.worker, arguments.rounds)


if __name__ == "__main__":
    main()
