"""C++, as g++ and clang++ compile it."""

from collections.abc import Callable
from itertools import filterfalse
from pathlib import Path
from typing import TypeVar

from judge.core.build.base import Crash, Language, read_source
from judge.core.build.cpp import crashes, headers, precompiled
from judge.core.build.profile import SOLUTION_POLICY, WARNING_FLAGS, Profile
from judge.core.errors import CompileError, JudgeError, RefusedFlagError
from judge.core.files.digests import is_installed
from judge.core.files.memo import Artifact
from judge.core.model import Command, Limits, Program, Run
from judge.core.run.worker import Worker

Product = TypeVar("Product")

_SANITIZED_SLOWDOWN = 5
_SANITIZED_FRAME_GROWTH = 4  # guard zones surround each local variable


class Cpp(Language):
    name = "C++"
    suffixes: tuple[str, ...] = (".cpp", ".cc", ".cxx", ".c++", ".C")
    companion_suffixes = (".h", ".hh", ".hpp", ".hxx", ".h++", ".inc", ".inl", ".ipp", ".tpp")
    folder_rule = "C++ sources"
    has_sanitizers = True

    def program_files(self, folder: Path, sources: list[Path]) -> list[Path]:
        mains = [path for path in sources if path.stem in ("main", folder.name)]
        return mains + [path for path in sources if path not in mains]

    def flags(self, profile: Profile) -> Command:
        standard = profile.standards[0].replace("++23", "++2b")  # clang before 17 knows only that
        return (f"-std={standard}", *profile.flags)

    def language_flags(self, source: Path) -> Command:
        """Name the language to the compiler, unless the source's suffix does."""
        return () if source.suffix in self.suffixes else ("-x", "c++")

    def build(self, worker: Worker, source: Path, files: list[Path], profile: Profile) -> Program:
        main, *others = *files, *profile.linked
        code = read_source(main)
        compiler = profile.compiler or worker.compiler.with_problems_flags(profile.cxxflags)
        compiler = compiler._replace(policy=profile.compiler_policy)
        flags = profile.flags
        if profile.compiler is None:  # a compiler that imitates an online judge's gets no help
            flags += (headers.SUPPLY_BITS,)
        inputs: Command = ()  # all that comes before the main source
        for other in others:
            inputs += (*self.language_flags(other), str(other.absolute()))
        inputs += self.language_flags(main)
        if any(flag.startswith("-Werror") for flag in compiler.user_flags):
            # Our own hints must not become errors.
            flags = tuple(flag for flag in flags if flag not in WARNING_FLAGS)

        def compile_as(one: Profile) -> Artifact:
            build = precompiled.Build(worker, compiler, main, self.flags(one._replace(flags=flags)))
            return precompiled.compile_quickly(build, code, one, inputs)

        def compile_afresh() -> Artifact:
            try:
                binary = in_first_standard(profile, compile_as)
            except (CompileError, JudgeError):  # which a header that is still to come may mend
                all_flags = flags + inputs + compiler.user_flags
                worker.trace.add(headers.deciding_files([str(main.absolute())], all_flags))
                raise
            if compiler.policy.is_confined:
                binary.path.chmod(0o755)  # which the linker could not do
            return binary

        if profile.cached:
            key = compiler.identity(), profile.standards, flags + inputs, main.absolute(), code
            binary = worker.memo.build(key, compile_afresh)
        else:
            binary = compile_afresh()
        users_files = tuple(filterfalse(is_installed, binary.dependencies))
        worker.trace.add(users_files)
        sanitized = any(flag.startswith("-fsanitize=") for flag in flags + compiler.user_flags)
        limits = _sanitized_limits(profile.limits) if sanitized else profile.limits
        # A sanitizer starts a program to find the line of a fault.
        policy = SOLUTION_POLICY._replace(starts_processes=sanitized).allowing([binary.path])
        program = Program(main, (str(binary.path),), limits, policy, binary.warnings, sanitized)
        return program._replace(build_id=binary.path.name, headers=users_files)

    def failed_allocation(self, run: Run) -> str:
        if run.signal and b"std::bad_alloc" in run.stderr[-200:]:
            return "std::bad_alloc"
        return ""

    def failed_to_start_thread(self, run: Run) -> bool:
        return b"Resource temporarily unavailable" in run.stderr[-200:]

    def unreservable_bytes(self, program: Program) -> int:
        size = crashes.static_bytes(program)
        return 0 if crashes.can_reserve(size) else size

    def trace_crash(self, run: Run, program: Program) -> Crash | None:
        if not program.sanitized:
            return None
        return crashes.sanitizer_finding(run.stderr, program.source)


CPP = Cpp()


def in_first_standard(profile: Profile, attempt: Callable[[Profile], Product]) -> Product:
    """Try the profile with each of its standards alone. If none compiles, raise the last error."""
    failure = None
    for standard in profile.standards:
        try:
            return attempt(profile._replace(standards=(standard,)))
        except CompileError as error:
            failure = error
        except RefusedFlagError:
            if failure is None:  # otherwise this compiler only lacks a later standard
                raise
        # Later standards are not precompiled, or a typo would cost a header for each of them.
        profile = profile._replace(precompiles=False)
    assert failure
    raise failure


def _sanitized_limits(limits: Limits) -> Limits:
    return limits._replace(
        cpu_s=_SANITIZED_SLOWDOWN * limits.cpu_s,
        wall_s=_SANITIZED_SLOWDOWN * limits.wall_s,
        memory_mib=None,
        spare_stack_mib=limits.spare_stack_mib + _SANITIZED_FRAME_GROWTH * (limits.memory_mib or 0),
    )
