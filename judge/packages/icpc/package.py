"""Reading an ICPC problem package into the settings and the files of one of our problems.

The format's output validator is our checker or interactor, and its input validators are our
validators.
"""

import re
from pathlib import Path

from judge.checks.labels import LABELS
from judge.errors import JudgeError
from judge.files.create import Content
from judge.files.text import decode, read_small
from judge.files.walk import children, walk
from judge.languages.base import MAX_SOURCE_BYTES
from judge.languages.build import program_files
from judge.languages.table import NO_KNOWN_LANGUAGE, is_companion, is_source, language_of
from judge.model import MIB, Command, Flags
from judge.packages import yaml
from judge.packages.icpc.cases import CaseRenaming
from judge.packages.icpc.groups import Node, ScoredGroup, current_groups, legacy_groups
from judge.packages.icpc.metadata import (
    Table,
    parse_number,
    read_metadata,
    unsupported,
    with_comparison,
)
from judge.problem.cases import CASE_SUFFIXES, DIALOGUE_SUFFIX
from judge.problem.layout import STATEMENT
from judge.problem.programs import SUBMISSIONS
from judge.problem.settings import int_if_whole

_MISSPELT_LABELS = {"runtime_error": "run_time_error"}
_UNOFFICIAL_TIME_LIMITS = {".timelimit": r"\S+", "domjudge-problem.ini": r"(?m)^\s*timelimit\s*=.*"}

# The keys of the settings files under data/, in either format.
_DATA_KEYS = (
    *("on_reject", "grading", "grader_flags", "accept_score", "reject_score", "range"),
    *("max_score", "score_aggregation", "require_pass"),
    *("input_validator_flags", "output_validator_flags"),
    *("args", "input_validator_args", "output_validator_args"),
    *("input_visualizer_args", "output_visualizer_args", "full_feedback", "hint", "description"),
)


class Package:
    """A package that has been read. Files are named by their paths from its top.

    Every file starts in `left_out`, and is struck off once it is read or claimed. Each `_take`
    method claims some files, and gives them a place in `files` or `testdata`.
    """

    def __init__(self, top: Path) -> None:
        self._top = top
        self._names = _list_files(top)
        self.files: dict[str, Content] = {}  # for the problem's folder
        self.testdata: dict[str, Content] = {}
        self.left_out = dict.fromkeys(self._names, "")  # with the reason, where there is one
        self.notes: list[str] = []

        self.metadata = read_metadata(_parse_table("problem.yaml", self._read("problem.yaml")))
        self.settings = self.metadata.settings
        self.time_limit = self.metadata.time_limit or self._read_unofficial_time_limit()
        self._refuse_unsupported_files()
        self._take_statement()
        checker = self._take_checker()
        self._take_cases_and_validators(checker)
        self._take_submissions()

    def _read(self, name: str) -> bytes:
        self.left_out.pop(name, None)
        return read_small(self._top / name, MIB)

    def _claim(self, name: str) -> Content:
        """Return a file's content to be stored, with the package's constants filled in."""
        self.left_out.pop(name, None)
        path = self._top / name
        may_hold_constants = is_source(path) or is_companion(path) or path.suffix == ".md"
        if self.metadata.constants and may_hold_constants:
            return self.metadata.fill_constants(read_small(path, MAX_SOURCE_BYTES))
        return path

    def _names_under(self, path: Path) -> list[str]:
        """List the files in a folder, or the one file that the path is."""
        start = f"{path.relative_to(self._top)}/"
        return [name for name in self._names if f"{name}/".startswith(start)]

    def _leave_out(self, path: Path, reason: str) -> None:
        for name in self._names_under(path):
            self.left_out[name] = reason

    def _read_unofficial_time_limit(self) -> float:
        """Return 0 if the package states none."""
        for name, pattern in _UNOFFICIAL_TIME_LIMITS.items():
            if not (self._top / name).is_file():
                continue
            if line := re.search(pattern, decode(self._read(name), name)):
                limit = parse_number(line[0].rpartition("=")[2].strip(" \t'\""))
                if not limit:
                    raise JudgeError(f"{name}: the time limit must be a number of seconds")
                return limit
        return 0

    def _refuse_unsupported_files(self) -> None:
        for name in self._names:
            if re.match(r"static_validator/|include/(cpp\w*|python\w*|default)/", name):
                raise unsupported(name, "it takes part in building or judging a submission")
            if re.match(r"data/(sample|secret)/.*\.files/", name):
                raise unsupported(name, "a case gives the solution files")

    def _take_statement(self) -> None:
        for name in self._names:
            folder, _, rest = name.partition("/")
            if folder in ("statement", "problem_statement") and rest:
                self.files[f"{STATEMENT}/{rest}"] = self._claim(name)
            elif folder == "attachments":
                self.files[f"{STATEMENT}/{name}"] = self._claim(name)
            elif folder == "data" and name.endswith(DIALOGUE_SUFFIX):  # only an illustration
                self.files[f"{STATEMENT}/{rest}"] = self._claim(name)
        if not self.settings.title:
            self.settings = self.settings._replace(title=self._title_in_statement())

    def _title_in_statement(self) -> str:
        for content in self.files.values():
            if isinstance(content, Path) and content.suffix == ".tex":
                title = re.search(r"\\problemname\{(.+)\}", content.read_text("utf-8", "replace"))
                if title:
                    return title[1]
        return ""

    # Programs.

    def _take_program(self, source: Path, target: str) -> None:
        for name in self._names_under(source):
            if not name.lower().endswith(CASE_SUFFIXES):  # which would pass for a case
                inner_path = name.removeprefix(str(source.relative_to(self._top)))
                self.testdata[target + inner_path] = self._claim(name)

    def _take_runnable_programs(self, folder: Path, target: str) -> None:
        for source in children(folder):
            if not is_companion(source) and (reason := _why_not_runnable(source)):
                self._leave_out(source, reason)
            else:
                self._take_program(source, f"{target}/{source.name}")

    def _take_submissions(self) -> None:
        for folder in children(self._top / "submissions"):
            label = _MISSPELT_LABELS.get(folder.name, folder.name)
            if label in LABELS:
                self._take_runnable_programs(folder, f"{SUBMISSIONS}/{label}")

    def _take_checker(self) -> Path | None:
        """Take the output validator and return its folder, unless the default one is to be used."""
        metadata = self.metadata
        if metadata.is_legacy and metadata.validation in ((), ("default",)):
            return None
        folders = [self._top / name for name in ("output_validator", "output_validators")]
        source = next((folder for folder in folders if children(folder)), None)
        if source is None:
            if metadata.is_legacy or self.settings.interactive:
                raise JudgeError("problem.yaml asks for an output validator, and there is none")
            return None

        programs = [
            path
            for path in children(source)
            if not is_companion(path) and path.suffix not in (".md", ".txt")
        ]
        if source.name == "output_validators" and len(programs) > 1:
            raise unsupported(source.name, "several validators must all accept")
        if len(programs) == 1 and programs[0].is_dir():
            source = programs[0]
        if reason := _why_not_runnable(source):
            raise JudgeError(f"{source.relative_to(self._top)} cannot be run here: {reason}")
        self._take_program(source, "interactor" if self.settings.interactive else "checker")
        return source

    def _take_validators(self, cases: list[Node]) -> dict[str, Command]:
        """Take the input validators, and return each case's flags for them."""
        folders = [self._top / name for name in ("input_validators", "input_format_validators")]
        programs = [path for folder in folders for path in children(folder)]
        validators = [path for path in programs if not _why_not_runnable(path)]
        flag_sets = {
            case.name: {_validator_flags(case.settings, validator) for validator in validators}
            for case in cases
        }
        if any(len(flag_set) > 1 for flag_set in flag_sets.values()):
            for folder in folders:
                self._leave_out(folder, "each validator takes different flags")
            return {}
        for folder in folders:
            self._take_runnable_programs(folder, "validators")
        return {name: flag_set.pop() for name, flag_set in flag_sets.items() if flag_set}

    # Cases and groups.

    def _take_cases_and_validators(self, checker: Path | None) -> None:
        """Also complete the settings: first the comparison, which decides what cases are equal."""
        data = self._read_folder("data", inherited=Table("data", {}))
        if not any(child.name == "secret" for child in data.children):
            raise JudgeError("data/secret holds no case; one is a pair such as 1.in and 1.ans")
        checker_flags = {case.name: self._checker_flags(case) for case in data.cases}
        if checker is None:  # the flags are then for the default validator, and become settings
            self._adopt_comparison(list(checker_flags.values()))
            checker_flags = {}
        groups, full_scores = self._read_scoring(data, checker)
        validator_flags = self._take_validators(data.cases)

        case_flags = {
            name: Flags(
                validator=validator_flags.get(name, ()),
                checker=checker_flags.get(name, ()),
                full_score=full_scores.get(name),
            )
            for name in data.case_names
        }
        renaming = CaseRenaming(self._top / "data", self.settings, case_flags)
        self.settings = self.settings._replace(
            groups=tuple(renaming.rename_group(scored.group) for scored in groups),
            flags=tuple(renaming.flag_tables()),
        )
        # Identical cases share one of our names. The first is stored, and all are claimed.
        for name, our_name in renaming.our_names.items():
            self.testdata.setdefault(f"{our_name}.in", self._claim(f"data/{name}.in"))
            self.testdata.setdefault(f"{our_name}.out", self._claim(f"data/{name}.ans"))
            if renaming.stand_in_sample and our_name.startswith("sample/"):
                self.notes.append(f"The package has no sample, so data/{name} stands in for one.")

    def _checker_flags(self, case: Node) -> Command:
        legacy_flags = case.settings.words("output_validator_flags")
        current_flags = case.settings.words("output_validator_args")
        return self.metadata.checker_flags + legacy_flags + current_flags

    def _adopt_comparison(self, flags_of_each_case: list[Command]) -> None:
        choices = {with_comparison(self.settings, flags) for flags in flags_of_each_case}
        if len(choices) > 1:
            raise unsupported("data", "the comparison's flags differ from case to case")
        self.settings = choices.pop()

    def _read_scoring(
        self, data: Node, checker: Path | None
    ) -> tuple[list[ScoredGroup], dict[str, float]]:
        """Return the groups, and the full score of each case whose score the checker may give."""
        metadata = self.metadata
        if not metadata.is_scored:
            return [], {}
        checker_gives_scores = "score" in metadata.validation
        if checker and not metadata.is_legacy:  # the current format has no key that says so
            checker_gives_scores = self._mentions_score(checker)
        # Whatever version a package states, testdata.yaml is the legacy grader's file.
        has_legacy_files = any(re.match("data/(.*/)?testdata.yaml", name) for name in self._names)
        if metadata.is_legacy or has_legacy_files:
            groups = legacy_groups(data, checker_gives_scores)
        else:
            groups = current_groups(data)

        full_scores: dict[str, float] = {}
        if checker_gives_scores:
            for scored in groups:
                full_scores |= dict.fromkeys(scored.group.cases, int_if_whole(scored.full_score))
        return groups, full_scores

    def _mentions_score(self, checker: Path) -> bool:
        """Guess that a checker gives scores. If it gives none, the cases' full scores go unused."""
        files = [self._top / name for name in self._names_under(checker)]
        return any(b"score" in file.read_bytes() for file in files)

    def _read_folder(self, path: str, inherited: Table) -> Node:
        """Read a folder of data/, with its cases and those of its subfolders that hold any."""
        files = [f"{path}/test_group.yaml", f"{path}/testdata.yaml"]
        folder = self._read_node(path, files, inherited)
        is_top = path == "data"
        nodes = []
        # The format judges in lexicographic order, where `children` puts 2 before 10.
        for child in sorted(children(self._top / path)):
            if child.is_dir() and (not is_top or child.name in ("sample", "secret")):
                if self._names_under(child):  # a link that closes a cycle has none
                    subfolder = self._read_folder(f"{path}/{child.name}", folder.settings)
                    if subfolder.children:
                        nodes.append(subfolder)
            elif not is_top and child.suffix == ".ans" and child.with_suffix(".in").is_file():
                # A case needs both files. One that is alone stays unclaimed, and is named later.
                case_path = f"{path}/{child.stem}"
                case_files = [] if self.metadata.is_legacy else [f"{case_path}.yaml"]
                nodes.append(self._read_node(case_path, case_files, folder.settings))
        return folder._replace(children=tuple(nodes))

    def _read_node(self, path: str, settings_files: list[str], inherited: Table) -> Node:
        """Read the settings of a folder or a case. Of the files that exist, the last counts."""
        own = None
        for name in settings_files:
            if (self._top / name).is_file():
                own = _parse_table(name, self.metadata.fill_constants(self._read(name)))
                own.refuse_unknown_keys(_DATA_KEYS)
                if own.words("args"):
                    raise unsupported(name, "the solution gets arguments")
                if own.text("grading") == "custom":
                    raise unsupported(name, "a custom grader sets the score")
        settings = Table(own.where, inherited.values | own.values) if own else inherited
        return Node(path.removeprefix("data/"), own, settings)


def _list_files(top: Path) -> list[str]:
    if not (top / "problem.yaml").is_file():
        raise JudgeError("it has no problem.yaml at its top, so it is no ICPC package")
    tree = walk(top)
    if reasons := list(tree.unreadable.values()):
        raise JudgeError(reasons[0])
    if tree.dangling:
        raise JudgeError(f"{tree.dangling[0]} is a link to nothing")
    return sorted(tree.files)


def _parse_table(name: str, content: bytes) -> Table:
    return Table(name, yaml.parse(decode(content, name), name))


def _validator_flags(settings: Table, validator: Path) -> Command:
    """Read an input validator's flags: those for all validators, or its own from a map."""
    key = "input_validator_args"
    if key not in settings.values:
        key = "input_validator_flags"
    if not isinstance(settings.values.get(key), dict):
        return settings.words(key)
    by_name = settings.table(key)
    if by_name.values.get("name") in (validator.name, validator.stem):
        return by_name.words("flags")
    return by_name.words(validator.name) or by_name.words(validator.stem)


def _why_not_runnable(source: Path) -> str:
    """Say why this judge cannot run a program; "" if it can."""
    if (source / "build").is_file() or (source / "run").is_file():
        return "it has a build or run script"
    try:
        main = program_files(source)[0]
    except JudgeError:
        return f"it is {NO_KNOWN_LANGUAGE} with one main file"
    if not is_source(main):
        return f"it is {NO_KNOWN_LANGUAGE}"
    return language_of(main).why_foreign(main)
