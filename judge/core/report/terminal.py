"""Verdicts for people: a line for each problem, then the first few failures in full."""

import glob
from argparse import Namespace
from collections.abc import Sequence

from judge.core.build.cpp import diagnostics
from judge.core.build.languages import language_of
from judge.core.model import Excerpt, Outcome, Program, Result, Verdict, peak_mib, slowest_ms
from judge.core.report.console import Console
from judge.core.report.plain import (
    escape,
    evidence_lines,
    first_few,
    indented,
    labelled,
    message_lines,
)
from judge.core.report.scores import mark_lines, score
from judge.core.wording import command_line, counted, hint

_FAILURES_NAMED = 10  # counting those that are shown in full
_WARNINGS_SHOWN = 6
_WARNING_WIDTH = 240

_VERDICT_COLOURS = {Verdict.AC: "green", Verdict.JE: "yellow"}


def outcome_lines(
    console: Console,
    outcome: Outcome,
    name_width: int = 0,
    rerun_flags: Sequence[str] = (),
    verbose: bool = False,
) -> list[str]:
    if _fails_only_unmarked_cases(outcome) and not verbose:
        return _full_marks_lines(console, outcome, rerun_flags)
    lines = [_summary_line(console, outcome, name_width)]
    if outcome.is_unchanged or outcome.lacks_only_cases:
        return lines
    if outcome.program is None:
        return lines + indented(message_lines(outcome.message))
    if verbose:
        lines += indented(_case_lines(console, outcome.results))
    if outcome.verdict is Verdict.AC:
        return lines

    blocks = [mark_lines(outcome)]
    for failure in outcome.failures_in_full:
        rerun = _rerun_command(outcome, failure, rerun_flags)
        blocks.append(failure_lines(console, outcome.program, failure, rerun))
    if not verbose:
        blocks.append(_further_failure_lines(console, outcome))
    blocks.append(warning_lines(outcome.program))
    for block in blocks:
        if block:
            lines += ["", *indented(block)]
    return [*lines, ""]


def failure_lines(
    console: Console, program: Program, failure: Result, rerun: Sequence[str]
) -> list[str]:
    """`rerun` is the command, with its arguments, that shows this failure again."""
    rows = evidence_lines(failure.ruling.evidence)
    kept_files = tuple(str(file) for file in (failure.output, failure.stderr) if file)
    rows += labelled("output", Excerpt(kept_files))
    rows += labelled("rerun", Excerpt((command_line(*rerun),)))
    can_sanitize = language_of(program.source).has_sanitizers and not program.sanitized
    if failure.verdict is Verdict.RE and failure.signal and can_sanitize:
        rows += labelled("diagnose", Excerpt((command_line(*rerun, "--sanitize"),)))
    return [_headline(console, failure), *indented(rows)]


def warning_lines(program: Program) -> list[str]:
    """Give one line for each of the compiler's warnings."""
    texts = [warning.text for warning in diagnostics.warnings(program.warnings) if warning.line]
    lines = [escape(text[:_WARNING_WIDTH]) for text in dict.fromkeys(texts)]
    shown = first_few(lines, _WARNINGS_SHOWN, "warning")
    return ["The compiler warned:", *indented(shown)] if shown else []


def badge(console: Console, verdict: Verdict) -> str:
    return console.paint(f"{verdict:<3}", _VERDICT_COLOURS.get(verdict, "red"))


def as_flags(arguments: Namespace, *flags: str) -> list[str]:
    """Write out those of the flags that were given, for a command that is to repeat this one."""
    given = {flag: getattr(arguments, flag[2:].replace("-", "_")) for flag in flags}
    return [flag if value is True else f"{flag}={value}" for flag, value in given.items() if value]


def _fails_only_unmarked_cases(outcome: Outcome) -> bool:
    marks = outcome.marks
    if marks is None or outcome.verdict in (Verdict.AC, Verdict.JE):
        return False
    return marks.are_full and not any(group.lost_on for group in marks.groups)


def _full_marks_lines(console: Console, outcome: Outcome, flags: Sequence[str]) -> list[str]:
    """Put the marks first, since they are all that the contest asked for."""
    assert outcome.marks
    marks, failures = console.paint(f"{score(outcome.marks)} marks", "green"), outcome.failures
    summary = f"Full marks. It fails {counted(len(failures), 'case')} with no marks"
    if note := outcome.problem.settings.unmarked_note:
        summary += f", which ask for more: {note.removesuffix('.')}"
    lines = [
        escape(f"{summary}."),
        *(_headline(console, each) for each in outcome.failures_in_full),
    ]
    lines.append(escape(f"{hint(*_rerun_command(outcome, failures[0], flags))} shows the first."))
    return [f"{marks}  {escape(f'{outcome.problem.name}  {outcome.source}')}", *indented(lines)]


def _summary_line(console: Console, outcome: Outcome, name_width: int) -> str:
    start = f"{badge(console, outcome.verdict)} {escape(outcome.problem.name):<{name_width}}"
    if outcome.is_unchanged:
        return f"{start}  {console.paint('unchanged since it passed', 'dim')}"
    attempt = escape(str(outcome.source)) if outcome.is_attempt else ""
    title = outcome.problem.settings.title
    phrases = []
    if not outcome.results:
        reason = "does not compile" if outcome.verdict is Verdict.CE else "cannot be judged"
        if outcome.lacks_only_cases:
            reason = escape(f"compiles, but {outcome.problem.testdata} has no cases")
        phrases.append(f"{attempt} {reason}".lstrip())
    elif attempt:
        phrases.append(attempt)
    elif title:
        phrases.append(console.paint(escape(title), "dim"))
    if outcome.marks and outcome.marks.points is not None:
        phrases.append(f"{score(outcome.marks)} marks")
    if not outcome.results:
        return f"{start}  {', '.join(phrases)}"
    return f"{start}  {_measurements(outcome)}   {', '.join(phrases)}".rstrip()


def _measurements(outcome: Outcome) -> str:
    assert outcome.program
    limits = outcome.program.limits
    passed = f"{outcome.cases_passed}/{len(outcome.results)}"
    memory_limit = f"of {limits.memory_mib:g} MiB" if limits.memory_mib else "(no limit)"
    return (
        f"{passed:>7} cases  {slowest_ms(outcome.results):5.0f} ms of {limits.cpu_s:g} s"
        f"  {peak_mib(outcome.results):5.1f} MiB {memory_limit}"
    )


def _case_lines(console: Console, results: Sequence[Result]) -> list[str]:
    name_width = max(len(escape(result.case.name)) for result in results)
    lines = []
    for result in results:
        used = ""
        if result.memory_kib is not None:
            used = f"{result.time_ms:7.1f} ms {result.memory_kib / 1024:6.1f} MiB"
        name, message = escape(result.case.name), escape(result.ruling.message)
        line = f"{badge(console, result.verdict)} {name:<{name_width}} {used:21}  {message}"
        lines.append(line.rstrip())
        if not result.failed:  # a failure is shown in full below
            lines += indented(evidence_lines(result.ruling.evidence))
    return lines


def _further_failure_lines(console: Console, outcome: Outcome) -> list[str]:
    failures = outcome.failures
    named = failures[len(outcome.failures_in_full) : _FAILURES_NAMED]
    lines = [_headline(console, failure) for failure in named]
    if len(failures) > _FAILURES_NAMED:
        lines.append(f"... and {len(failures) - _FAILURES_NAMED:,} more; --verbose lists them all")
    return lines


def _headline(console: Console, result: Result) -> str:
    name, message = escape(result.case.name), escape(result.ruling.message)
    return f"{badge(console, result.verdict)} {name}: {message}"


def _rerun_command(outcome: Outcome, failure: Result, flags: Sequence[str]) -> list[str]:
    case = failure.case.name
    if not case.isprintable():  # so it cannot be typed, but a glob that matches it can
        case = "".join(each if each.isprintable() else "?" for each in glob.escape(case))
    arguments = [f"--case={case}"] if case.startswith("-") else ["--case", case]
    if outcome.is_attempt:
        arguments.append(f"--solution={outcome.source}")
    return ["run", outcome.problem.name, *arguments, *flags]
