"""A stored dialogue: each reply is awaited before the next line is sent."""

import sys
from pathlib import Path

from judge.execute.build import HELPER_LIMITS
from judge.execute.worker import Worker
from judge.formats.text import Text, clean
from judge.grade import excerpt
from judge.grade.compare import Rule, first_difference
from judge.grade.faults import fault_of
from judge.grade.jury import Jury
from judge.grade.protocols.batch import rule
from judge.model import Case, JudgeError, Program, Ruling, Run, Verdict

_SOURCE = Path(__file__).with_name("player.py")
_LIMITS = HELPER_LIMITS._replace(cpu_s=3600, wall_s=3600)  # the solution's own limits end it


def play(worker: Worker, jury: Jury, program: Program, case: Case) -> tuple[Run, Ruling]:
    assert case.dialogue
    settings = jury.settings
    player = Program(_SOURCE, (sys.executable, "-IS", str(_SOURCE)), _LIMITS)
    script = worker.write(clean(Text(case.dialogue).chunks(), case.dialogue))
    pattern = settings.reply_pattern or (r"\S\s" if settings.compare == "tokens" else r"\n")
    arguments = str(script), pattern, "fresh" * bool(settings.reply_pattern)
    run, played = worker.pair(program, player, arguments)
    if broken := fault_of(played, player):
        raise JudgeError(f"the judge's player of {case.dialogue} {broken.message}")
    ruling = rule(worker, jury, program, case, run)
    if (
        ruling.verdict is Verdict.TLE
        and run.stopped_for == "wall"
        and played.stopped_for
        and played.stderr
    ):
        ruling = _stalled(jury, case, run, int(played.stderr.split()[-1]))._replace(
            share=ruling.share
        )
    return run, ruling


def _stalled(jury: Jury, case: Case, run: Run, awaited: int) -> Ruling:
    """Both sides were waiting. If the solution had gone wrong before that, say so instead."""
    from judge.formats.interaction import read_dialogue
    from judge.grade.difference import describe

    assert case.answer and case.dialogue
    output, answer, comparison = Text(run.output, None), Text(case.answer), Rule.of(jury.settings)
    offsets = first_difference(output, answer, comparison)
    if offsets and offsets[0] < output.size and not jury.checker:
        return describe(output, answer, offsets, comparison)
    message = (
        f"the reply on line {awaited} of the dialogue never came;"
        " end each reply with a newline, and flush it"
    )
    line = next(line for line in read_dialogue(case.dialogue) if line.number == awaited)
    return Ruling(Verdict.TLE, message).showing(
        awaited=excerpt.last_words(line.text), printed=excerpt.opening(run.output)
    )
