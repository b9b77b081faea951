"""The one ladder from the facts of a run to a verdict."""

from judge.grade import excerpt
from judge.model import MIB, Excerpt, Program, Ruling, Run, Verdict


def fault_of(run: Run, program: Program) -> Ruling | None:
    """What went wrong with a run, whatever it printed."""
    limits, crashed = program.limits, None
    if run.stopped_for == "memory" or run.memory_kib > (limits.memory_mib or float("inf")) * 1024:
        return Ruling(Verdict.MLE, f"used more than {limits.memory_mib:g} MiB of memory")
    if not run.succeeded and not run.stopped_for:
        from judge.grade.crashes import crash

        if (crashed := crash(run, program)).verdict is Verdict.MLE:
            return crashed
    if run.output_bytes > limits.output_mib * MIB:
        return Ruling(Verdict.OLE, f"printed more than {limits.output_mib:g} MiB")
    if run.stopped_for == "cpu" or run.cpu_ms > limits.cpu_s * 1000:
        return Ruling(Verdict.TLE, f"used more than {limits.cpu_s:g} s of CPU time")
    if run.stopped_for == "wall":
        return Ruling(Verdict.TLE, f"had not ended after {limits.wall_s:g} s, mostly spent waiting")
    return crashed


def solution_fault(run: Run, program: Program) -> Ruling | None:
    """The same, traced to a line of the source where that can be done."""
    fault = fault_of(run, program)
    if fault is None or fault.verdict is not Verdict.RE:
        return fault
    line = 0
    if program.sanitized:
        from judge.grade.sanitizer import finding

        if found := finding(run.stderr, program.source):
            kind, words, line = found
            fault = Ruling(Verdict.RE, kind).showing(finding=Excerpt((words,)))
    elif program.source.suffix == ".py":
        from judge.grade.crashes import exception

        if raised := exception(run, program.source):
            fault, line = Ruling(Verdict.RE, f"raised {raised[0]}"), raised[1]
    if not line or not (code := program.source.read_bytes().splitlines()[line - 1 : line]):
        return fault
    shown = Excerpt((excerpt.cut(excerpt.decode(code[0].strip()), 3 * excerpt.WIDTH),))
    return fault._replace(message=f"{fault.message} at {program.source}:{line}").showing(
        source=shown
    )
