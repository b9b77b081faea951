"""Judging one binary on one case."""

import os
from pathlib import Path
from typing import NamedTuple

from judge.disk.interaction import Line, case_files
from judge.disk.text import MAX_CASE_BYTES, Text, open_clean
from judge.engine import excerpt
from judge.engine.compare import first_difference, is_same
from judge.engine.helpers import Helper
from judge.engine.launch import Launcher
from judge.engine.verdict import fault_of
from judge.model import (
    MIB,
    Case,
    Excerpt,
    JudgeError,
    Limits,
    Problem,
    Result,
    Run,
    Settings,
    Verdict,
    explain,
)


class Candidate(NamedTuple):
    """A built solution, with all that judging it takes."""

    problem: Problem
    binary: Path
    limits: Limits
    checker: Helper | None
    sanitized: bool = False


class Ruling(NamedTuple):
    verdict: Verdict
    message: str = ""
    evidence: tuple[Excerpt, ...] = ()


_ACCEPTED = Ruling(Verdict.AC)


def evaluate(launcher: Launcher, candidate: Candidate, case: Case) -> Result:
    settings = candidate.problem.settings
    try:
        input_path, answer_path, dialogue = case_files(case, launcher.scratch)
        with (
            as_read(launcher, settings, input_path, "clean-input") as given,
            Text(answer_path, MAX_CASE_BYTES) as stored,
        ):
            run, awaited = _run(launcher, candidate, given, dialogue)
            ruling = _rule(launcher, candidate, run, awaited, given, stored)
            if ruling.verdict is not Verdict.AC:
                _require_disk_space(launcher.scratch)
                evidence = (excerpt.opening("input", given), *ruling.evidence)
                ruling = ruling._replace(evidence=evidence)
    except (JudgeError, OSError) as error:
        return Result(case, Verdict.JE, explain(error))
    return Result(case, *ruling, run.cpu_ms, run.memory_kib)


def as_read(launcher: Launcher, settings: Settings, path: Path, copy: str) -> Text:
    """Open a case's file as the judge reads it: cleaned, unless the comparison is exact."""
    if settings.compare == "exact":
        return Text(path, MAX_CASE_BYTES)
    return open_clean(path, launcher.scratch, copy)


def check_output(
    launcher: Launcher,
    settings: Settings,
    checker: Helper | None,
    given: Text,
    output: Text,
    answer: Text,
) -> Ruling:
    if checker:
        return _ask_checker(launcher, checker, given, output, answer)
    offsets = first_difference(output, answer, settings.compare, settings.tolerance)
    if offsets is None:
        return _ACCEPTED
    message, evidence = excerpt.difference(output, answer, offsets)
    if settings.compare != "tokens" and not first_difference(
        output, answer, "tokens", settings.tolerance
    ):
        message += "; only the layout differs"
    return Ruling(Verdict.WA, message, evidence)


def _run(
    launcher: Launcher, candidate: Candidate, given: Text, dialogue: list[Line]
) -> tuple[Run, Line | None]:
    command, limits = (str(candidate.binary),), candidate.limits
    if not dialogue:
        return launcher.run(command, limits, given.path, launcher.output), None
    from judge.engine.dialogue import converse

    return converse(launcher, command, limits, dialogue, candidate.problem.settings.compare)


def _rule(
    launcher: Launcher,
    candidate: Candidate,
    run: Run,
    awaited: Line | None,
    given: Text,
    stored: Text,
) -> Ruling:
    settings, checker = candidate.problem.settings, candidate.checker
    fault = fault_of(run, candidate.limits)
    with Text(launcher.output) as output:
        # The usual case, which reads the answer only once.
        if not fault and not checker and is_same(output, stored):
            return _ACCEPTED
        with as_read(launcher, settings, stored.path, "clean-answer") as answer:
            if not fault:
                return check_output(launcher, settings, checker, given, output, answer)
            if awaited and fault[0] is Verdict.TLE and run.stopped_for == "wall":
                return _stalled(candidate, awaited, output, answer)
        return _faulted(candidate, run, Ruling(*fault), output)


def _faulted(candidate: Candidate, run: Run, ruling: Ruling, output: Text) -> Ruling:
    printed = (excerpt.opening("printed", output),) if output.size else ()
    if candidate.sanitized and ruling.verdict is Verdict.RE:
        from judge.engine.sanitizer import finding

        if found := finding(run.stderr, candidate.problem.solution):
            return Ruling(Verdict.RE, found[0], printed + found[1])
    return ruling._replace(evidence=printed + excerpt.last_words("stderr", run.stderr))


def _stalled(candidate: Candidate, awaited: Line, output: Text, answer: Text) -> Ruling:
    """Both sides were waiting. If the solution had gone wrong before that, say so instead."""
    settings = candidate.problem.settings
    offsets = first_difference(output, answer, settings.compare, settings.tolerance)
    if offsets and offsets[0] < output.size and not candidate.checker:
        return Ruling(Verdict.WA, *excerpt.difference(output, answer, offsets))
    message = (
        f"the reply on line {awaited.number} of the dialogue never came;"
        " end each reply with a newline, and flush it"
    )
    awaiting = excerpt.last_words("awaited", awaited.text)
    return Ruling(Verdict.TLE, message, (*awaiting, excerpt.opening("printed", output)))


def _ask_checker(
    launcher: Launcher, checker: Helper, given: Text, output: Text, answer: Text
) -> Ruling:
    paths = tuple(str(text.path.absolute()) for text in (given, output, answer))
    remarks = launcher.scratch / "remarks"
    run = checker.run(launcher, paths, remarks)
    fault = fault_of(run, checker.limits)
    if fault is None:
        return _ACCEPTED
    with Text(remarks) as printed:
        said = excerpt.last_words("checker", run.stderr or printed.read(0, 4096))
    evidence = (excerpt.opening("got", output), *said)
    # An uncaught Python exception also gives status 1, but it is no judgement.
    if b"Traceback (most recent call last)" in run.stderr and checker.source.suffix == ".py":
        return Ruling(Verdict.JE, f"{checker.source} raised an exception", evidence)
    if fault[0] is Verdict.RE and run.exit_status in (1, 2):
        return Ruling(Verdict.WA, "the checker rejected the output", evidence)
    return Ruling(Verdict.JE, f"{checker.source} {fault[1]}", evidence)


def _require_disk_space(scratch: Path) -> None:
    """A full disk cuts the output short, which is no fault of the solution."""
    disk = os.statvfs(scratch)
    if disk.f_blocks and disk.f_bavail * disk.f_frsize < MIB // 16:
        raise JudgeError(f"the disk that holds {scratch.parent} is full; free it, or set TMPDIR")
