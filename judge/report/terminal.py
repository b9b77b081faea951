"""Verdicts for people: a line for each problem, then the first few failures in full."""

import os
import re
import shlex
import shutil
import sys
from collections import Counter
from collections.abc import Sequence

from judge.model import (
    FAILURES_IN_FULL,
    Excerpt,
    Outcome,
    Program,
    Remark,
    Result,
    Verdict,
    counted,
    peak_mib,
    slowest_ms,
)
from judge.report.console import Console
from judge.report.marks import mark_lines, score
from judge.report.plain import escape, evidence_lines, labelled, message_lines

_FAILURES_NAMED = 10
_WARNINGS_SHOWN = 6
_WARNING_WIDTH = 240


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
    rows = evidence_lines(result.ruling.evidence)
    rows += labelled("output", Excerpt((str(result.output),))) if result.output else []
    return [_headline(console, result), *indented(rows + labelled("rerun", Excerpt((rerun,))))]


def warning_lines(program: Program | None) -> list[str]:
    """One line for each of the compiler's warnings."""
    found = re.findall(r"(?m)^\S.*?:\d+: warning: .*", program.warnings) if program else []
    distinct = [escape(line[:_WARNING_WIDTH]) for line in dict.fromkeys(found)]
    more = [f"... and {len(distinct) - _WARNINGS_SHOWN:,} more"] * (len(distinct) > _WARNINGS_SHOWN)
    return ["The compiler warned:", *indented(distinct[:_WARNINGS_SHOWN] + more)] * bool(distinct)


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
    source = escape(str(outcome.source)) * outcome.is_attempt
    marks = (
        f"{score(outcome.marks)} marks"
        if outcome.marks and outcome.marks.points is not None
        else ""
    )
    if not outcome.results:
        what = "does not compile" if outcome.verdict is Verdict.CE else "cannot be judged"
        headline = ", ".join(filter(None, [f"{source} {what}".lstrip(), marks]))
        return [f"{start}  {headline}", *indented(message_lines(outcome.message))]

    title = source or (
        outcome.problem.settings.title
        and console.paint(escape(outcome.problem.settings.title), "dim")
    )
    lines = [f"{start}  {_figures(outcome)}   {', '.join(filter(None, [title, marks]))}".rstrip()]
    if verbose:
        lines += indented(_case_lines(console, outcome.results))
    if not (failures := outcome.failures):
        return lines
    flags = [f"--solution={outcome.source}"] * outcome.is_attempt + list(rerun_flags)
    blocks = [mark_lines(outcome)]
    for result in failures[:FAILURES_IN_FULL]:
        blocks.append(
            failure_lines(console, result, _rerun(outcome.problem.name, result.case.name, flags))
        )
    if not verbose:
        blocks.append([_headline(console, r) for r in failures[FAILURES_IN_FULL:_FAILURES_NAMED]])
        if unnamed := len(failures[_FAILURES_NAMED:]):
            blocks[-1].append(f"... and {unnamed:,} more; --verbose lists them all")
    for block in filter(None, [*blocks, warning_lines(outcome.program)]):
        lines += ["", *indented(block)]
    return [*lines, ""]


def total_lines(console: Console, outcomes: Sequence[Outcome]) -> list[str]:
    verdicts = Counter(result.verdict for outcome in outcomes for result in outcome.results)
    accepted = f"{verdicts[Verdict.AC]:,} of {counted(verdicts.total(), 'case')} accepted"
    faults = [f"{count:,} {verdict}" for verdict, count in verdicts.items() if verdict != "AC"]
    if unrun := sum(not outcome.results for outcome in outcomes):
        faults.append(
            f"{counted(unrun, 'attempt' if outcomes[0].is_attempt else 'problem')} not run"
        )
    if skipped := sum(len(o.problem.cases) - len(o.results) for o in outcomes if o.results):
        faults.append(f"{skipped:,} more not run")
    if faults:
        return [console.paint(f"{accepted}; {', '.join(faults)}", "red")]
    return [console.paint(accepted, "green")]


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
    for case, ruling, time_ms, memory_kib, _ in results:
        used = "" if memory_kib is None else f"{time_ms:7.1f} ms {memory_kib / 1024:6.1f} MiB"
        columns = f"{escape(case.name):<{width}} {used:21}  {escape(ruling.message)}"
        lines.append(f"{badge(console, ruling.verdict)} {columns}".rstrip())
    return lines


def _rerun(problem: str, case: str, flags: Sequence[str]) -> str:
    pattern = case
    if not case.isprintable():
        pattern = "".join(f"[{c}]" if c in "[*?" else c if c.isprintable() else "?" for c in case)
    chosen = [f"--case={pattern}"] if pattern.startswith("-") else ["--case", pattern]
    return command_line("run", problem, *chosen, *flags)
