"""`judge play`: compile a solution, then hand it the terminal."""

import math
import os
import resource
import signal
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn

from judge.core import options
from judge.core.build.building import build
from judge.core.build.profile import solver_profile
from judge.core.grade import refusals
from judge.core.model import MIB, Limits, Program, Run, Settings
from judge.core.problem.layout import Layout
from judge.core.report.console import Console
from judge.core.run.pool import Pool
from judge.tools.cases.loading import load_problem
from judge.tools.common.arguments import add_problem, add_solution, chosen_solution

_NO_LIMITS = Limits(cpu_s=10**7, wall_s=10**7, memory_mib=None, output_mib=10**7)


def configure(parser: ArgumentParser) -> None:
    add_problem(parser)
    add_solution(parser)
    options.add_switch(parser, "--measure", "afterwards, show its CPU time and peak memory")


def execute(arguments: Namespace) -> NoReturn:
    layout = Layout.find()
    problem = load_problem(layout, arguments.problem)
    source, settings = chosen_solution(arguments, problem), problem.settings
    with Console() as console, Pool(layout, console) as pool:
        program = build(pool.worker, source, solver_profile(settings))
        console.hide_progress()
        for from_keyboard in signal.SIGINT, signal.SIGQUIT:  # the program gets them too
            signal.signal(from_keyboard, signal.SIG_IGN)
        stack_alone = _NO_LIMITS._replace(spare_stack_mib=program.limits.stack_bytes / MIB)
        with _with_problems_files(program, settings) as handed:
            run = pool.play(handed._replace(limits=stack_alone))
        if run.was_confined and (hint := _hint_on_refusals(run, program, settings)):
            console.say(f"judge: {hint}", to_stderr=True)
        if arguments.measure:
            console.say(_usage(run, program.limits), to_stderr=True)
    _end_as(run)


@contextmanager
def _with_problems_files(program: Program, settings: Settings) -> Iterator[Program]:
    """Allow input_file and output_file. Only a file that exists can be, without its folder."""
    given, written = settings.input_file, settings.output_file
    is_new = bool(written) and not os.path.lexists(written)
    if is_new:
        Path(written).touch()
    try:
        yield program.handed(filter(None, [given]), writes=filter(None, [written, "/dev/tty"]))
    finally:
        if is_new and os.path.isfile(written) and os.path.getsize(written) == 0:
            os.unlink(written)


def _hint_on_refusals(run: Run, program: Program, settings: Settings) -> str:
    # A C++ program that cannot open its file often ends as if all were well.
    patterns = refusals.OPENING_A_FILE, *(() if run.succeeded else refusals.REACHING_OUT)
    names = refusals.suspects(program.source, program.command[-1], patterns)
    allowed = settings.input_file, settings.output_file
    return refusals.hint_on(tuple(name for name in names if name not in allowed))


def _usage(run: Run, limits: Limits) -> str:
    time = f"CPU time {run.cpu_ms:.0f} ms of {limits.cpu_s:g} s"
    if run.cpu_ms > limits.cpu_s * 1000:
        time += ", over the limit"
    used, most = run.memory_kib / 1024, limits.memory_mib or math.inf
    over = ", over the limit" if used > most else ""
    return f"{time}; peak memory {used:.1f} MiB of {most:g} MiB{over}"


def _end_as(run: Run) -> NoReturn:
    if run.signal:
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a dump of the judge would help nobody
        if run.signal != signal.SIGKILL:
            signal.signal(run.signal, signal.SIG_DFL)
        signal.raise_signal(run.signal)
    sys.exit(run.exit_status)
