"""A stored dialogue: each reply is awaited before the next line is sent."""

import sys
from pathlib import Path

from judge.core.build.profile import HELPER_LIMITS, HELPER_POLICY
from judge.core.errors import JudgeError
from judge.core.files.text import read_clean
from judge.core.grade import checkers, excerpt
from judge.core.grade.faults import fault_of
from judge.core.grade.jury import Jury
from judge.core.grade.protocols.batch import rule_on_run
from judge.core.model import Case, Command, Program, Ruling, Run, Settings, Verdict
from judge.core.problem.dialogue_file import read_dialogue
from judge.core.run.worker import Worker
from judge.core.wording import counted

_PLAYER_SOURCE = Path(__file__).with_name("player.py")
_PLAYER = Program(
    _PLAYER_SOURCE,
    (sys.executable, "-IS", str(_PLAYER_SOURCE)),
    HELPER_LIMITS._replace(cpu_s=3600, wall_s=3600),  # the solution's own limits end it
    HELPER_POLICY.allowing([_PLAYER_SOURCE]),
)


def run_case(worker: Worker, jury: Jury, program: Program, case: Case) -> tuple[Run, Ruling]:
    assert case.dialogue
    script = worker.scratch_file(read_clean(case.dialogue))
    arguments = str(script), *_pacing(jury.settings)
    run, player_run = worker.run_pair(program, _PLAYER.handed([script]), arguments)
    if fault := fault_of(player_run, _PLAYER):
        raise JudgeError(f"the judge's player of {case.dialogue} {fault.message}")

    ruling = rule_on_run(worker, jury, program, case, run)
    solution_was_waiting = ruling.verdict is Verdict.TLE and run.stopped_for == "wall"
    player_was_waiting = player_run.stopped_for and player_run.stderr
    if solution_was_waiting and player_was_waiting:
        awaited_line = int(player_run.stderr.split()[-1])
        deadlock = _rule_on_deadlock(jury, case, run, awaited_line)
        verdict, message, evidence, *_ = deadlock
        ruling = ruling._replace(verdict=verdict, message=message, evidence=evidence)
    return run, ruling


def _pacing(settings: Settings) -> Command:
    """Give the player the pattern by which to tell that a reply has come, and its mode."""
    if settings.reply_pattern:
        return settings.reply_pattern, "whole-replies"
    end_of_word, end_of_line = r"\S\s", r"\n"
    return end_of_word if settings.compare == "tokens" else end_of_line, "line-by-line"


def _rule_on_deadlock(jury: Jury, case: Case, run: Run, awaited_line: int) -> Ruling:
    """Name the reply that never came, unless the solution had already printed something wrong."""
    assert case.answer and case.dialogue
    if not jury.checker:
        so_far = checkers.compare(run.output, case.answer, jury.settings, may_stop_short=True)
        if so_far.verdict is Verdict.WA:
            return so_far
    lines = {line.number: line for line in read_dialogue(case.dialogue) if line.is_reply}
    awaited, start = lines[awaited_line], awaited_line
    while start - 1 in lines:
        start -= 1
    message = f"the reply on line {start} of the dialogue never came"
    if came := awaited_line - start:
        message = f"only {counted(came, 'line')} came of the reply on line {start} of the dialogue"
    else:
        message += "; end each reply with a newline, and flush it"
    return Ruling(Verdict.TLE, message).with_evidence(
        awaited=excerpt.last_words(awaited.text), printed=excerpt.opening(run.output)
    )
