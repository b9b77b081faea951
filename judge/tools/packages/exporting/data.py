"""The package's data/: a tree of folders whose default grader gives the marks that we do.

A group is a folder. Flags belong to folders, so where a group's cases differ in theirs, each run of
like cases is a subfolder. What a group requires is a first subfolder that stops it on a failure.
"""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from judge.core.errors import JudgeError
from judge.core.files.digests import digest
from judge.core.files.writing import Content
from judge.core.grade.jury import Jury
from judge.core.model import Case, Command, Flags, MatchedGroup, Problem
from judge.core.problem.cases import DIALOGUE_SUFFIX
from judge.core.run.worker import Worker
from judge.core.wording import counted, listed
from judge.tools.cases.oracle import validator_flags
from judge.tools.packages.exporting.parts import Part, allowed_name, as_number, as_yaml
from judge.tools.packages.exporting.validators import Validators

_SAMPLE = "data/sample"
_GRADER_DIGITS = 6  # to which it rounds each folder's score


class _Grading(NamedTuple):
    """How a folder of cases is scored."""

    worth: float  # of each case
    takes_least: bool  # rather than the sum
    stops_at_rejection: bool
    needs_full_share: bool  # or a case is rejected
    bound: float = 0  # on its score, where the worth of its cases gives none


_REQUIRED = _Grading(0, takes_least=True, stops_at_rejection=True, needs_full_share=True)
_UNMARKED = _Grading(0, takes_least=False, stops_at_rejection=False, needs_full_share=True)


class _Run(NamedTuple):
    """Cases that can share a folder."""

    cases: list[Case]
    validator_flags: list[Command]  # each of which holds for them all
    checker_flags: Command


class Data(Part):
    def __init__(
        self, worker: Worker, problem: Problem, validators: Validators, shown: dict[str, Content]
    ) -> None:
        """`shown` are dialogues for an interactive problem's statement, named as cases are."""
        super().__init__()
        self._worker = worker
        self._problem = problem
        self._validators = validators
        self._dialogues = dict(shown)
        self._jury = Jury(problem.settings, problem.groups)
        self._settings: dict[str, dict[str, object]] = {}  # by the name of the file
        # For a rehearsal: the cases by their paths in the package, and the flags of each folder.
        self.cases: list[Case] = []
        self.flags: list[Flags] = []
        self._cases = self._prepared_cases()
        self.case_count = len(self._cases)

        samples = [case for case in self._cases.values() if self._may_be_shown(case)]
        hidden = [case for case in self._cases.values() if not self._may_be_shown(case)]
        if secrets := [case.name for case in hidden if case.is_sample]:
            why = f"as no {DIALOGUE_SUFFIX} file of that name stands in for it in the statement"
            self.notes.append(f"made secret, {why}: {listed(secrets)}")
        if samples:
            self._add_cases(_SAMPLE, samples, _UNMARKED)
        for name, dialogue in self._dialogues.items():  # those that no case has taken
            self.files[f"{_SAMPLE}/{allowed_name(Path(name).name)}{DIALOGUE_SUFFIX}"] = dialogue
        if problem.groups:
            self._add_groups([case for case in hidden if case.name not in problem.marked_names])
            return
        if not hidden:
            self.notes.append("the format needs a secret case, so the samples stand in for those")
        self._add_cases("data/secret", hidden or samples, _UNMARKED)

    def _may_be_shown(self, case: Case) -> bool:
        """An interactor's input is its secret, and is printed unless a dialogue has its name."""
        is_interactive = self._problem.settings.interactive
        return case.is_sample and (case.name in self._dialogues or not is_interactive)

    def _prepared_cases(self) -> dict[str, Case]:
        """Clean the cases. A dialogue becomes a plain one, unless it only repeats another."""
        problem, worker, jury = self._problem, self._worker, self._jury
        cases = {}
        compared = problem.cases if any(case.dialogue for case in problem.cases) else ()
        inputs = {digest(case.input, as_text=True) for case in compared if not case.dialogue}
        for case in problem.cases:
            if case.dialogue and problem.settings.interactive:
                if case.is_sample:
                    name = case.name[: -len(DIALOGUE_SUFFIX)]
                    self._dialogues[name] = jury.cleaned(worker, case.input)
                continue
            prepared = jury.prepare(worker, case)
            is_repeat = case.dialogue and digest(prepared.input, as_text=True) in inputs
            if not is_repeat or case.name in problem.marked_names:
                answer = jury.cleaned(worker, prepared.answer) if prepared.answer else None
                cases[case.name] = prepared._replace(answer=answer)
        for name in sorted(problem.marked_names - cases.keys()):
            advice = "give --testdata" if name.startswith("private") else "it is a dialogue"
            raise JudgeError(f"the marks depend on {name}, which would be missing; {advice}")
        if not cases:
            raise JudgeError("its only cases are dialogues, which the format does not have")
        return cases

    def _add_groups(self, unmarked: list[Case]) -> None:
        groups = self._problem.groups
        names = [matched.group.name for matched in groups]
        *folders, last = _numbered("data/secret", [*names, "unmarked"])
        total = sum(map(self._add_group, folders, groups))
        if unmarked:
            self._add_cases(last, unmarked, _UNMARKED)
            cases = counted(len(unmarked), "hidden case")
            self.notes.append(f"where marks are given, nothing depends on {cases}")
        # Without its credit, a partial solution may have no group left that is accepted.
        may_lose_all = any(matched.group.credit_on_fault for matched in groups)
        verdict = "always_accept" if may_lose_all else "first_error accept_if_any_accepted"
        self._add_scoring("data/secret", total, verdict, stops=False)
        self._add_scoring("data", total, "ignore_sample", stops=False)

    def _add_group(self, folder: str, matched: MatchedGroup) -> float:
        """Return the most that it can score, here and below."""
        group = matched.group
        members = [self._cases[name] for name in matched.members]
        grading = _Grading(
            worth=group.points if group.rule == "all" else group.points / len(members),
            takes_least=group.rule == "all",
            stops_at_rejection=group.rule != "each",
            needs_full_share=group.rule == "until_failure",
        )
        if self._problem.settings.scored_answers:
            grading = grading._replace(worth=group.score_scale, bound=group.points)
        if not matched.required:
            return self._add_cases(folder, members, grading)
        required = [self._cases[name] for name in dict.fromkeys(matched.required)]
        self._add_cases(f"{folder}/1-required", required, _REQUIRED)
        most = self._add_cases(f"{folder}/2-cases", members, grading)
        return self._add_scoring(folder, most, "sum", stops=True)

    def _add_cases(self, folder: str, cases: Sequence[Case], grading: _Grading) -> float:
        runs = self._like_runs(cases, grading)
        way = "min" if grading.takes_least else "sum"
        # A folder that is rejected may earn nothing, and must be rejected to stop its parent.
        may_earn = way == "sum" and (grading.worth or grading.bound)
        keeps_score = f"{way} accept_if_any_accepted" if may_earn else way
        stops = grading.stops_at_rejection
        if len(runs) == 1:
            most = self._add_run(folder, runs[0], grading)
            return self._add_scoring(folder, most, keeps_score, stops)
        scores = []
        for subfolder, run in zip(_numbered(folder, ["cases"] * len(runs)), runs, strict=True):
            most = self._add_run(subfolder, run, grading)
            scores.append(self._add_scoring(subfolder, most, way if stops else keeps_score, stops))
        most = min(scores) if grading.takes_least else sum(scores)
        return self._add_scoring(folder, grading.bound or most, keeps_score, stops)

    def _like_runs(self, cases: Sequence[Case], grading: _Grading) -> list[_Run]:
        runs: list[_Run] = []
        for case in cases:
            flag_sets = validator_flags(self._jury, case)
            scoring = grading.worth, grading.needs_full_share
            checker_flags = self._validators.output_validator_flags(case, *scoring)
            if runs and runs[-1].checker_flags == checker_flags:
                last = runs[-1]
                if shared := [flags for flags in last.validator_flags if flags in flag_sets]:
                    last.cases.append(case)
                    last.validator_flags[:] = shared
                    continue
            runs.append(_Run([case], flag_sets, checker_flags))
        return runs

    def _add_run(self, folder: str, run: _Run, grading: _Grading) -> float:
        names = [re.sub("^(sample|hidden)/", "", case.name) for case in run.cases]
        for stem, case in zip(_numbered(folder, names), run.cases, strict=True):
            self.files[f"{stem}.in"] = case.input
            self.files[f"{stem}.ans"] = case.answer or b""
            if case.name in self._dialogues:  # a sample is first added as one
                self.files[stem + DIALOGUE_SUFFIX] = self._dialogues.pop(case.name)
            self.cases.append(Case(stem, case.input, case.answer))
        input_flags = self._validators.input_validator_flags(run.validator_flags[-1])
        passing_flags = self._validators.output_validator_flags(run.cases[0])
        self.flags.append(Flags((folder,), input_flags, passing_flags))
        flags = {"input_validator_flags": input_flags, "output_validator_flags": run.checker_flags}
        self.add_settings(folder, {key: " ".join(words) for key, words in flags.items() if words})
        worth = grading.worth
        if self._problem.settings.scored_answers:
            worth *= self._jury.full_score(run.cases[0]) or 1
        if self._problem.groups:
            self.add_settings(folder, {"accept_score": worth})
        return grading.bound or worth * (1 if grading.takes_least else len(run.cases))

    def _add_scoring(self, folder: str, most: float, grader_flags: str, stops: bool) -> float:
        """Every key is written, since one that is left out is inherited."""
        most = round(most, _GRADER_DIGITS)
        if self._problem.groups:
            on_reject, bounds = "break" if stops else "continue", f"0 {as_number(most)}"
            settings = {"on_reject": on_reject, "range": bounds, "grader_flags": grader_flags}
            self.add_settings(folder, settings)
        return most

    def add_settings(self, folder: str, settings: Mapping[str, object]) -> None:
        if settings:  # DOMjudge refuses an empty file
            name = f"{folder}/testdata.yaml"
            self._settings[name] = self._settings.get(name, {}) | dict(settings)
            self.files[name] = as_yaml(self._settings[name]).encode()


def _numbered(folder: str, names: list[str]) -> list[str]:
    """Make paths that keep this order when they are sorted as plain text."""
    width = len(str(len(names)))
    return [f"{folder}/{n:0{width}}-{allowed_name(name)}" for n, name in enumerate(names, 1)]
