"""What is measured. Each row works in the current folder, which is a set of its own."""

import re
import shutil
import subprocess
import sys
import time
from contextlib import chdir
from importlib.util import find_spec
from pathlib import Path

from judge.benchmark import workloads
from judge.benchmark.measure import Job, job, medians, print_against_target
from judge.core.build.building import build
from judge.core.build.cpp.language import CPP
from judge.core.build.profile import contest_profile
from judge.core.files.store import Store
from judge.core.model import USERS_BUILD, Command, Limits, Program, Settings, Status
from judge.core.problem.layout import Layout
from judge.core.run.confinement import SWITCH
from judge.core.run.worker import Worker

CHECKOUT = Path(__file__).resolve().parents[2]
WORKERS = "2"
HERE = Path()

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


def tiny(worker: Worker, rounds: int) -> None:
    for count in 1, 1000, 10_000:
        workloads.add_sums(HERE, count)
    binary = _build(worker, "problems/sum-1000/solution.cpp")
    baseline = _build(worker, Path(__file__).with_name("baseline.cpp"))
    jobs = {
        "judge": job(*_judge_command("sum-1000")),
        "judge, unconfined": job("env", f"{SWITCH}=1", *_judge_command("sum-1000")),
        "baseline": job(baseline, WORKERS, binary, *sorted(Path("testdata/sum-1000").glob("*.in"))),
        "judge on 10,000": job(*_judge_command("sum-10000")),
    }
    times = medians("1,000 tiny cases", rounds, jobs | _oj_job(binary, "sum-1000", "-j", WORKERS))
    print_against_target("judge / baseline", times["judge"] / times["baseline"], most=1.6)
    print_against_target(
        "confined / unconfined", times["judge"] / times["judge, unconfined"], most=1.15
    )
    print_against_target("10,000 cases / 1,000", times["judge on 10,000"] / times["judge"], most=11)
    if "oj" in times:
        print_against_target("oj / judge", times["oj"] / times["judge"], least=5)

    jobs = {"judge": job(*_judge_command("sum-1"))} | _oj_job(binary, "sum-1")
    times = medians("One tiny case", 2 * rounds + 1, jobs)
    if "oj" in times:
        print_against_target("oj / judge", times["oj"] / times["judge"], least=3)


def large(worker: Worker, rounds: int) -> None:
    workloads.add_flood(HERE, "flood")
    workloads.add_flood(HERE, "flood-wrong", last_line=b"100009998\n")
    workloads.add_flood(HERE, "flood-spaced", end=b" \n")
    binary = _build(worker, "problems/flood/solution.cpp")
    script = 'rm -f out; "$0" <testdata/flood/1.in >out && cmp out testdata/flood/1.out'
    jobs = {
        "judge": job(*_judge_command("flood")),
        "run and cmp": job("sh", "-c", script, binary),
        "last line wrong": job(*_judge_command("flood-wrong"), status=1),
        "a space ends each line": job(*_judge_command("flood-spaced")),
    }
    times = medians("50 MB of output", 2 * rounds + 1, jobs | _oj_job(binary, "flood"))
    print_against_target("judge / (run and cmp)", times["judge"] / times["run and cmp"], most=2)
    print_against_target(
        "with spaces / equal bytes", times["a space ends each line"] / times["judge"], most=3
    )
    for problem in "flood", "flood-wrong", "flood-spaced":
        _print_memory(worker, problem, _judge_command(problem))


def fractions(worker: Worker, rounds: int) -> None:
    workloads.add_fractions(HERE)
    files = "testdata/fractions/1.in", "testdata/fractions/1.out"
    jobs = {
        "judge": job(*_judge_command("fractions")),
        "fscanf loop": job(_build(worker, "scanner.cpp"), *files),
    }
    times = medians("A million numbers under a tolerance", rounds, jobs)
    print_against_target("judge / fscanf loop", times["judge"] / times["fscanf loop"], most=2.5)
    _print_memory(worker, "fractions", _judge_command("fractions"))


def edit(worker: Worker, rounds: int) -> None:
    workloads.add_contest_problem(HERE)
    for title, (beginning, target) in workloads.BEGINNINGS.items():
        times = _time_edits(worker, f"From a saved edit to its verdict: {title}", beginning, rounds)
        ratio = times["judge"] / times["the compiler alone"]
        print_against_target("judge / the compiler alone", ratio, most=target)


def _time_edits(worker: Worker, title: str, beginning: str, rounds: int) -> dict[str, float]:
    source = Path("problems/contest/solution.cpp")

    def edit_and_judge() -> None:
        source.write_text(f"{beginning}{workloads.CONTESTANT}// {time.time_ns()}\n")
        job(*_judge_command("contest"))()

    for _ in range(2):  # with the uncounted round, that makes the fourth edit the first to count
        edit_and_judge()
    flags = CPP.flags(contest_profile(Settings()))
    compiler = job(*worker.compiler.command, *flags, source, "-o", "alone")
    return medians(title, rounds, {"judge": edit_and_judge, "the compiler alone": compiler})


def stress(worker: Worker, rounds: int) -> None:
    workloads.add_contest_problem(HERE)
    loop = job(
        "sh", "-c", SHELL_LOOP, sys.executable, _build(worker, "problems/contest/solution.cpp")
    )

    def seconds_for_20_inputs() -> float:
        started = time.perf_counter()
        said = subprocess.check_output(
            (sys.executable, "-m", "judge", "stress", "contest", "--seconds", "5")
        )
        inputs = re.findall(rb"on ([0-9,]+) input", said)[0].replace(b",", b"")
        return (time.perf_counter() - started) / int(inputs) * 20

    times = medians(
        "Stress testing, for 20 inputs",
        rounds,
        {"judge": seconds_for_20_inputs, "shell loop": loop},
    )
    print_against_target("shell loop / judge", times["shell loop"] / times["judge"], least=8)


def exchanges(worker: Worker, rounds: int) -> None:
    workloads.add_exchanges(HERE)
    solution = _build(worker, "problems/exchanges/solution.cpp")
    interactor = _build(worker, "testdata/exchanges/interactor.cpp")

    def bare() -> None:
        with subprocess.Popen(solution, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as echo:
            subprocess.run(interactor, stdin=echo.stdout, stdout=echo.stdin, check=True)

    times = medians(
        "100,000 exchanges",
        rounds,
        {"judge": job(*_judge_command("exchanges")), "bare pipes": bare},
    )
    print_against_target("judge / bare pipes", times["judge"] / times["bare pipes"], most=2)


def changed(worker: Worker, rounds: int) -> None:
    whole, lone = Path("whole"), Path("lone")
    names = workloads.add_set(whole, 300)
    [first] = workloads.add_set(lone, 1)
    source = Layout(whole).solution(names[150])

    def edit_and_judge() -> None:
        source.write_text(f"{workloads.SUM}// {time.time_ns()}\n")
        job(*_judge_command("--changed"), folder=whole)()

    jobs = {"a full run": job(*_judge_command(), folder=whole), "--changed": edit_and_judge}
    times = medians("300 problems of 20 tiny cases", rounds, jobs)
    print_against_target(
        "--changed / a full run", times["--changed"] / times["a full run"], most=0.2
    )

    jobs = {
        "among 300": job(*_judge_command(first), folder=whole),
        "alone": job(*_judge_command(first), folder=lone),
    }
    times = medians("One such problem", 2 * rounds + 1, jobs)
    print_against_target("among 300 / alone", times["among 300"] / times["alone"], most=1.2)


def thousand(worker: Worker, rounds: int) -> None:
    jobs = {}
    for size in 100, 1000:
        workloads.add_set(Path(str(size)), size)
        jobs[f"{size:,}"] = job(*_judge_command(), folder=Path(str(size)))
    times = medians("A full run of so many such problems", min(rounds, 5), jobs)
    print_against_target("1,000 / 100", times["1,000"] / times["100"], most=11)
    _print_memory(worker, "1,000 problems", _judge_command(), Path("1000"), most_mib=100)


def recipe(worker: Worker, rounds: int) -> None:
    workloads.add_recipe(HERE, "thirty", cases=30, megabytes=1)
    programs = [_build(worker, f"testdata/thirty/{name}.cpp") for name in ("generate", "model")]
    generate = sys.executable, "-m", "judge", "generate"

    def generate_afresh() -> None:
        shutil.rmtree("testdata/thirty/generated", ignore_errors=True)
        Path("testdata/thirty/recipe.lock").unlink(missing_ok=True)
        job(*generate, "thirty")()

    def loop_afresh() -> None:
        shutil.rmtree("loop", ignore_errors=True)
        Path("loop").mkdir()
        job("sh", "-c", RECIPE_LOOP, *programs)()

    jobs: dict[str, Job] = {"judge": generate_afresh, "shell loop": loop_afresh}
    times = medians("Thirty cases of 1 MB from a recipe", rounds, jobs)
    print_against_target("judge / shell loop", times["judge"] / times["shell loop"], most=0.75)

    workloads.add_recipe(HERE, "huge", cases=1, megabytes=200)
    job(*generate, "huge")()  # which builds, so that the compiler's memory is not counted
    shutil.rmtree("testdata/huge/generated")
    _print_memory(worker, "making 200 MB", (*generate, "huge"))


def full_memo(worker: Worker, rounds: int) -> None:
    def editing(folder: Path) -> Job:
        [name] = workloads.add_set(folder, 1)

        def edit_and_judge() -> None:
            Layout(folder).solution(name).write_text(f"int main() {{}} // {time.time_ns()}\n")
            job(*_judge_command(), status=1, folder=folder)()

        return edit_and_judge

    full = Store(Layout(Path("full")).cache)
    for number in range(50_000):
        full.write(number, {})
    jobs = {"full": editing(Path("full")), "empty": editing(Path("empty"))}
    times = medians("An edit, with 50,000 entries in the memo", 2 * rounds + 1, jobs)
    print_against_target("full / empty", times["full"] / times["empty"], most=1.1)


def marking(worker: Worker, rounds: int) -> None:
    workloads.add_sums(HERE, 5)
    jobs = {}
    for size in 30, 300:
        workloads.add_class(Path(str(size)), size)
        script = 'rm -rf results; "$0" -m judge mark sum-5 "$1" results'
        jobs[f"{size} students"] = job("sh", "-c", script, sys.executable, str(size))
    times = medians("Marking a class", min(rounds, 3), jobs)
    print_against_target("300 / 30", times["300 students"] / times["30 students"], most=11)


def repository(worker: Worker, rounds: int) -> None:
    for name in "judge", "problems", "testdata":
        shutil.copytree(CHECKOUT / name, Path("copy", name))
    shutil.copy(CHECKOUT / "Makefile", "copy")
    warm = job("make", "judge", f"PYTHON={sys.executable}", folder=Path("copy"))

    def cold() -> None:
        shutil.rmtree("copy/.build", ignore_errors=True)
        warm()

    medians("make judge", rounds, {"cold": cold, "warm": warm})


ROWS = {
    row.__name__: row
    for row in (
        tiny,
        large,
        fractions,
        edit,
        stress,
        exchanges,
        changed,
        thousand,
        recipe,
        full_memo,
        marking,
        repository,
    )
}


def _judge_command(*arguments: str) -> Command:
    return sys.executable, "-m", "judge", "run", *arguments, "--jobs", WORKERS


def _build(worker: Worker, source: str | Path) -> str:
    return build(worker, Path(source), contest_profile(Settings())).command[0]


def _oj_job(binary: str, problem: str, *flags: str) -> dict[str, Job]:
    if find_spec("onlinejudge_command") is None:
        return {}
    return {
        "oj": job(
            sys.executable, "-c", OJ, "test", "-c", binary, "-d", f"testdata/{problem}", *flags
        )
    }


def _print_memory(
    worker: Worker, what: str, command: Command, folder: Path = HERE, most_mib: int = 64
) -> None:
    limits = Limits(cpu_s=600, wall_s=600, memory_mib=None, output_mib=512)
    with chdir(folder):
        run = worker.run(Program(CHECKOUT, command, limits, USERS_BUILD))
    if run.signal or run.exit_status not in (Status.OK, Status.FAULT_FOUND):
        sys.exit(f"{' '.join(command)} did not finish its job")
    print_against_target(f"the judge's MiB on {what}", run.memory_kib / 1024, most=most_mib)
