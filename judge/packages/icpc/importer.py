"""Making a draft of an ICPC package: read it, try its accepted submissions, and write notes."""

from collections import defaultdict

from judge.errors import JudgeError
from judge.files.archive import check_content, unwrap
from judge.files.walk import walk
from judge.model import Settings, Verdict
from judge.packages.base import Destination, Download
from judge.packages.icpc.package import Package
from judge.packages.icpc.trial import Trial, try_accepted
from judge.problem.draft import Draft
from judge.problem.markdown import as_markdown
from judge.problem.settings import DEFAULT_KEYS, int_if_whole
from judge.wording import listed

DESCRIPTION = "an ICPC package"

_MARKERS = ("/problem.yaml", "/domjudge-problem.ini", "/data/secret/")
_TRIAL_TIME_LIMIT_S = 60  # for accepted submissions, until the limit is derived from them
_LEFT_OUT_NAMED = 8  # on the terminal; the notes name all


def recognises(download: Download) -> bool:
    if download.folder is None:
        return False
    # At any depth, so that a contest's many packages are not taken for one problem's cases.
    tree = walk(download.folder)
    names = [f"/{name}" for name in tree.files + tree.folders]
    return any(name.endswith(_MARKERS) for name in names)


def make_draft(download: Download, destination: Destination) -> Draft:
    assert download.path and download.folder
    check_content(download.path, download.folder)
    top = unwrap(download.folder)
    try:
        package = Package(top)
        untried = Draft(
            settings=package.settings._replace(
                time_limit=package.time_limit or _TRIAL_TIME_LIMIT_S
            ),
            comments={},
            origin="",
            files=package.files,
            testdata=package.testdata,
            is_import=True,
        )
        # With no limit stated, the slowest of them all sets it. Otherwise one that passes will do.
        trials = try_accepted(untried, destination, try_all=not package.time_limit)
    except JudgeError as error:
        reason = str(error).replace(f"{top}/", "")
        raise JudgeError(f"nothing was written: {download.label}: {reason}") from None
    return _finish(untried, package, trials, destination)


def _finish(draft: Draft, package: Package, trials: list[Trial], destination: Destination) -> Draft:
    """Add what the trials decide: the time limit, the solution, and what the user is told."""
    passed = [trial for trial in trials if trial.verdict is Verdict.AC]
    time_limit, limit_origin = _choose_time_limit(package, passed)
    notes = [f"The time limit is {time_limit:g} s, {limit_origin}."]

    run_command = ["run", destination.name]
    fastest_first = sorted(passed, key=lambda trial: trial.slowest_s)
    if cpp_files := [trial.lone_cpp_file for trial in fastest_first if trial.lone_cpp_file]:
        draft = draft._replace(solution=draft.testdata[str(cpp_files[0])])
        notes.append(f"solution.cpp is the jury's {cpp_files[0]}.")
    else:
        reason = "no accepted submission is one C++ file that passes"
        notes.append(f"solution.cpp is yours to write: {reason}.")
        if passed:
            run_command.append(
                str(destination.layout.testdata(destination.name) / passed[0].source)
            )

    notes += package.notes
    notes += [
        f"The accepted {trial.source.name} gets {trial.verdict} here; see `judge audit`."
        for trial in trials
        if trial.verdict is not Verdict.AC
    ]
    return draft._replace(
        settings=draft.settings._replace(time_limit=int_if_whole(time_limit)),
        # The verdicts must stay the jury's, whatever defaults the set has.
        comments=dict.fromkeys(DEFAULT_KEYS, "") | {"time_limit": limit_origin},
        origin=_describe_origin(package, notes + _left_out_lines(package)),
        remarks=tuple(notes + _left_out_lines(package, _LEFT_OUT_NAMED)),
        next_commands=(tuple(run_command), ("audit", destination.name)),
    )


def _choose_time_limit(package: Package, passed: list[Trial]) -> tuple[float, str]:
    """Return the limit, and where it comes from."""
    if package.time_limit:
        return package.time_limit, "as the package states"
    if not passed:
        return Settings().time_limit, "a guess: none is stated, and no accepted submission passes"
    slowest = max(passed, key=lambda trial: trial.slowest_s)
    multiplier = package.metadata.time_multiplier
    how = f"{multiplier:g} times the {slowest.slowest_s:.3f} s of {slowest.source.name!a}"
    return package.metadata.derive_time_limit(slowest.slowest_s), f"derived: {how}, rounded up"


def _left_out_lines(package: Package, most_names: int | None = None) -> list[str]:
    names_by_reason = defaultdict(list)
    for name, reason in package.left_out.items():
        names_by_reason[reason or "this judge has no use for it"].append(name)
    if keys := package.metadata.unused_keys:
        names_by_reason["this judge has no such setting"] = keys
    return [
        f"Left out, as {reason}: {listed(names, most_names or len(names))}"
        for reason, names in names_by_reason.items()
    ]


def _describe_origin(package: Package, notes: list[str]) -> str:
    credits = {"license": "unknown"} | package.metadata.credits
    facts = [f"{key.replace('_', ' ').capitalize()}: {text}" for key, text in credits.items()]
    lines = ["This problem is from an ICPC package, whose statement is in `statement/`.", ""]
    lines += [f"- {as_markdown(line)}" for line in facts + notes]
    return "\n".join(lines)
