"""The package's validators: our helpers, each unchanged behind a `build` and a `run` script.

DOMjudge flattens a program's folders, and the format forbids many names. So the files lie side by
side, and `build` copies them into own/, where they are laid out as they are here.
"""

import os
import re
import shlex
from collections.abc import Callable, Mapping
from os.path import basename, dirname
from pathlib import Path

from judge.core.build.building import build_helper, program_files
from judge.core.build.cpp.headers import OWN_FOLDER, searched_folders
from judge.core.build.cpp.language import CPP
from judge.core.build.languages import language_of
from judge.core.build.profile import helper_profile
from judge.core.build.scripts import BUILD, RUN, has_scripts
from judge.core.files.writing import Content
from judge.core.grade.checkers import convention_of
from judge.core.grade.comparison.compare import Rule
from judge.core.grade.jury import build_jury
from judge.core.model import Case, Command, Problem
from judge.core.run.worker import Worker
from judge.core.wording import unused_name
from judge.tools.cases.recipes.recipe import read_recipe
from judge.tools.packages.exporting.parts import Part, allowed_name, as_number
from judge.tools.packages.exporting.sources import own_files

OUTPUT_VALIDATOR = "output_validators/validator"

_SCRIPTS = Path(__file__).with_name("scripts")
_HOOK, _HOOK_SOURCE = "own/.hook/sitecustomize.py", _SCRIPTS / "sitecustomize.py"
_TAKEN_NAMES = BUILD, RUN, "runjury", "own"  # DOMjudge renames an interactor's `run`
_ACCEPTS_EVERYTHING = b"// It checks nothing.\nint main() { return 42; }\n"
_NONE = "-"


class Validators(Part):
    def __init__(self, worker: Worker, problem: Problem) -> None:
        super().__init__()
        self._worker = worker
        self._problem = problem
        self._settings = problem.settings
        self._jury = build_jury(worker, problem)
        self.input_validators: list[str] = []  # their folders
        self._add_input_validators()

        sources = {"checker": problem.helpers.checker}
        if self._settings.interactive:
            if self._settings.convention == "icpc":  # whose interactor leaves no log to check
                sources = {}
            sources["interactor"] = problem.helpers.interactor
        helpers = {role: source for role, source in sources.items() if source}
        self.has_output_validator = bool(helpers)
        if helpers:
            self._add_output_validator(helpers)

    def input_validator_flags(self, flags: Command) -> Command:
        return tuple(map(_as_one_word, flags)) if self._problem.helpers.validators else ()

    def output_validator_flags(
        self, case: Case, worth: float | None = None, needs_full_share: bool = True
    ) -> Command:
        """Put the three words that scripts/output_validator.sh reads before the checker's own."""
        jury = self._jury
        if not self.has_output_validator:
            return ()
        full_score = jury.full_score(case)
        reads_score = full_score or jury.groups_of(case) or self._settings.convention != "icpc"
        accepts, scale = "full" if needs_full_share else "part", 1.0
        if self._settings.scored_answers:
            accepts, scale = "any", full_score or 1
        return (
            as_number(worth * scale) if jury.groups and worth is not None else _NONE,
            as_number(full_score or 1) if reads_score else _NONE,
            accepts,
            *map(_as_one_word, jury.checker_flags(case)),
        )

    def _add_input_validators(self) -> None:
        problem = self._problem
        sources = problem.helpers.validators
        macros: Command = ()
        valid_status = convention_of(self._jury).VALID_STATUS
        # Where a recipe takes its answers elsewhere, the reference is too slow for some inputs.
        recipe = read_recipe(problem.testdata)
        is_slow = recipe and recipe.answers_from
        reference = problem.helpers.reference
        if not sources and reference and self._settings.reference_validates and not is_slow:
            sources, macros, valid_status = (reference,), ("-DONLINE_JUDGE",), 0
        if not sources:
            self.files[f"input_validators/anything{CPP.suffixes[0]}"] = _ACCEPTS_EVERYTHING
            self.notes.append("there is no validator, so it gets one that accepts everything")
        for source in sources:
            values = {"valid_status": valid_status}
            files = self._wrapped({"validator": source}, "input_validator", values, macros)
            folder = f"input_validators/{allowed_name(source.stem)}"
            self.input_validators.append(unused_name(folder, self.input_validators))
            self.add_folder(self.input_validators[-1], files)

    def _add_output_validator(self, helpers: dict[str, Path]) -> None:
        settings, jury, cases = self._settings, self._jury, self._problem.cases
        usual = max(cases, key=lambda case: jury.full_score(case) or 0)  # so no share exceeds 1
        absolute, relative, _ = Rule.of(settings).tolerance or (-1, -1, False)
        values = {
            "convention": settings.convention,
            "roles": " ".join(helpers),
            "trusts_answer": str(settings.check_only_differences).lower(),
            "fold": int(settings.ignore_case),
            "absolute": absolute,
            "relative": relative,
            "usual_flags": shlex.join(self.output_validator_flags(usual)),
        }
        self.add_folder(OUTPUT_VALIDATOR, self._wrapped(helpers, "output_validator", values))
        if len({(jury.checker_flags(case), jury.full_score(case)) for case in cases}) > 1:
            who = "no DOMjudge" if settings.interactive else "no DOMjudge before release 10"
            self.notes.append(f"{who} has flags for each case, so all get those of {usual.name}")

    def _wrapped(
        self,
        sources: dict[str, Path],
        script: str,
        values: Mapping[str, object],
        macros: Command = (),
    ) -> dict[str, Content]:
        """Give the helpers with the two scripts, and with all the files that they may read."""
        tree: dict[Path, Content] = {path: path for path in self._problem.helpers.data}
        for source in sources.values():
            home = source if source.is_dir() else source.parent
            tree |= {home / name: path for name, path in own_files(source).items()}
            headers = map(Path, build_helper(self._worker, source, self._problem, *macros).headers)
            tree |= {h: h for h in headers if h.is_file() and not h.is_relative_to(OWN_FOLDER)}
        top = os.path.commonpath([os.path.abspath(path.parent) for path in tree])

        def there(path: Path | str) -> str:
            return os.path.normpath(f"own/{os.path.relpath(path, top)}")

        placed = {there(path): content for path, content in tree.items()} | {_HOOK: _HOOK_SOURCE}
        files: dict[str, Content] = {}
        folders = sorted(set(map(dirname, placed)))
        steps = ["#!/bin/sh", "set -e", shlex.join(["mkdir", "-p", *folders])]
        for path in sorted(placed):
            name = ".".join(map(allowed_name, basename(path).split(".")))
            name = unused_name(name, [*_TAKEN_NAMES, *files])
            files[name] = placed[path]
            steps.append(shlex.join(["cp", name, path]))
        functions = []
        for role, source in sources.items():
            build, run = self._commands(role, source, macros, there)
            if role == "validator" and source.is_dir():
                run = f"cd {shlex.quote(there(source))} && {run}"
            steps.append(build)
            functions.append(f'{role}() {{ {run} "$@"; }}')
        values = {**values, "helpers": "\n".join(functions)}
        template = (_SCRIPTS / f"{script}.sh").read_text()
        run = re.sub(r"@@(\w+)", lambda blank: str(values[blank[1]]), template)
        return files | {BUILD: os.fsencode("\n".join([*steps, ""])), RUN: os.fsencode(run)}

    def _commands(
        self, role: str, source: Path, macros: Command, there: Callable[[Path | str], str]
    ) -> tuple[str, str]:
        """Give the shell's command that builds a helper, and the one that runs it from anywhere."""
        if self._settings.convention == "icpc" and has_scripts(source):
            folder = shlex.quote(there(source))
            build = f"chmod +x * && ./{BUILD}" if (source / BUILD).is_file() else "true"
            return f"(cd {folder} && {build} && chmod +x {RUN})", f'"$here"/{folder}/{RUN}'
        files = program_files(source)
        if language_of(files[0]) is not CPP:
            script = shlex.quote(there(files[0]))
            return "true", f'PYTHONPATH="$here/{dirname(_HOOK)}" python3 -B "$here"/{script}'
        users_flags = self._settings.cxxflags + self._worker.compiler.user_flags
        macros += tuple(flag for flag in self._settings.cxxflags if flag.startswith(("-D", "-U")))
        folders = [there(folder or ".") for folder in searched_folders(users_flags)]
        flags = CPP.flags(helper_profile(self._settings, *macros))
        flags += tuple(f"-I{folder}" for folder in folders if folder.startswith("own"))
        command = "g++", *flags, "-x", "c++", *map(there, files), "-o", f"own/.{role}"
        return shlex.join(command), f'"$here/own/.{role}"'


def _as_one_word(flag: str) -> str:
    """The format splits flags at spaces. The scripts undo this with printf's %b."""
    return re.sub(r"[\s\\]", lambda found: f"\\0{ord(found[0]):03o}", flag, flags=re.ASCII) or r"\c"
