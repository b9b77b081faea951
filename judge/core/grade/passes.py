"""Remembering that a problem has passed, until something that decides its verdict changes."""

import json
import os
import sys
import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from judge.core.errors import JudgeError
from judge.core.files.digests import FileSet, fingerprint
from judge.core.files.walk import walk
from judge.core.files.writing import write_whole
from judge.core.grade.contestant import Contestant
from judge.core.model import ACCEPTED, Outcome, Problem, Result, Verdict
from judge.core.problem.layout import Layout
from judge.core.problem.selection import Request
from judge.core.run.confinement import SWITCH

_CORE = Path(__file__).parents[1]

_Record = dict[str, Any]  # as `_make_record` makes it


class _Inputs(NamedTuple):
    """What decides a problem's verdict, as it was before the cases ran."""

    key: str  # a fingerprint of the builds, the settings and the cases' names
    data: FileSet


class Passes:
    """The records of the problems whose own solutions passed every case when they last ran."""

    def __init__(self, layout: Layout, request: Request, skips_unchanged: bool) -> None:
        self._layout = layout
        self._private = request.private
        self._takes_every_case = request.takes_every_case
        self._skips_unchanged = skips_unchanged
        self._started_ns = time.time_ns()
        self._unrecorded: dict[str, _Inputs] = {}

    def before_run(self, problem: Problem, contestant: Contestant) -> list[Result] | None:
        """Note what the verdict will depend on. Return the old results if they still hold."""
        inputs = self._inputs(problem, contestant) if self._takes_every_case else None
        if inputs is None:
            return None
        # A record that is damaged in any way just means that the problem runs.
        with suppress(JudgeError, OSError, ValueError, TypeError, LookupError, RecursionError):
            if record := self._load_if_current(problem.name, inputs):
                return _recorded_results(problem, record) if self._skips_unchanged else None
        self._unrecorded[problem.name] = inputs
        return None

    def after_run(self, outcome: Outcome) -> None:
        """Remember a pass. Any failure, even on some cases only, cancels an earlier one."""
        path = self._layout.pass_record(outcome.problem.name)
        inputs = self._unrecorded.pop(outcome.problem.name, None)
        with suppress(JudgeError, OSError):  # with no record, it only runs again
            if outcome.verdict is not Verdict.AC:
                path.unlink(missing_ok=True)
            elif inputs and (record := self._make_record(inputs, outcome)):
                write_whole({path: json.dumps(record).encode()}, replace=True)

    def _load_if_current(self, name: str, inputs: _Inputs) -> _Record | None:
        path = self._layout.pass_record(name)
        record: _Record = json.loads(path.read_bytes())
        files = _file_sets(inputs, record["imported"])
        summaries = {part: each.summary(earlier=record[part]) for part, each in files.items()}
        if record["key"] != inputs.key:
            return None
        if any(summaries[part]["contents"] != record[part]["contents"] for part in files):
            return None
        if any(summaries[part]["stamps"] != record[part]["stamps"] for part in files):
            # These are copies of the files that passed. With their stamps, they are read only once.
            with suppress(OSError):
                write_whole({path: json.dumps(record | summaries).encode()}, replace=True)
        return record

    def _inputs(self, problem: Problem, contestant: Contestant) -> _Inputs | None:
        """Gather what decides the problem's verdict. Return None if some of that is unknown."""
        layout = self._layout
        builds = [program.build_id for program in contestant.programs]
        if not all(builds):
            return None
        surroundings = sys.version, os.environ.get("PYTHONPATH"), os.environ.get(SWITCH)
        key = surroundings, builds, problem.settings, [case.name for case in problem.cases]

        settings_files = [
            layout.defaults_file(each) for each in layout.collections_above(problem.name)
        ]
        paths = [os.path.abspath(path) for path in (*settings_files, problem.settings_file)]
        try:
            paths += _files_under(problem.testdata)
            if self._private:
                paths += _files_under(self._private / problem.name)
        except JudgeError:
            return None
        return _Inputs(fingerprint(key), FileSet(paths))

    def _make_record(self, inputs: _Inputs, outcome: Outcome) -> _Record | None:
        """Make the record of a pass. Return None if a file was saved while the cases ran."""
        imported = outcome.imports
        files = _file_sets(inputs, imported)
        summaries = {name: file_set.summary() for name, file_set in files.items()}
        if inputs.data.has_changed() or files["imports"].was_saved_since(self._started_ns):
            return None
        cases = [(each.time_ms, each.memory_kib, each.ruling.score) for each in outcome.results]
        return {"key": inputs.key, "imported": imported, **summaries, "cases": cases}


def _recorded_results(problem: Problem, record: _Record) -> list[Result]:
    accepted = ACCEPTED._replace(imports=tuple(record["imported"]))
    return [
        Result(case, accepted._replace(score=score), float(time_ms), int(memory_kib))
        for case, (time_ms, memory_kib, score) in zip(problem.cases, record["cases"], strict=True)
    ]


def _file_sets(inputs: _Inputs, imported: list[str]) -> dict[str, FileSet]:
    return {"judge": _own_files(), "data": inputs.data, "imports": FileSet(imported)}


@cache
def _own_files() -> FileSet:
    return FileSet(_files_under(_CORE))


def _files_under(folder: Path) -> list[str]:
    top = os.path.abspath(folder)
    return [f"{top}/{name}" for name in sorted(walk(folder).files)]
