"""Verdicts for people: a line for each problem, then the first few failures in full."""

import os
import shlex
import shutil
import sys
from collections import Counter
from collections.abc import Sequence

from judge.model import Excerpt, Outcome, Remark, Result, Verdict, counted, peak_mib, slowest_ms
from judge.report.console import Console
from judge.report.plain import escape, evidence_lines, labelled, message_lines

_FAILURES_IN_FULL = 3
_FAILURES_NAMED = 10


def command_line(*arguments: str) -> str:
    """The judge's command with these arguments, started the way this one was."""
    as_module = os.path.basename(sys.argv[0]) == "__main__.py"
    program = sys.executable if as_module else sys.argv[0]
    if shutil.which(os.path.basename(program)) == program:
        program = os.path.basename(program)
    return shlex.join([program, *(["-m", "judge"] if as_module else []), *arguments])


def badge(console: Console, verdict: Verdict) -> str:
    colour = {Verdict.AC: "green", Verdict.JE: "yellow"}.get(verdict, "red")
    return console.paint(f"{verdict:<3}", colour)


def indented(lines: Sequence[str], depth: int = 4) -> list[str]:
    return [" " * depth + line for line in lines]


def failure_lines(console: Console, result: Result, rerun: str) -> list[str]:
    rows = evidence_lines(result.ruling.evidence) + labelled("rerun", Excerpt((rerun,)))
    return [_headline(console, result), *indented(rows)]


def remark_details(remark: Remark) -> list[str]:
    return message_lines(remark.details) + indented(evidence_lines(remark.evidence))


def outcome_lines(
    console: Console,
    outcome: Outcome,
    name_width: int = 0,
    rerun_flags: Sequence[str] = (),
    verbose: bool = False,
) -> list[str]:
    name = escape(outcome.problem.name)
    start = f"{badge(console, outcome.verdict)} {name:<{name_width}}"
    if not outcome.results:
        what = "does not compile" if outcome.verdict is Verdict.CE else "cannot be judged"
        return [f"{start}  {what}", *indented(message_lines(outcome.message))]

    title = console.paint(escape(outcome.problem.settings.title), "dim")
    lines = [
        f"{start}  {_figures(outcome)}" + (f"   {title}" * bool(outcome.problem.settings.title))
    ]
    if verbose:
        lines += indented(_case_lines(console, outcome.results))
    # The data's faults come first, since they decide the exit status.
    failures = sorted(outcome.failures, key=lambda result: result.verdict is not Verdict.JE)
    for result in failures[:_FAILURES_IN_FULL]:
        rerun = _rerun(outcome.problem.name, result.case.name, rerun_flags)
        lines += ["", *indented(failure_lines(console, result, rerun))]
    if not verbose and failures[_FAILURES_IN_FULL:]:
        named = [_headline(console, r) for r in failures[_FAILURES_IN_FULL:_FAILURES_NAMED]]
        if unnamed := len(failures[_FAILURES_NAMED:]):
            named.append(f"... and {unnamed:,} more; --verbose lists them all")
        lines += ["", *indented(named)]
    return lines + [""] * bool(failures)


def total_line(console: Console, outcomes: Sequence[Outcome]) -> str:
    verdicts = Counter(result.verdict for outcome in outcomes for result in outcome.results)
    accepted = f"{verdicts[Verdict.AC]:,} of {counted(verdicts.total(), 'case')} accepted"
    faults = [f"{count:,} {verdict}" for verdict, count in verdicts.items() if verdict != "AC"]
    if unrun := sum(not outcome.results for outcome in outcomes):
        faults.append(f"{counted(unrun, 'problem')} not run")
    if faults:
        return console.paint(f"{accepted}; {', '.join(faults)}", "red")
    return console.paint(accepted, "green")


def _headline(console: Console, result: Result) -> str:
    name, message = escape(result.case.name), escape(result.ruling.message)
    return f"{badge(console, result.verdict)} {name}: {message}"


def _figures(outcome: Outcome) -> str:
    assert outcome.program
    limits = outcome.program.limits
    passed = f"{len(outcome.results) - len(outcome.failures)}/{len(outcome.results)}"
    memory_limit = f"of {limits.memory_mib:g} MiB" if limits.memory_mib else "(no limit)"
    return (
        f"{passed:>7} cases  {slowest_ms(outcome.results):5.0f} ms of {limits.cpu_s:g} s"
        f"  {peak_mib(outcome.results):5.1f} MiB {memory_limit}"
    )


def _case_lines(console: Console, results: Sequence[Result]) -> list[str]:
    width = max(len(escape(result.case.name)) for result in results)
    lines = []
    for case, ruling, time_ms, memory_kib in results:
        used = "" if memory_kib is None else f"{time_ms:7.1f} ms {memory_kib / 1024:6.1f} MiB"
        columns = f"{escape(case.name):<{width}} {used:21}  {escape(ruling.message)}"
        lines.append(f"{badge(console, ruling.verdict)} {columns}".rstrip())
    return lines


def _rerun(problem: str, case: str, flags: Sequence[str]) -> str:
    pattern = "".join(character if character.isprintable() else "?" for character in case)
    chosen = [f"--case={pattern}"] if pattern.startswith("-") else ["--case", pattern]
    return command_line("run", problem, *chosen, *flags)
