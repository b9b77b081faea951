"""Measures interleaved runs, and prints their medians with the targets."""

import argparse
import os
import platform
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

from judge.benchmark.workloads import add_flood, add_sums
from judge.commands.options import number
from judge.execute.build import build, contest_profile
from judge.execute.pool import Pool, core_count
from judge.model import Limits, Program, Settings

CHECKOUT = Path(__file__).resolve().parents[2]
WORKERS = "2"

# oj has no switch for its update check, which would wait on the network.
OJ = (
    "import onlinejudge_command.update_checking as updates; updates.run = lambda: True;"
    "from onlinejudge_command.main import main; main()"
)

Job = Callable[[], object]


def job(*command: str | Path, status: int = 0, folder: Path | None = None) -> Job:
    def run() -> None:
        quiet = subprocess.DEVNULL
        done = subprocess.run(command, stdout=quiet, stderr=quiet, cwd=folder)
        if done.returncode != status:
            sys.exit(f"{' '.join(map(str, command[:6]))} exited with {done.returncode}")

    return run


def judge(problem: str) -> tuple[str, ...]:
    return sys.executable, "-m", "judge", "run", problem, "--jobs", WORKERS


def oj(binary: Path, problem: str, *flags: str) -> dict[str, Job]:
    if find_spec("onlinejudge_command") is None:
        return {}
    cases = f"testdata/{problem}"
    return {"oj": job(sys.executable, "-c", OJ, "test", "-c", binary, "-d", cases, *flags)}


def medians(title: str, rounds: int, jobs: dict[str, Job]) -> dict[str, float]:
    """The first round fills the caches, and is not counted."""
    seconds: dict[str, list[float]] = {name: [] for name in jobs}
    for _ in range(rounds + 1):
        for name, work in jobs.items():
            started = time.perf_counter()
            work()
            seconds[name].append(time.perf_counter() - started)
    found = {name: statistics.median(times[1:]) for name, times in seconds.items()}
    print(f"\n{title}, medians of {rounds} rounds")
    for name, value in found.items():
        print(f"  {name:<34} {value:6.3f} s")
    return found


def target(what: str, value: float, least: float = 0, most: float = float("inf")) -> None:
    bound = f"at least {least:g}" if least else f"at most {most:g}"
    verdict = "met" if least <= value <= most else "MISSED"
    print(f"  {what:<34} {value:6.2f}   {bound}: {verdict}", flush=True)


def tiny_cases(rounds: int, floor: Path, binary: Path) -> None:
    inputs = sorted(Path("testdata/sum-1000").glob("*.in"))
    jobs = {
        "judge": job(*judge("sum-1000")),
        "floor": job(floor, WORKERS, binary, *inputs),
        "judge on 10,000": job(*judge("sum-10000")),
    }
    times = medians("1,000 tiny cases", rounds, jobs | oj(binary, "sum-1000", "-j", WORKERS))
    target("judge / floor", times["judge"] / times["floor"], most=1.4)
    target("10,000 cases / 1,000", times["judge on 10,000"] / times["judge"], most=11)
    if "oj" in times:
        target("oj / judge", times["oj"] / times["judge"], least=4)

    times = medians(
        "One tiny case", 2 * rounds + 1, {"judge": job(*judge("sum-1"))} | oj(binary, "sum-1")
    )
    if "oj" in times:
        target("oj / judge", times["oj"] / times["judge"], least=3)


def large_output(rounds: int, binary: Path, pool: Pool) -> None:
    script = 'rm -f out; "$0" <testdata/flood/1.in >out && cmp out testdata/flood/1.out'
    jobs = {
        "judge": job(*judge("flood")),
        "run and cmp": job("sh", "-c", script, binary),
        "judge, last line wrong": job(*judge("flood-wrong"), status=1),
        "judge, a space ends each line": job(*judge("flood-spaced")),
    }
    times = medians("50 MB of output", 2 * rounds + 1, jobs | oj(binary, "flood"))
    target("judge / (run and cmp)", times["judge"] / times["run and cmp"], most=2)
    limits = Limits(cpu_s=60, wall_s=60, memory_mib=None, output_mib=512)
    for problem in "flood", "flood-wrong", "flood-spaced":
        run = pool.worker.run(Program(CHECKOUT, judge(problem), limits), folder=Path.cwd())
        target(f"the judge's MiB on {problem}", run.memory_kib / 1024, most=64)


def this_repository(rounds: int, copy: Path) -> None:
    for name in "judge", "problems", "testdata":
        shutil.copytree(CHECKOUT / name, copy / name)
    shutil.copy(CHECKOUT / "Makefile", copy)
    warm = job("make", "judge", f"PYTHON={sys.executable}", folder=copy)

    def cold() -> None:
        shutil.rmtree(copy / ".build", ignore_errors=True)
        warm()

    medians("make judge", rounds, {"cold": cold, "warm": warm})


def main() -> None:
    parser = argparse.ArgumentParser("make bench")
    parser.add_argument("--rounds", type=number(int, 1, 99), default=21, help="default: 21")
    rounds = parser.parse_args().rounds
    for variable in "PYTHONDONTWRITEBYTECODE", "MAKEFLAGS":
        os.environ.pop(variable, None)
    os.environ["PYTHONPATH"] = str(CHECKOUT)
    python = platform.python_version()
    print(f"{platform.system()}, {core_count()} cores, Python {python}")
    if find_spec("onlinejudge_command") is None:
        print("online-judge-tools is not installed for this Python, so `oj test` is left out")

    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        os.chdir(root)
        for count in 1, 1000, 10_000:
            add_sums(root, count)
        add_flood(root, "flood")
        add_flood(root, "flood-wrong", last_line=b"100009998\n")
        add_flood(root, "flood-spaced", end=b" \n")
        with Pool(root, lambda *_: None) as pool:

            def binary(source: Path) -> Path:
                return Path(build(pool.worker, source, contest_profile(Settings())).command[0])

            floor = binary(Path(__file__).with_name("floor.cpp"))
            tiny_cases(rounds, floor, binary(Path("problems/sum-1000/solution.cpp")))
            large_output(rounds, binary(Path("problems/flood/solution.cpp")), pool)
        this_repository(rounds, root / "copy")
        os.chdir(CHECKOUT)


if __name__ == "__main__":
    main()
