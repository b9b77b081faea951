"""Deciding from the facts of a run whether it exceeded a limit or crashed."""

import math
import resource
import signal

from judge.core.build.languages import language_of
from judge.core.grade import excerpt
from judge.core.model import MIB, Excerpt, Program, Ruling, Run, Verdict

_USUAL_CAUSES = {
    "SIGSEGV": "a bad pointer or index, or a stack overflow",
    "SIGABRT": "a failed assertion or an uncaught exception",
    "SIGFPE": "an integer division by zero",
    "SIGILL": "often a function that ends without returning its value",
    "SIGXFSZ": "a file grew past the output limit",
}
_SIGNAL_NAMES = {each.value: each.name for each in signal.Signals}
_LIBRARIES_BYTES = 64 * MIB  # of address space, which a program needs beyond its own memory
_CPU_MEASURE_SLACK = 0.9  # the time that is measured may fall a little short of the kernel's count


def fault_of(run: Run, program: Program) -> Ruling | None:
    """Decide MLE, OLE, TLE or RE, in that order. It is JE if the shell's own limit is to blame."""
    limits = program.limits
    if run.stopped_for == "memory" or run.memory_kib > (limits.memory_mib or math.inf) * 1024:
        return Ruling(Verdict.MLE, f"used more than {limits.memory_mib:g} MiB of memory")
    crash = None
    if not run.succeeded and not run.stopped_for:
        crash = _rule_on_crash(run, program)
        if crash.verdict is Verdict.MLE:
            return crash
    if run.output_bytes > limits.output_mib * MIB:
        return Ruling(Verdict.OLE, f"printed more than {limits.output_mib:g} MiB")
    if run.stopped_for == "cpu" or run.cpu_ms > limits.cpu_s * 1000:
        return _out_of_cpu_time(program)
    if run.stopped_for == "wall":
        return Ruling(Verdict.TLE, f"had not ended after {limits.wall_s:g} s, mostly spent waiting")
    return crash


def solution_fault(run: Run, program: Program) -> Ruling | None:
    """Decide as `fault_of` does, and trace a crash to its line where the language can."""
    fault = fault_of(run, program)
    if fault is None or fault.verdict is not Verdict.RE:
        return fault
    crash = language_of(program.source).trace_crash(run, program)
    if crash is None:
        return fault

    fault = Ruling(Verdict.RE, crash.summary, exception=crash.exception)
    if crash.finding:
        fault = fault.with_evidence(finding=Excerpt((crash.finding,)))
    if crash.line and (code := excerpt.source_line(program.source, crash.line)):
        message = f"{crash.summary} at {program.source}:{crash.line}"
        fault = fault._replace(message=message).with_evidence(source=code)
    return fault


def _out_of_cpu_time(program: Program) -> Ruling:
    return Ruling(Verdict.TLE, f"used more than {program.limits.cpu_s:g} s of CPU time")


def _rule_on_crash(run: Run, program: Program) -> Ruling:
    """Rule on a run that was not stopped, and ended by a signal or with a status other than 0."""
    language = language_of(program.source)
    memory_limit = (program.limits.memory_mib or 0) * MIB
    is_segfault = run.signal == signal.SIGSEGV
    if is_segfault and 0 < memory_limit < (needed := language.unreservable_bytes(program)):
        return Ruling(Verdict.MLE, f"cannot start: its globals take {needed // MIB:,} MiB")

    failed_allocation = language.failed_allocation(run)
    may_lack_memory = is_segfault or bool(failed_allocation)
    if flag := _shell_limit_met(run, program, may_lack_memory):
        return Ruling(Verdict.JE, f"met this shell's own limit; raise `ulimit {flag}`")
    if failed_allocation and memory_limit:
        return Ruling(Verdict.MLE, f"asked for more memory than there is ({failed_allocation})")
    if run.signal == signal.SIGXCPU:  # the kernel's count of the time can run ahead of ours
        return _out_of_cpu_time(program)
    if not run.signal:
        return Ruling(Verdict.RE, f"exited with status {run.exit_status}")

    name = _SIGNAL_NAMES.get(run.signal, f"signal {run.signal}")
    message = f"killed by {name}"
    if name in _USUAL_CAUSES:
        message += f": {_USUAL_CAUSES[name]}"
    most_stack = _hard_limit(resource.RLIMIT_STACK)
    if is_segfault and most_stack < memory_limit:
        message += f" (this shell allows only {most_stack // MIB:.0f} MiB of stack; see ulimit -Hs)"
    return Ruling(Verdict.RE, message)


def _shell_limit_met(run: Run, program: Program, may_lack_memory: bool) -> str:
    """Name the flag of a `ulimit` that is below the problem's limit and explains this crash."""
    limits = program.limits
    address_space = 0.0
    if language_of(program.source).failed_to_start_thread(run):
        address_space = math.inf  # each thread reserves a stack as large as the memory limit
    elif may_lack_memory:
        address_space = (limits.memory_mib or 0) * MIB + _LIBRARIES_BYTES
    if _hard_limit(resource.RLIMIT_AS) < address_space:
        return "-Hv"
    if _hard_limit(resource.RLIMIT_DATA) < address_space:
        return "-Hd"
    match run.signal:
        case signal.SIGXFSZ if _hard_limit(resource.RLIMIT_FSIZE) <= limits.output_mib * MIB:
            return "-Hf"
        case signal.SIGKILL | signal.SIGXCPU:
            if _CPU_MEASURE_SLACK * _hard_limit(resource.RLIMIT_CPU) <= run.cpu_ms / 1000:
                return "-Ht"
        case signal.SIGSEGV if _hard_limit(resource.RLIMIT_STACK) <= run.memory_kib * 1024:
            return "-Hs"
    return ""


def _hard_limit(kind: int) -> float:
    _, hard = resource.getrlimit(kind)
    return math.inf if hard == resource.RLIM_INFINITY else hard
