"""Judging whole problems: build each solution, then run its cases."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from judge.engine import sanitizer
from judge.engine.build import contest_flags
from judge.engine.evaluate import Candidate, evaluate
from judge.engine.helpers import Helper, prepare
from judge.engine.launch import Launcher
from judge.engine.pool import Pool
from judge.model import (
    Command,
    CompileError,
    JudgeError,
    Outcome,
    Problem,
    Result,
    Verdict,
    explain,
)


def build_candidate(
    pool: Pool, launcher: Launcher, problem: Problem, sanitize: bool = False
) -> Candidate:
    flags = contest_flags(problem.settings.standard) + (sanitizer.FLAGS if sanitize else ())
    checker = prepare(pool, problem.checker, launcher) if problem.checker else None
    binary = pool.compiler.build(launcher, problem.solution, flags)
    return make_candidate(problem, binary, checker, flags + pool.compiler.user_flags)


def make_candidate(
    problem: Problem, binary: Path, checker: Helper | None, flags: Command
) -> Candidate:
    limits = problem.settings.limits
    if any(flag.startswith("-fsanitize=") for flag in flags):
        return Candidate(problem, binary, sanitizer.relaxed(limits), checker, sanitized=True)
    return Candidate(problem, binary, limits, checker)


def require_cases(problem: Problem) -> None:
    if problem.fault:
        raise JudgeError(problem.fault)
    if not problem.cases:
        advice = "add NAME.in and NAME.out there, or use `judge add`"
        raise JudgeError(f"{problem.testdata} has no cases; {advice}")


def judge_problems(
    pool: Pool, problems: Sequence[Problem], sanitize: bool = False
) -> Iterator[Outcome]:
    def build(launcher: Launcher, problem: Problem) -> Candidate | Outcome:
        try:
            require_cases(problem)
            return build_candidate(pool, launcher, problem, sanitize)
        except CompileError as error:
            return Outcome(problem, Verdict.CE, str(error))
        except (JudgeError, OSError) as error:
            return Outcome(problem, Verdict.JE, explain(error))

    for built in pool.map(build, problems, "compiling"):
        yield built if isinstance(built, Outcome) else judge_candidate(pool, built)


def judge_candidate(pool: Pool, candidate: Candidate) -> Outcome:
    problem = candidate.problem
    results = pool.map(
        lambda launcher, case: evaluate(launcher, candidate, case), problem.cases, problem.name
    )
    return conclude(candidate, results)


def conclude(candidate: Candidate, results: Sequence[Result]) -> Outcome:
    verdicts = [result.verdict for result in results if result.verdict is not Verdict.AC]
    verdict = Verdict.JE if Verdict.JE in verdicts else next(iter(verdicts), Verdict.AC)
    return Outcome(candidate.problem, verdict, "", tuple(results), candidate.limits)
