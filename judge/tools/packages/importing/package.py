"""Reading an ICPC problem package into the settings and the files of one of our problems."""

import re
from pathlib import Path

from judge.core.errors import JudgeError
from judge.core.files.writing import Content
from judge.core.model import Command, Flags
from judge.core.problem.cases import DIALOGUE_SUFFIX
from judge.core.problem.layout import STATEMENT
from judge.core.wording import int_if_whole
from judge.tools.packages.importing import programs
from judge.tools.packages.importing.cases import CaseRenaming
from judge.tools.packages.importing.contents import NO_SUCH_SETTING, Contents
from judge.tools.packages.importing.data import SCORING_KEYS, read_data
from judge.tools.packages.importing.domjudge import read_additions
from judge.tools.packages.importing.groups import Node, ScoredGroup, current_groups, legacy_groups
from judge.tools.packages.importing.metadata import read_metadata, with_comparison
from judge.tools.packages.importing.submissions import take_submissions
from judge.tools.packages.importing.table import Table, unsupported

_LOOSE_STATEMENT = r"problem(\.[\w-]+)?\.(pdf|html|txt)"
_PART_OF_JUDGING = r"static_validator(/|$)|include(/(cpp\w*|python\w*|default)(/|$)|$)"


class Package:
    """A package that has been read. Each `_take` method gives some files a place."""

    def __init__(self, top: Path) -> None:
        contents = self.contents = Contents(top)
        self.files: dict[str, Content] = {}  # for the problem's folder
        self.testdata: dict[str, Content] = {}

        table = contents.read_table("problem.yaml")
        self.metadata = read_metadata(table or Table("problem.yaml", {}))
        self.settings = self.metadata.settings
        contents.constants = self.metadata.constants
        contents.left_out |= dict.fromkeys(self.metadata.unused_keys, NO_SUCH_SETTING)
        for name in contents.names + contents.broken_links:
            if re.match(_PART_OF_JUDGING, name):
                raise unsupported(name, "it takes part in building or judging a submission")

        self._checker = self._take_checker()
        if not table and not self._checker:
            contents.notes.append("It has no problem.yaml, so the default comparison is assumed.")
        ini, time_limits = read_additions(contents, bool(self._checker), self.settings.interactive)
        further_flags = ini.words("special_compare_args")
        self._common_flags = self.metadata.checker_flags or further_flags
        if further_flags not in ((), self._common_flags):
            self._common_flags += further_flags
            contents.notes.append("The flags of problem.yaml and special_compare_args are joined.")
        self.time_limit = self._choose_time_limit(time_limits)
        self._take_statement()
        title = self.settings.title or ini.text("name") or self._title_in_statement()
        self.settings = self.settings._replace(title=title)
        self._take_cases_and_validators()
        submissions, self.timed_submissions = take_submissions(contents, self.metadata.is_legacy)
        self.testdata |= submissions

    def _choose_time_limit(self, in_other_files: dict[str, float]) -> float:
        """Return 0 if the package states none."""
        chosen = self.metadata.time_limit or next(iter(in_other_files.values()), 0)
        for name, limit in in_other_files.items():
            if limit != chosen:
                self.contents.notes.append(f"{name} states another time limit, {limit:g} s.")
        return chosen

    def _take_statement(self) -> None:
        for name in self.contents.names:
            folder, _, rest = name.partition("/")
            is_illustration = folder == "data" and name.endswith(DIALOGUE_SUFFIX)
            if is_illustration or (folder in ("statement", "problem_statement") and rest):
                self.files[f"{STATEMENT}/{rest}"] = self.contents.claim(name)
            elif folder == "attachments" or re.fullmatch(_LOOSE_STATEMENT, name):
                self.files[f"{STATEMENT}/{name}"] = self.contents.claim(name)

    def _title_in_statement(self) -> str:
        for content in self.files.values():
            if isinstance(content, Path) and content.suffix == ".tex":
                title = re.search(r"\\problemname\{(.+)\}", content.read_text("utf-8", "replace"))
                if title:
                    return title[1]
        return ""

    def _take_checker(self) -> str | None:
        """Take the output validator and return its folder, unless the default one is to be used."""
        is_asked_for = self.metadata.validation not in ((), ("default",))
        folder = programs.find_checker(self.contents)
        if folder is None:
            if is_asked_for or self.settings.interactive:
                raise JudgeError("problem.yaml asks for an output validator, and there is none")
            return None
        if self.metadata.is_legacy and not is_asked_for:
            self.contents.notes.append("Its output validator is used unasked, as in DOMjudge.")
        role = "interactor" if self.settings.interactive else "checker"
        if reason := programs.why_not_runnable(self.contents, folder, may_have_scripts=True):
            raise JudgeError(f"{folder} cannot be run here: {reason}")
        self.testdata |= programs.take_program(self.contents, folder, role)
        return folder

    def _take_cases_and_validators(self) -> None:
        """Also complete the settings: first the comparison, which decides what cases are equal."""
        contents = self.contents
        data = read_data(contents, self.metadata.is_legacy)
        checker_flags = {case.name: self._checker_flags(case) for case in data.cases}
        if self._checker is None:  # the flags are for the default validator, and become settings
            self._adopt_comparison(list(checker_flags.values()))
            checker_flags = {}
        groups = self._read_scoring(data)
        validator_files, validator_flags = programs.take_validators(contents, data.cases)
        self.testdata |= validator_files

        full_scores = {
            name: int_if_whole(scored.full_score)
            for scored in groups
            for name in scored.group.cases
            if self.settings.scored_answers and scored.full_score != 1
        }
        case_flags = {
            name: Flags(
                validator=validator_flags.get(name, ()),
                checker=checker_flags.get(name, ()),
                full_score=full_scores.get(name),
            )
            for name in data.case_names
        }
        renaming = CaseRenaming(contents.top / "data", self.settings, case_flags)
        self.settings = self.settings._replace(
            groups=tuple(renaming.rename_group(scored.group) for scored in groups),
            flags=tuple(renaming.flag_tables()),
        )
        # Identical cases share one of our names. The first is stored, and all are claimed.
        for name, our_name in renaming.our_names.items():
            self.testdata.setdefault(f"{our_name}.in", contents.claim(f"data/{name}.in"))
            self.testdata.setdefault(f"{our_name}.out", contents.claim(f"data/{name}.ans"))
        if stand_in := renaming.stand_in_sample:
            contents.notes.append(f"It has no sample, so data/{stand_in} stands in for one.")

    def _checker_flags(self, case: Node) -> Command:
        legacy_flags = case.settings.words("output_validator_flags")
        current_flags = case.settings.words("output_validator_args")
        return self._common_flags + legacy_flags + current_flags

    def _adopt_comparison(self, flags_of_each_case: list[Command]) -> None:
        choices = {with_comparison(self.settings, flags) for flags in flags_of_each_case}
        if len(choices) > 1:
            raise unsupported("data", "the comparison's flags differ from case to case")
        self.settings = choices.pop()

    def _read_scoring(self, data: Node) -> list[ScoredGroup]:
        metadata = self.metadata
        if not metadata.is_scored:
            return []
        # In the current format any checker may. If it gives none, a case earns its full score.
        may_score = bool(self._checker) and not metadata.is_legacy
        checker_gives_scores = may_score or "score" in metadata.validation
        self.settings = self.settings._replace(scored_answers=checker_gives_scores)

        # Whatever version a package states, its keys show which way it is scored.
        keys = {key for case in data.cases for key in case.settings.values}
        has_legacy_keys = keys & {"accept_score", "grader_flags", "on_reject", "range"}
        if (metadata.is_legacy or has_legacy_keys) and keys.isdisjoint(SCORING_KEYS):
            return legacy_groups(data, checker_gives_scores)
        return current_groups(data, checker_gives_scores)
