"""Playing a dialogue against a live process. This sets the pace; what is said is judged after."""

import re
from collections import deque

from judge.execute.worker import Worker
from judge.formats.interaction import Line, read_dialogue
from judge.formats.text import Text
from judge.grade import excerpt
from judge.grade.checkers import check
from judge.grade.compare import first_difference
from judge.grade.faults import solution_fault
from judge.grade.jury import Jury
from judge.model import Case, Evidence, Program, Ruling, Run, Verdict

_SECONDS_PER_LINE = 0.0001  # the solution sleeps while the judge takes its turn


class _Script:
    """Releases each line to be sent once every reply before it has arrived."""

    def __init__(self, dialogue: list[Line], mode: str) -> None:
        self.lines = deque(dialogue)
        self.unsent = bytearray()
        self._reply_end = re.compile(rb"\S\s" if mode == "tokens" else rb"\n")
        self._by_tokens = mode == "tokens"
        self._last_byte = b""
        self._unclaimed = 0  # lines, or tokens, that have arrived and belong to no reply yet
        self.hear(b"")

    def hear(self, data: bytes) -> None:
        if not self.lines:
            return
        self._unclaimed += len(self._reply_end.findall(self._last_byte + data))
        if self._by_tokens:
            self._last_byte = data[-1:]
        while self.lines:
            line = self.lines[0]
            if not line.is_reply:
                self.unsent += line.text
            elif (needed := len(self._reply_end.findall(line.text))) <= self._unclaimed:
                self._unclaimed -= needed
            else:
                return
            self.lines.popleft()

    def has_more(self) -> bool:
        return bool(self.lines or self.unsent)


def play(worker: Worker, jury: Jury, program: Program, case: Case) -> tuple[Run, Ruling]:
    assert case.dialogue
    script = _Script(lines := read_dialogue(case.dialogue), jury.settings.compare)
    wall_s = program.limits.wall_s + _SECONDS_PER_LINE * len(lines)
    run = worker.converse(program.within(program.limits.cpu_s, wall_s), script)
    fault = solution_fault(run, program)
    if fault and fault.verdict is Verdict.TLE and run.stopped_for == "wall" and script.lines:
        return run, _stalled(jury, case, run, script.lines[0])
    return run, fault or check(worker, jury, case, run.output)


def _stalled(jury: Jury, case: Case, run: Run, awaited: Line) -> Ruling:
    """Both sides were waiting. If the solution had gone wrong before that, say so instead."""
    assert case.answer
    output, answer = Text(run.output, None), Text(case.answer)
    offsets = first_difference(output, answer, jury.settings.compare, jury.settings.tolerance)
    if offsets and offsets[0] < output.size and not jury.checker:
        return excerpt.difference(output, answer, offsets)
    message = (
        f"the reply on line {awaited.number} of the dialogue never came;"
        " end each reply with a newline, and flush it"
    )
    evidence = Evidence(
        awaited=excerpt.last_words(awaited.text), printed=excerpt.opening(run.output)
    )
    return Ruling(Verdict.TLE, message, evidence)
