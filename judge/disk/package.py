"""Reading an ICPC problem package into the settings and the files of one of our problems."""

import re
from contextlib import suppress
from pathlib import Path

from judge.disk.cases import DIALOGUE, SUFFIXES
from judge.disk.package_cases import lay_out
from judge.disk.programs import children
from judge.disk.walk import walk
from judge.formats import icpc_groups, yaml
from judge.formats.icpc import Table, number, read_metadata, unsupported, with_comparison
from judge.formats.icpc_groups import Node
from judge.formats.sources import MAX_SOURCE_BYTES, parts_of, require_python_syntax
from judge.formats.text import decode, read_small
from judge.model import MIB, SOURCE_SUFFIXES, Command, CompileError, Flags, Group, JudgeError

_HEADERS = (".h", ".hh", ".hpp", ".hxx", ".inc")
_MISSPELT_LABELS = {"runtime_error": "run_time_error"}


class Package:
    """`problem` and `testdata` hold the files of our two folders; `left` all that neither took."""

    def __init__(self, top: Path, labels: list[str]) -> None:
        if not (top / "problem.yaml").is_file():
            raise JudgeError("it has no problem.yaml at its top, so it is no ICPC package")
        tree = walk(top)
        if tree.unreadable or tree.dangling:
            faults = [f"{name} is a link to nothing" for name in tree.dangling]
            raise JudgeError([*tree.unreadable.values(), *faults][0])
        self.top, self.names = top, sorted(tree.files)
        self.left = dict.fromkeys(self.names, "")  # with the reason, where there is one
        self.problem: dict[str, bytes | Path] = {}
        self.testdata: dict[str, bytes | Path] = {}
        self.notes: list[str] = []
        self.metadata = read_metadata(self._table("problem.yaml", self._read("problem.yaml")))
        self.settings = self.metadata.settings
        self.time_limit = self.metadata.time_limit or self._unofficial_limit()

        for name in self.names:
            if re.match(r"static_validator/|include/(cpp\w*|python\w*|default)/", name):
                raise unsupported(name, "it takes part in building or judging a submission")
            if re.match(r"data/(sample|secret)/.*\.files/", name):
                raise unsupported(name, "a case gives the solution files")
        self._take_statement()
        self._take_cases(self._take_checker())
        for folder in children(top / "submissions"):
            if (label := _MISSPELT_LABELS.get(folder.name, folder.name)) in labels:
                self._take_programs(folder, f"submissions/{label}")

    def _read(self, name: str) -> bytes:
        self.left.pop(name, None)
        return read_small(self.top / name, MIB)

    def _table(self, name: str, content: bytes) -> Table:
        return Table(name, yaml.parse(decode(content, name), name))

    def _under(self, path: Path) -> list[str]:
        start = f"{path.relative_to(self.top)}/"
        return [name for name in self.names if f"{name}/".startswith(start)]

    def _take(self, name: str) -> bytes | Path:
        self.left.pop(name, None)
        path = self.top / name
        if self.metadata.constants and path.suffix in (*SOURCE_SUFFIXES, *_HEADERS, ".md"):
            return self.metadata.filled(read_small(path, MAX_SOURCE_BYTES))
        return path

    def _unofficial_limit(self) -> float:
        for name, pattern in (
            (".timelimit", r"\S+"),
            ("domjudge-problem.ini", r"(?m)^\s*timelimit\s*=.*"),
        ):
            if (self.top / name).is_file() and (
                line := re.search(pattern, decode(self._read(name), name))
            ):
                if not (limit := number(line[0].rpartition("=")[2].strip(" \t'\""))):
                    raise JudgeError(f"{name}: the time limit must be a number of seconds")
                return limit
        return 0

    def _take_statement(self) -> None:
        for name in self.names:
            folder, _, rest = name.partition("/")
            if folder in ("statement", "problem_statement") and rest:
                self.problem[f"statement/{rest}"] = self._take(name)
            elif folder == "attachments" or (folder == "data" and name.endswith(DIALOGUE)):
                self.problem[f"statement/{name.removeprefix('data/')}"] = self._take(name)
        for content in self.problem.values():
            if isinstance(content, Path) and content.suffix == ".tex" and not self.settings.title:
                title = re.search(r"\\problemname\{(.*)\}", content.read_text("utf-8", "replace"))
                self.settings = self.settings._replace(title=title[1] if title else "")

    def _take_program(self, source: Path, target: str) -> None:
        for name in self._under(source):
            if not name.lower().endswith(SUFFIXES):  # which would pass for a case
                inner = name.removeprefix(str(source.relative_to(self.top)))
                self.testdata[target + inner] = self._take(name)

    def _take_programs(self, folder: Path, target: str) -> None:
        for source in children(folder):
            if source.suffix not in _HEADERS and (reason := _obstacle(source)):
                self.left |= dict.fromkeys(self._under(source), reason)
            else:
                self._take_program(source, f"{target}/{source.name}")

    def _take_checker(self) -> Path | None:
        metadata = self.metadata
        if metadata.is_legacy and metadata.validation in ((), ("default",)):
            return None
        folders = [self.top / name for name in ("output_validator", "output_validators")]
        source = next((folder for folder in folders if children(folder)), None)
        if source is None:
            if metadata.is_legacy or self.settings.interactive:
                raise JudgeError("problem.yaml asks for an output validator, and there is none")
            return None
        programs = [p for p in children(source) if p.suffix not in (*_HEADERS, ".md", ".txt")]
        if source.name == "output_validators" and programs[1:]:
            raise unsupported(source.name, "several validators must all accept")
        if len(programs) == 1 and programs[0].is_dir():
            source = programs[0]
        if reason := _obstacle(source):
            raise JudgeError(f"{source.relative_to(self.top)} cannot be run here: {reason}")
        self._take_program(source, "interactor" if self.settings.interactive else "checker")
        return source

    def _node(self, path: str, inherited: Table, is_case: bool = False) -> Node:
        """The case, or the folder with those of its children that hold cases."""
        own, files = None, [".yaml"] if is_case else ["/test_group.yaml", "/testdata.yaml"]
        if is_case and self.metadata.is_legacy:
            files = []
        for name in (path + file for file in files if (self.top / (path + file)).is_file()):
            own = self._table(name, self.metadata.filled(self._read(name))).only(icpc_groups.KEYS)
            if own.words("args") or own.text("grading") == "custom":
                what = (
                    "the solution gets arguments"
                    if own.words("args")
                    else "a custom grader sets the score"
                )
                raise unsupported(name, what)
        table = Table(own.where, inherited.values | own.values) if own else inherited
        nodes = []
        for child in [] if is_case else sorted(children(self.top / path)):
            if child.is_dir() and (path != "data" or child.name in ("sample", "secret")):
                if (
                    self._under(child)
                    and (node := self._node(f"{path}/{child.name}", table)).children
                ):
                    nodes.append(node)
            elif path != "data" and child.suffix == ".ans" and child.with_suffix(".in").is_file():
                nodes.append(self._node(f"{path}/{child.stem}", table, is_case=True))
        return Node(path.removeprefix("data/"), own, table, tuple(nodes))

    def _take_cases(self, checker: Path | None) -> None:
        data = self._node("data", Table("data", {}))
        if not any(child.name == "secret" for child in data.children):
            raise JudgeError("data/secret holds no case; one is a pair such as 1.in and 1.ans")
        given = {
            case.name: self.metadata.checker_flags
            + case.settings.words("output_validator_flags")
            + case.settings.words("output_validator_args")
            for case in data.cases
        }
        if not checker:
            self.settings, *others = {with_comparison(self.settings, f) for f in given.values()}
            if others:
                raise unsupported("data", "the comparison's flags differ from case to case")
        groups, full_scores = self._groups(data, checker)
        validator_flags = self._take_validators(data.cases)
        flags = {
            name: Flags(
                (),
                validator_flags.get(name, ()),
                given[name] * bool(checker),
                full_scores.get(name),
            )
            for name in data.names
        }
        self.settings, homes = lay_out(self.top / "data", self.settings, groups, flags)
        for name, home in homes.items():
            for theirs, ours in (".in", ".in"), (".ans", ".out"):
                self.testdata.setdefault(home + ours, self._take(f"data/{name}{theirs}"))
            if home.startswith("sample/") and data.children[0].name != "sample":
                self.notes.append(f"The package has no sample, so data/{name} stands in for one.")

    def _groups(self, data: Node, checker: Path | None) -> tuple[list[Group], dict[str, float]]:
        """The groups, and the full score of each case whose score the checker may give."""
        metadata = self.metadata
        if not metadata.is_scored:
            return [], {}
        scores = "score" in metadata.validation
        if checker and not metadata.is_legacy:  # nothing says whether it scores, but its source
            scores = any(b"score" in (self.top / n).read_bytes() for n in self._under(checker))
        if metadata.is_legacy or any(re.match("data/(.*/)?testdata.yaml", n) for n in self.names):
            found = icpc_groups.legacy_groups(data, scores)
        else:
            found = icpc_groups.current_groups(data)
        full_scores = {name: worth for group, worth in found * scores for name in group.cases}
        return [group for group, _ in found], full_scores

    def _take_validators(self, cases: list[Node]) -> dict[str, Command]:
        """Returns each case's flags for them."""
        folders = [self.top / name for name in ("input_validators", "input_format_validators")]
        sources = [s for f in folders for s in children(f) if not _obstacle(s)]
        flags = {case.name: {_validator_flags(case.settings, s) for s in sources} for case in cases}
        if any(len(choices) > 1 for choices in flags.values()):
            reason = "each validator takes different flags"
            self.left |= {name: reason for folder in folders for name in self._under(folder)}
            return {}
        for folder in folders:
            self._take_programs(folder, "validators")
        return {name: choices.pop() for name, choices in flags.items() if choices}


def _validator_flags(table: Table, validator: Path) -> Command:
    key = "input_validator_" + ("args" if "input_validator_args" in table.values else "flags")
    if not isinstance(table.values.get(key), dict):
        return table.words(key)
    by_name = table.table(key)
    if by_name.values.get("name") in (validator.name, validator.stem):
        return by_name.words("flags")
    return by_name.words(validator.name) or by_name.words(validator.stem)


def _obstacle(source: Path) -> str:
    """Why this judge cannot run the program; "" if it can."""
    if (source / "build").is_file() or (source / "run").is_file():
        return "it has a build or run script"
    try:
        main = parts_of(source)[0]
    except JudgeError:
        return "it is neither C++ nor Python with one main file"
    if main.suffix not in SOURCE_SUFFIXES:
        return "it is neither C++ nor Python"
    if main.suffix == ".py":
        code = read_small(main, MAX_SOURCE_BYTES)
        with suppress(CompileError):
            require_python_syntax(main, code)
            if not re.match(rb"#!.*(python2|pypy2)", code):
                return ""
        return "it is Python 2, or some other Python than the judge's"
    return ""
