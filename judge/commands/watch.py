"""judge run --watch. Each run is a process of its own, so nothing that goes wrong in it lasts."""

import os
import signal
import sys
import time
from argparse import Namespace
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from judge.commands.ending import conclude
from judge.commands.selection import split_arguments
from judge.disk.catalog import find_root, load_problems
from judge.disk.changes import Snapshot
from judge.disk.walk import walk
from judge.execute.compiler import Compiler
from judge.execute.headers import deciding_files
from judge.model import SOURCE_SUFFIXES, JudgeError, Status

_LOOK_EVERY_S = 0.07
_SETTLE_S = 0.03  # an editor that saves by renaming takes more than one step


def watch(arguments: Namespace, judge_once: Callable[[Namespace], Status]) -> NoReturn:
    root = find_root()
    wanted, attempts = split_arguments(root, arguments)
    names = [problem.name for problem in load_problems(root, wanted)] if wanted else []
    while True:
        snapshot = _snapshot(root, names, attempts, arguments)
        print(f"--- {time.strftime('%H:%M:%S')}", file=sys.stderr, flush=True)
        run = _started(lambda: judge_once(arguments))
        try:
            while not snapshot.has_changed():
                time.sleep(_LOOK_EVERY_S)
                if run and os.waitpid(run, os.WNOHANG)[0]:
                    run = 0
                    print("Watching for changes; Ctrl-C ends.", file=sys.stderr, flush=True)
        finally:
            if run:
                os.kill(run, signal.SIGTERM)
                os.waitpid(run, 0)
        time.sleep(_SETTLE_S)


def _started(work: Callable[[], Status]) -> int:
    if pid := os.fork():
        return pid
    try:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # the watcher answers it, and ends this run
        conclude(work)
    finally:
        os._exit(0)


def _snapshot(root: Path, names: list[str], attempts: list[Path], arguments: Namespace) -> Snapshot:
    tops = [root / "problems", root / "testdata", *filter(None, [arguments.testdata])]
    trees = [top / name for top in tops[1:] for name in names] if names else tops[1:]
    own = [tops[0] / name for name in names or os.listdir(tops[0])]
    files = [str(folder / name) for folder in own for name in ("solution.cpp", "problem.toml")]
    files += [str(path) for path in attempts if not path.is_dir()]
    scripts = [path for path in attempts if path.suffix == ".py"]  # which may import a neighbour
    files += [str(module) for script in scripts for module in script.parent.glob("*.py")]
    data, folders = list[str](), [str(top) for top in trees + tops[:1] * (not names)]
    for top in trees + [path for path in attempts if path.is_dir()]:
        with suppress(JudgeError):  # the run will say why
            tree = walk(top)
            folders += [str(top / name) for name in tree.folders]
            for name in tree.files:
                (files if name.endswith(SOURCE_SUFFIXES) else data).append(f"{top}/{name}")
    flags: tuple[str, ...] = ()
    with suppress(JudgeError):
        flags = Compiler.from_environment(root).user_flags
    reports = {os.path.realpath(path) for path in (arguments.json, arguments.junit) if path}
    return Snapshot(
        deciding_files(files, flags), [p for p in data if not p.endswith("~")], folders, reports
    )
