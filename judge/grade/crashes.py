"""Why a program died, and whether that was its own doing."""

import builtins
import mmap
import os
import re
import resource
import signal
from pathlib import Path

from judge.formats.elf import static_bytes
from judge.model import MIB, Program, Ruling, Run, Verdict

_USUAL_CAUSES = {
    "SIGSEGV": "a bad pointer or index, or a stack overflow",
    "SIGABRT": "a failed assertion or an uncaught exception",
    "SIGFPE": "an integer division by zero",
    "SIGILL": "often a function that ends without returning its value",
    "SIGXFSZ": "a file grew past the output limit",
}
_LIBRARIES_BYTES = 64 * MIB  # of address space, which a program needs beyond its own memory


def crash(run: Run, program: Program) -> Ruling:
    """For a run that kept its limits, and ended by a signal or with a status other than 0."""
    limits, name = program.limits, _signal_name(run.signal)
    memory = (limits.memory_mib or 0) * MIB
    refused = _was_refused_memory(run, program)
    reserved = _unmappable_bytes(program) if name == "SIGSEGV" else 0
    if reserved > memory > 0:
        return Ruling(Verdict.MLE, f"cannot start: its globals take {reserved // MIB:,} MiB")

    # A limit that the shell has put below the problem's is no fault of the program.
    most_stack = _hard(resource.RLIMIT_STACK)
    space = memory + _LIBRARIES_BYTES if refused or reserved or name == "SIGSEGV" else 0
    for flag, is_short in (
        ("-Hv", _hard(resource.RLIMIT_AS) < space),
        ("-Hd", _hard(resource.RLIMIT_DATA) < space),
        ("-Hf", name == "SIGXFSZ" and _hard(resource.RLIMIT_FSIZE) <= limits.output_mib * MIB),
        ("-Ht", name in ("SIGKILL", "SIGXCPU") and _hard(resource.RLIMIT_CPU) <= run.cpu_ms / 900),
        ("-Hs", name == "SIGSEGV" and most_stack <= run.memory_kib * 1024),
    ):
        if is_short:
            return Ruling(Verdict.JE, f"met this shell's own limit; raise `ulimit {flag}`")
    if refused and memory:
        return Ruling(Verdict.MLE, f"asked for more memory than there is ({refused})")
    if not run.signal:
        return Ruling(Verdict.RE, f"exited with status {run.exit_status}")
    message = f"killed by {name}" + (f": {_USUAL_CAUSES[name]}" if name in _USUAL_CAUSES else "")
    if name == "SIGSEGV" and most_stack < memory:
        message += f" (this shell allows only {most_stack // MIB:.0f} MiB of stack; see ulimit -Hs)"
    return Ruling(Verdict.RE, message)


def exception(run: Run, source: Path) -> tuple[str, int] | None:
    """What ended a Python attempt, and on which line. Only Python's own names are repeated."""
    report = os.fsdecode(run.stderr)
    lines = re.findall(
        rf'(?m)^  File "{re.escape(str(source.absolute()))}", line ([0-9]{{1,9}})', report
    )
    names = [name for name in re.findall(r"(?m)^(\w+)(?::|$)", report) if hasattr(builtins, name)]
    return (names[-1] if names else "an exception", int(lines[-1])) if lines else None


def _signal_name(number: int) -> str:
    return next((known.name for known in signal.Signals if known == number), f"signal {number}")


def _was_refused_memory(run: Run, program: Program) -> str:
    if program.source.suffix == ".py":
        return "MemoryError" * run.stderr.endswith(b"\nMemoryError\n")
    return "std::bad_alloc" * bool(run.signal and b"std::bad_alloc" in run.stderr[-200:])


def _unmappable_bytes(program: Program) -> int:
    """The size of the program's globals, if the system will not even reserve that much."""
    size = static_bytes(Path(program.command[0]))
    try:
        mmap.mmap(-1, max(size, 1), mmap.MAP_PRIVATE).close()
    except (OSError, OverflowError):
        return size
    return 0


def _hard(kind: int) -> float:
    most = resource.getrlimit(kind)[1]
    return float("inf") if most == resource.RLIM_INFINITY else most
