"""The package's validators: our helpers, each unchanged behind a `build` and a `run` script."""

import os
import re
import shlex
from pathlib import Path
from string import Template
from typing import NamedTuple

from judge.core.build.building import build_helper, program_files
from judge.core.build.cpp.language import CPP
from judge.core.build.languages import language_of
from judge.core.build.profile import helper_profile
from judge.core.build.scripts import BUILD, RUN, build_by_script, has_scripts
from judge.core.errors import JudgeError
from judge.core.files.writing import Content, write_whole
from judge.core.grade.checkers import CONVENTIONS
from judge.core.grade.checkers.icpc import feedback_files
from judge.core.grade.comparison.compare import Rule
from judge.core.grade.jury import Jury
from judge.core.model import Case, Command, Problem
from judge.core.run.worker import NO_INPUT, Worker
from judge.core.wording import unused_name
from judge.tools.cases.oracle import validator_flags
from judge.tools.cases.recipes.recipe import read_recipe
from judge.tools.packages.exporting.parts import Part, allowed_name, as_number
from judge.tools.packages.exporting.sources import portable_files

_SCRIPTS = Path(__file__).with_name("scripts")
_ACCEPTS_EVERYTHING = b"// It checks nothing.\nint main() { return 42; }\n"
_LACKS_A_FILE = rb"(?m)^(ImportError|ModuleNotFoundError|FileNotFoundError): .*"
_NONE = "-"


class Scoring(NamedTuple):
    worth: float  # what a case's share, or with scored_answers its score, is multiplied by
    needs_full_share: bool


class _Helper(NamedTuple):
    files: dict[str, Content]
    build: str  # a shell command, for the folder that holds the files
    run: str  # likewise, but for any folder, where "$here" is that one

    def in_subfolder(self, name: str) -> "_Helper":
        files = {f"{name}/{path}": content for path, content in self.files.items()}
        return _Helper(
            files, f"(cd {name} && {self.build})", self.run.replace("$here", f"$here/{name}")
        )


class Helpers(Part):
    def __init__(self, worker: Worker, problem: Problem) -> None:
        super().__init__()
        self._worker = worker
        self._problem = problem
        self._settings = problem.settings
        self._jury = Jury(problem.settings, problem.groups)
        self._first_case = self._jury.prepare(worker, problem.cases[0])
        self._add_input_validators()

        sources = {"checker": problem.helpers.checker}
        if self._settings.interactive:
            if not problem.helpers.interactor:
                raise JudgeError(
                    f"the problem is interactive, but {problem.testdata} has no interactor"
                )
            if self._settings.convention == "icpc":  # whose interactor leaves no log to check
                sources = {}
            sources["interactor"] = problem.helpers.interactor
        helpers = {role: self._portable(path, role) for role, path in sources.items() if path}
        self.has_output_validator = bool(helpers)
        self._gives_scores = bool(problem.groups and helpers)
        if helpers:
            self._add_output_validator(helpers)

    @property
    def validation(self) -> str:
        words = ["custom"]
        if self._settings.interactive:
            words.append("interactive")
        if self._gives_scores:
            words.append("score")
        return " ".join(words)

    def input_validator_flags(self, flags: Command) -> Command:
        return tuple(map(_as_one_word, flags)) if self._problem.helpers.validators else ()

    def output_validator_flags(self, case: Case, scoring: Scoring) -> Command:
        """Put the three words that scripts/output_validator.sh reads before the checker's own."""
        jury = self._jury
        if not self.has_output_validator:
            return ()
        full_score = jury.full_score(case)
        reads_score = full_score or jury.groups_of(case) or self._settings.convention != "icpc"
        accepts, worth = "full" if scoring.needs_full_share else "part", scoring.worth
        if self._settings.scored_answers:
            accepts, worth = "any", worth * (full_score or 1)
        return (
            as_number(worth) if self._gives_scores else _NONE,
            as_number(full_score or 1) if reads_score else _NONE,
            accepts,
            *map(_as_one_word, jury.checker_flags(case)),
        )

    def _add_input_validators(self) -> None:
        problem = self._problem
        validators = [self._portable(path, "validator") for path in problem.helpers.validators]
        names = [path.stem for path in problem.helpers.validators]
        valid_status = CONVENTIONS[self._settings.convention].VALID_STATUS
        # Where a recipe takes its answers elsewhere, the reference is too slow for some inputs.
        recipe = read_recipe(problem.testdata)
        is_slow = recipe and recipe.answers_from
        reference = problem.helpers.reference
        if not validators and reference and self._settings.reference_validates and not is_slow:
            validators = [self._portable(reference, "validator", "-DONLINE_JUDGE")]
            names, valid_status = ["reference"], 0
        if not validators:
            self.files[f"input_validators/anything{CPP.suffixes[0]}"] = _ACCEPTS_EVERYTHING
            self.notes.append(
                "there is no validator, so the package has one that accepts everything"
            )

        folders: list[str] = []
        for name, validator in zip(names, validators, strict=True):
            folders.append(unused_name(allowed_name(name), folders))
            files = _wrapped({"validator": validator}, "input_validator", valid_status=valid_status)
            flags = validator_flags(self._jury, self._first_case)[0]
            self._try_alone(name, files, self.input_validator_flags(flags))
            self.add_folder(f"input_validators/{folders[-1]}", files)

    def _add_output_validator(self, helpers: dict[str, _Helper]) -> None:
        settings = self._settings
        files = _wrapped(
            helpers,
            "output_validator",
            convention=settings.convention,
            roles=" ".join(helpers),
            trusts_answer=str(settings.check_only_differences).lower(),
            comparison=_as_awk_variables(Rule.of(settings)),
        )
        case, feedback = self._first_case, self._worker.scratch_folder()
        flags = self.output_validator_flags(case, Scoring(1, needs_full_share=True))
        arguments = *self._jury.input_and_answer(self._worker, case), f"{feedback}/", *flags
        self._try_alone(" and ".join(helpers), files, arguments, feedback)
        self.add_folder("output_validators/validator", files)
        if self._gives_scores:
            effect = (
                "is not run as interactive" if settings.interactive else "counts any share as right"
            )
            self.notes.append(f"DOMjudge may not read the checker's scores; it then {effect}")

    def _try_alone(
        self, name: str, files: dict[str, Content], arguments: Command, feedback: Path | None = None
    ) -> None:
        """Run a helper once, away from the test data, to see that no file of its own is lacking."""
        worker, case = self._worker, self._first_case
        folder = worker.scratch_folder() / name
        write_whole({folder / path: content for path, content in files.items()})
        stdin = (case.answer or NO_INPUT) if feedback else case.input
        program = build_by_script(worker, folder)
        if feedback:
            program = program.handed(reads=arguments[:2], writes=[feedback])
        said = worker.run(program, arguments, stdin).stderr
        if feedback:
            said += feedback_files(feedback).get("judgemessage.txt", b"")
        if lack := re.search(_LACKS_A_FILE, said):
            why = re.sub(r"/\S*/", "", os.fsdecode(lack[0]))
            advice = "make it a folder that holds all its files"
            raise JudgeError(f"the {name} would not run there ({why}); {advice}")

    def _portable(self, source: Path, role: str, *macros: str) -> _Helper:
        program = build_helper(self._worker, source, self._problem, *macros)
        macros += tuple(flag for flag in self._settings.cxxflags if flag.startswith(("-D", "-U")))
        profile = helper_profile(self._settings, *macros)
        files = portable_files(source, program)
        if self._settings.convention == "icpc" and has_scripts(source):
            build = f"chmod +x * && ./{BUILD}" if BUILD in files else f"chmod +x {RUN}"
            return _Helper(files, f"{build} && chmod +x {RUN}", f'"$here/{RUN}"')
        names = (
            [path.name for path in program_files(source)]
            if source.is_dir()
            else [next(iter(files))]
        )
        if language_of(program.source) is not CPP:
            return _Helper(files, "true", f'python3 -B "$here"/{shlex.quote(names[0])}')
        command = ["g++", *CPP.flags(profile), "-I.", "-x", "c++", *names, "-o", f"{role}.bin"]
        return _Helper(files, shlex.join(command), f'"$here/{role}.bin"')


def _wrapped(helpers: dict[str, _Helper], script: str, **values: object) -> dict[str, Content]:
    """DOMjudge flattens folders, so a helper gets one of its own only where names would clash."""
    files: dict[str, Content] = {BUILD: b"", RUN: b""}
    builds, functions = [], []
    for role, helper in helpers.items():
        if any(files.get(name, content) != content for name, content in helper.files.items()):
            helper = helper.in_subfolder(role)
        files |= helper.files
        builds.append(f"{helper.build}\n")
        functions.append(f'{role}() {{ {helper.run} "$@"; }}')
    run = _Script((_SCRIPTS / f"{script}.sh").read_text()).substitute(
        values, helpers="\n".join(functions)
    )
    return files | {BUILD: f"#!/bin/sh\nset -e\n{''.join(builds)}".encode(), RUN: run.encode()}


class _Script(Template):
    delimiter = "@@"  # since $ is the shell's


def _as_awk_variables(rule: Rule) -> str:
    absolute, relative, _ = rule.tolerance or (-1, -1, False)
    return f"-v fold={rule.ignore_case:d} -v absolute={absolute} -v relative={relative}"


def _as_one_word(flag: str) -> str:
    """The format splits flags at spaces. The scripts undo this with printf's %b."""
    return re.sub(r"[\s\\]", lambda found: f"\\0{ord(found[0]):03o}", flag, flags=re.ASCII) or r"\c"
