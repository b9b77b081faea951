"""The one ladder from the facts of a run to a verdict."""

from judge.grade import excerpt
from judge.model import MIB, Limits, Program, Ruling, Run, Verdict

_USUAL_CAUSES = {
    "SIGSEGV": "a bad pointer or index, or a stack overflow",
    "SIGABRT": "a failed assertion or an uncaught exception",
    "SIGFPE": "an integer division by zero",
    "SIGILL": "often a function that ends without returning its value",
    "SIGXFSZ": "a file grew past the output limit",
}


def fault_of(run: Run, program: Program) -> Ruling | None:
    """What went wrong with a run, whatever it printed."""
    limits = program.limits
    if limits.memory_mib is not None:
        if run.stopped_for == "memory" or run.memory_kib > limits.memory_mib * 1024:
            return Ruling(Verdict.MLE, f"used more than {limits.memory_mib:g} MiB of memory")
        if run.signal and b"std::bad_alloc" in run.stderr[-200:]:
            return Ruling(Verdict.MLE, "asked for more memory than there is (std::bad_alloc)")
    if run.output_bytes > limits.output_mib * MIB:
        return Ruling(Verdict.OLE, f"printed more than {limits.output_mib:g} MiB")
    if run.stopped_for == "cpu" or run.cpu_ms > limits.cpu_s * 1000:
        return Ruling(Verdict.TLE, f"used more than {limits.cpu_s:g} s of CPU time")
    if run.stopped_for == "wall":
        return Ruling(Verdict.TLE, f"had not ended after {limits.wall_s:g} s, mostly spent waiting")
    if run.signal:
        return Ruling(Verdict.RE, _killed_by(run.signal, limits))
    if run.exit_status:
        return Ruling(Verdict.RE, f"exited with status {run.exit_status}")
    return None


def solution_fault(run: Run, program: Program) -> Ruling | None:
    """The same, with what its author needs to see."""
    if (fault := fault_of(run, program)) is None:
        return None
    found = None
    if program.sanitized and fault.verdict is Verdict.RE:
        from judge.grade.sanitizer import finding

        found = finding(run.stderr, program.source)
    fault = found or fault.showing(stderr=excerpt.last_words(run.stderr))
    return fault.showing(printed=excerpt.opening(run.output)) if run.output_bytes else fault


def _killed_by(number: int, limits: Limits) -> str:
    import resource
    import signal

    name = next((known.name for known in signal.Signals if known == number), f"signal {number}")
    message = f"killed by {name}" + (f": {_USUAL_CAUSES[name]}" if name in _USUAL_CAUSES else "")
    most_stack = resource.getrlimit(resource.RLIMIT_STACK)[1]
    if name == "SIGSEGV" and 0 <= most_stack < (limits.memory_mib or 0) * MIB:
        message += f" (this shell allows only {most_stack // MIB} MiB of stack; see ulimit -Hs)"
    return message
