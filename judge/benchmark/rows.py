"""What is measured. Each row works in the current folder, which is a set of its own."""

import re
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import chdir
from importlib.util import find_spec
from pathlib import Path

from judge.benchmark import workloads
from judge.benchmark.measure import Job, compare, job, print_figure
from judge.core.build.building import build
from judge.core.build.cpp.language import CPP
from judge.core.build.profile import contest_profile
from judge.core.files.store import Store
from judge.core.model import USERS_BUILD, Limits, Program, Settings, Status
from judge.core.problem.layout import Layout
from judge.core.run.confinement import SWITCH
from judge.core.run.worker import Worker

CHECKOUT = Path(__file__).resolve().parents[2]
WORKERS = "2"
HERE = Path()
JUDGE = sys.executable, "-m", "judge"
RUN = *JUDGE, "run", "--jobs", WORKERS

# oj has no switch for its update check, which would wait on the network.
OJ = (
    "import onlinejudge_command.update_checking as updates; updates.run = lambda: True;"
    "from onlinejudge_command.main import main; main()"
)
SHELL_LOOP = """for seed in $(seq 20); do
    "$0" testdata/contest/generate.py $seed >in; "$0" testdata/contest/reference.py <in >answer
    "$1" <in >out; cmp out answer || exit
done"""
RECIPE_LOOP = """for seed in $(seq 30); do
    "$0" $seed 100000 >loop/$seed.in; "$0" $seed 100000 >loop/again
    "$1" <loop/$seed.in >loop/$seed.out && "$1" <loop/$seed.in >loop/again || exit
done"""


Row = Callable[[Worker, int], None]
ROWS: dict[str, Row] = {}


def row(measure: Row) -> Row:
    return ROWS.setdefault(measure.__name__, measure)


@row
def tiny(worker: Worker, rounds: int) -> None:
    for count in 1, 1000, 10_000:
        workloads.add_sums(HERE, f"sum-{count}", count)
    binary = _build(worker, "problems/sum-1000/solution.cpp")
    baseline = _build(worker, Path(__file__).with_name("baseline.cpp"))
    jobs = {
        "judge": job(*RUN, "sum-1000"),
        "unconfined": job("env", f"{SWITCH}=1", *RUN, "sum-1000"),
        "baseline": job(baseline, WORKERS, binary, *sorted(Path("testdata/sum-1000").glob("*.in"))),
        "on 10,000": job(*RUN, "sum-10000"),
    } | _oj_job(binary, "sum-1000", "-j", WORKERS)
    targets = "judge / baseline <= 1.6", "judge / unconfined <= 1.15", "on 10,000 / judge <= 11"
    compare("1,000 tiny cases", rounds, jobs, *targets, "oj / judge >= 5")
    jobs = {"judge": job(*RUN, "sum-1")} | _oj_job(binary, "sum-1")
    compare("One tiny case", 2 * rounds + 1, jobs, "oj / judge >= 3")


@row
def large(worker: Worker, rounds: int) -> None:
    workloads.add_flood(HERE, "flood")
    workloads.add_flood(HERE, "flood-wrong", last_line="100009998\n")
    workloads.add_flood(HERE, "flood-spaced", end=" \n")
    binary = _build(worker, "problems/flood/solution.cpp")
    script = 'rm -f out; "$0" <testdata/flood/1.in >out && cmp out testdata/flood/1.out'
    jobs = {
        "judge": job(*RUN, "flood"),
        "run and cmp": job("sh", "-c", script, binary),
        "last line wrong": job(*RUN, "flood-wrong", status=1),
        "a space ends each line": job(*RUN, "flood-spaced"),
    } | _oj_job(binary, "flood")
    targets = "judge / run and cmp <= 2", "a space ends each line / judge <= 3"
    compare("50 MB of output", 2 * rounds + 1, jobs, *targets)
    for problem in "flood", "flood-wrong", "flood-spaced":
        _print_memory(worker, problem, *RUN, problem)


@row
def fractions(worker: Worker, rounds: int) -> None:
    workloads.add_fractions(HERE)
    files = "testdata/fractions/1.in", "testdata/fractions/1.out"
    jobs = {"judge": job(*RUN), "fscanf loop": job(_build(worker, "scanner.cpp"), *files)}
    compare("A million numbers under a tolerance", rounds, jobs, "judge / fscanf loop <= 2.5")
    _print_memory(worker, "fractions", *RUN)


@row
def edit(worker: Worker, rounds: int) -> None:
    workloads.add_contest_problem(HERE)
    source, flags = Layout(HERE).solution("contest"), CPP.flags(contest_profile(Settings()))
    compiler = job(*worker.compiler.command, *flags, source, "-o", "alone")
    for title, (beginning, most) in workloads.BEGINNINGS.items():
        jobs = {"judge": _editing(source, beginning + workloads.CONTESTANT), "compiler": compiler}
        for _ in range(2):  # with the uncounted round, the fourth edit is the first to count
            jobs["judge"]()
        compare(f"An edit to its verdict: {title}", rounds, jobs, f"judge / compiler <= {most}")


@row
def stress(worker: Worker, rounds: int) -> None:
    def seconds_for_20_inputs() -> float:
        started = time.perf_counter()
        said = subprocess.check_output((*JUDGE, "stress", "contest", "--seconds", "5"))
        inputs = re.findall(rb"on ([0-9,]+) input", said)[0].replace(b",", b"")
        return (time.perf_counter() - started) / int(inputs) * 20

    workloads.add_contest_problem(HERE)
    binary = _build(worker, "problems/contest/solution.cpp")
    loop = job("sh", "-c", SHELL_LOOP, sys.executable, binary)
    jobs = {"judge": seconds_for_20_inputs, "shell loop": loop}
    compare("Stress testing, for 20 inputs", rounds, jobs, "shell loop / judge >= 8")


@row
def exchanges(worker: Worker, rounds: int) -> None:
    workloads.add_exchanges(HERE)
    solution = _build(worker, "problems/exchanges/solution.cpp")
    interactor = _build(worker, "testdata/exchanges/interactor.cpp")

    def bare() -> None:
        with subprocess.Popen(solution, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as echo:
            subprocess.run(interactor, stdin=echo.stdout, stdout=echo.stdin, check=True)

    jobs = {"judge": job(*RUN), "bare pipes": bare}
    compare("100,000 exchanges", rounds, jobs, "judge / bare pipes <= 2")


@row
def changed(worker: Worker, rounds: int) -> None:
    whole, lone = Path("whole"), Path("lone")
    source = Layout(whole).solution(workloads.add_set(whole, 300)[150])
    [first] = workloads.add_set(lone, 1)
    after_edit = _editing(source, workloads.SUM, "--changed", folder=whole)
    jobs = {"a full run": job(*RUN, folder=whole), "--changed": after_edit}
    compare("300 problems of 20 tiny cases", rounds, jobs, "--changed / a full run <= 0.2")
    jobs = {"among 300": job(*RUN, first, folder=whole), "alone": job(*RUN, first, folder=lone)}
    compare("One such problem", 2 * rounds + 1, jobs, "among 300 / alone <= 1.2")


@row
def thousand(worker: Worker, rounds: int) -> None:
    for size in 100, 1000:
        workloads.add_set(Path(str(size)), size)
    jobs = {size: job(*RUN, folder=Path(size)) for size in ("100", "1000")}
    compare("A full run of so many such problems", min(rounds, 5), jobs, "1000 / 100 <= 11")
    with chdir("1000"):
        _print_memory(worker, "1,000 problems", *RUN, most_mib=100)


@row
def recipe(worker: Worker, rounds: int) -> None:
    workloads.add_recipe(HERE, "thirty", cases=30, megabytes=1)
    programs = [_build(worker, f"testdata/thirty/{name}.cpp") for name in ("generate", "model")]
    made = "testdata/thirty/generated testdata/thirty/recipe.lock"
    jobs = {
        "judge": _afresh(made, *JUDGE, "generate", "thirty"),
        "shell loop": _afresh("loop", "sh", "-c", f"mkdir loop; {RECIPE_LOOP}", *programs),
    }
    compare("Thirty cases of 1 MB from a recipe", rounds, jobs, "judge / shell loop <= 0.75")
    workloads.add_recipe(HERE, "huge", cases=1, megabytes=200)
    job(*JUDGE, "generate", "huge")()  # which builds, so that the compiler's memory is not counted
    shutil.rmtree("testdata/huge/generated")
    _print_memory(worker, "making 200 MB", *JUDGE, "generate", "huge")


@row
def full_memo(worker: Worker, rounds: int) -> None:
    full = Store(Layout(Path("full")).cache)
    for number in range(50_000):
        full.write(number, {})
    jobs = {}
    for folder in Path("full"), Path("empty"):
        source = Layout(folder).solution(*workloads.add_set(folder, 1))
        jobs[folder.name] = _editing(source, "int main() {}", status=1, folder=folder)
    compare("An edit, with 50,000 entries in the memo", 2 * rounds + 1, jobs, "full / empty <= 1.1")


@row
def marking(worker: Worker, rounds: int) -> None:
    workloads.add_sums(HERE, "sum", 5)
    for size in 30, 300:
        workloads.add_class(Path(str(size)), size)
    jobs = {size: _afresh("marks", *JUDGE, "mark", "sum", size, "marks") for size in ("30", "300")}
    compare("Marking so many students", min(rounds, 3), jobs, "300 / 30 <= 11")


@row
def repository(worker: Worker, rounds: int) -> None:
    for name in "judge", "problems", "testdata":
        shutil.copytree(CHECKOUT / name, Path("copy", name))
    shutil.copy(CHECKOUT / "Makefile", "copy")
    make = "make", "-C", "copy", "judge", f"PYTHON={sys.executable}"
    compare("make judge", rounds, {"cold": _afresh("copy/.build", *make), "warm": job(*make)})


def _afresh(made: str, *command: str) -> Job:
    """Make a job that first removes what its command has made."""
    return job("sh", "-c", f'rm -rf {made}; exec "$@"', "sh", *command)


def _editing(source: Path, code: str, *flags: str, status: int = 0, folder: Path = HERE) -> Job:
    def edit_and_judge() -> None:
        source.write_text(f"{code}// {time.time_ns()}\n")
        job(*RUN, *flags, status=status, folder=folder)()

    return edit_and_judge


def _build(worker: Worker, source: str | Path) -> str:
    return build(worker, Path(source), contest_profile(Settings())).command[0]


def _oj_job(binary: str, problem: str, *flags: str) -> dict[str, Job]:
    oj = job(sys.executable, "-c", OJ, "test", "-c", binary, "-d", f"testdata/{problem}", *flags)
    return {"oj": oj} if find_spec("onlinejudge_command") else {}


def _print_memory(worker: Worker, what: str, *command: str, most_mib: int = 64) -> None:
    limits = Limits(cpu_s=600, wall_s=600, memory_mib=None, output_mib=512)
    run = worker.run(Program(CHECKOUT, command, limits, USERS_BUILD))
    if run.signal or run.exit_status not in (Status.OK, Status.FAULT_FOUND):
        sys.exit(f"{' '.join(command)} did not finish its job")
    print_figure(f"the judge's MiB on {what}", run.memory_kib / 1024, "<=", most_mib)
