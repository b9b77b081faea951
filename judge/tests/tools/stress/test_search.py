"""The search for a generated input that the solution fails."""

from judge.core.run.pool import core_count
from judge.tests.steps import FEW_SEEDS, SEEDED_STRESS
from judge.tests.workspace import WRONG, program


def test_right_solution_agrees(space):
    space.problem().helpers()
    space.judge("stress", "sum", "--seconds", "0.2").expect(0, "agrees with the reference")


def test_lowest_seed_decides_whichever_ends_first(space):
    slow_then_broken = "import sys, time; assert sys.argv[1] == '1'; time.sleep(0.5); print(1, 2)"
    space.problem(WRONG).helpers(generator=slow_then_broken)
    space.judge(*SEEDED_STRESS, prelude=FEW_SEEDS).expect(1, "WA  seed 1:")


def test_exact_stress_agrees_when_neither_program_ends_its_line(space):
    space.problem(program('printf("3");'), compare="exact").helpers('print(3, end="")')
    space.judge("stress", "sum", "--seed", "1", "--seconds", "0").expect(0)


def test_no_input_is_started_once_the_time_is_up(space):
    space.unconfined()
    seen = space.root / "seen"
    seen.mkdir()
    generator = (
        f"import sys, time; open('{seen}/' + sys.argv[1], 'w'); time.sleep(0.5); print(1, 2)"
    )
    space.problem().helpers(generator=generator).judge("stress", "sum", "--seconds", "0.1").expect(
        0
    )
    assert 1 <= len(list(seen.iterdir())) <= core_count()
