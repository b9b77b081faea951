"""judge new --from PACKAGE"""

import tempfile
import zipfile
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path

from judge.checks.labels import LABELS
from judge.commands.options import STANDARD_STREAM
from judge.disk import scaffold
from judge.disk.archive import open_archive
from judge.disk.catalog import load_problem
from judge.disk.package import Package
from judge.disk.programs import children, programs_in
from judge.disk.store import create
from judge.execute.build import usual_profile
from judge.execute.pool import Pool
from judge.grade.judging import Submission, judge, trusted
from judge.model import (
    CPP_SUFFIXES,
    Flags,
    Group,
    JudgeError,
    Outcome,
    Problem,
    Settings,
    Status,
    Verdict,
    counted,
    listed,
    slowest_ms,
)
from judge.report.console import Console
from judge.report.terminal import command_line

_TRIAL_LIMIT_S = 60  # for accepted submissions, until the limit is derived from them


def is_package(source: Path) -> bool:
    if source == STANDARD_STREAM:
        return False
    is_zip = source.is_file() and zipfile.is_zipfile(source)
    return is_zip or source.is_dir() or source.suffix.lower() in (".zip", ".kpp")


def execute(root: Path, name: str, source: Path) -> Status:
    with tempfile.TemporaryDirectory() as scratch, Console() as console:
        unpacked, trial = Path(scratch, "package"), Path(scratch, "trial")
        unpacked.mkdir()
        top = open_archive(source, unpacked)
        try:
            package = Package(top, list(LABELS))
            settings = package.settings._replace(time_limit=package.time_limit or _TRIAL_LIMIT_S)
            _lay_links(_files(trial, name, package, _toml(settings)))
            problem = load_problem(trial, name)
            with Pool(root, console.progress) as pool:
                outcomes = list(_try_accepted(pool, problem, every=not package.time_limit))
        except JudgeError as error:
            reason = str(error)
            for folder in trial / "problems" / name, trial / "testdata" / name, top:
                reason = reason.replace(f"{folder}/", "")
            raise JudgeError(f"nothing was written: {source}: {reason}") from None

        passed = [outcome for outcome in outcomes if outcome.verdict is Verdict.AC]
        limit, origin = _time_limit(package, passed)
        solution, whose = _solution(problem, outcomes)
        notes = [f"The time limit is {limit:g} s, {origin}.", whose, *package.notes]
        notes += [
            f"The accepted {outcome.source.name} gets {outcome.verdict} here; see `judge audit`."
            for outcome in outcomes
            if outcome not in passed
        ]
        files = _files(root, name, package, _toml(settings._replace(time_limit=limit), origin))
        folder = root / "problems" / name
        files[folder / "solution.cpp"] = solution or scaffold.starting_solution(root)
        files[folder / "README.md"] = _readme(name, package, notes + _left_out(package, None))
        create(files)

        cases = counted(len(problem.cases), "case")
        console.say(f"Created {folder}/ and {root / 'testdata' / name}/, with {cases}.")
        console.say("\n".join(notes + _left_out(package, 8)))
        run = ["run", name]
        if passed and not solution:
            run.append(str(root / passed[0].source.relative_to(trial)))
        console.print("Next:", f"  {command_line(*run)}", f"  {command_line('audit', name)}")
    return Status.OK


def _files(root: Path, name: str, package: Package, toml: bytes) -> dict[Path, bytes | Path]:
    parts = {"problems": package.problem | {"problem.toml": toml}, "testdata": package.testdata}
    return {
        root / top / name / path: content
        for top, files in parts.items()
        for path, content in files.items()
    }


def _lay_links(files: Mapping[Path, bytes | Path]) -> None:
    """The problem as it will be, with no case copied, so that it can be tried first."""
    for path, content in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, Path) and path.suffix in (".in", ".out"):
            path.symlink_to(content.absolute())
        else:
            path.write_bytes(content if isinstance(content, bytes) else content.read_bytes())


def _try_accepted(pool: Pool, problem: Problem, every: bool) -> Iterator[Outcome]:
    """Unless every one is wanted, it stops at the first that passes."""
    profile = usual_profile(problem.settings)._replace(cached=False)
    sources = programs_in(problem.testdata / "submissions" / "accepted")
    for source in sorted(sources, key=lambda source: not _lone_cpp(source)):
        [outcome] = judge(pool, [Submission(problem, source, profile)], fail_fast=True)
        for result in outcome.results:
            trusted(result)
        if outcome.verdict is Verdict.JE:
            raise JudgeError(outcome.message)
        yield outcome
        if outcome.verdict is Verdict.AC and not every:
            return


def _lone_cpp(source: Path) -> Path | None:
    first, *others = children(source) or [source]
    return first if first.suffix in CPP_SUFFIXES and not others else None


def _solution(problem: Problem, outcomes: list[Outcome]) -> tuple[Path | None, str]:
    for outcome in sorted(outcomes, key=lambda outcome: slowest_ms(outcome.results)):
        if outcome.verdict is Verdict.AC and (file := _lone_cpp(outcome.source)):
            return file, f"solution.cpp is the jury's {file.relative_to(problem.testdata)}."
    return (
        None,
        "solution.cpp is yours to write: no accepted submission is one C++ file that passes.",
    )


def _time_limit(package: Package, passed: list[Outcome]) -> tuple[float, str]:
    if package.time_limit:
        return package.time_limit, "as the package states"
    if not passed:
        return Settings().time_limit, "a guess: none is stated, and no accepted submission passes"
    slowest = max(passed, key=lambda outcome: slowest_ms(outcome.results))
    seconds, metadata = slowest_ms(slowest.results) / 1000, package.metadata
    how = f"{metadata.multiplier:g} times the {seconds:.3f} s of {slowest.source.name!a}"
    return metadata.derived_limit(seconds), f"derived: {how}, rounded up"


def _left_out(package: Package, most: int | None) -> list[str]:
    by_reason = defaultdict(list)
    for name, reason in package.left.items():
        by_reason[reason or "this judge has no use for it"].append(name)
    if keys := package.metadata.unused_keys:
        by_reason["this judge has no such setting"] = keys
    return [
        f"Left out, as {reason}: {listed(names, most or len(names))}"
        for reason, names in by_reason.items()
    ]


def _readme(name: str, package: Package, notes: list[str]) -> bytes:
    credits = {"license": "unknown"} | package.metadata.credits
    facts = [f"{key.replace('_', ' ').capitalize()}: {text}" for key, text in credits.items()]
    lines = ["This problem is from an ICPC package, whose statement is in `statement/`.", ""]
    lines += [f"- {scaffold.as_markdown(line)}" for line in facts + notes]
    title = scaffold.as_markdown(package.settings.title or name)
    return scaffold.filled("notes.md", title=title, source="\n".join(lines))


def _toml(settings: Settings, limit_origin: str = "") -> bytes:
    def value(given: object) -> str:
        if isinstance(given, tuple):
            items = list(map(value, given))
            one_line = f"[{', '.join(items)}]"
            return one_line if len(one_line) < 80 else "[\n    " + ",\n    ".join(items) + ",\n]"
        if isinstance(given, str):
            return scaffold.as_toml(given)
        return repr(given).lower().removesuffix(".0")

    def keys(table: Settings | Group | Flags) -> Iterator[str]:
        for key, given in table._asdict().items():
            if key == "time_limit":
                yield f"{key} = {value(given)}  # {limit_origin}"
            elif key not in ("groups", "flags") and given != table._field_defaults.get(key):
                yield f"{key} = {value(given)}"

    lines = list(keys(settings))
    lines += (line for group in settings.groups for line in ("", "[[group]]", *keys(group)))
    lines += (line for flags in settings.flags for line in ("", "[[flags]]", *keys(flags)))
    return "\n".join([*lines, ""]).encode()
