"""Timing commands in turns, and setting the medians beside their targets."""

import re
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

Job = Callable[[], object]


def job(*command: str | Path, status: int = 0, folder: Path | None = None) -> Job:
    """Make a job of a command, which must exit with this status."""

    def run() -> None:
        quiet = subprocess.DEVNULL
        done = subprocess.run(command, stdout=quiet, stderr=quiet, cwd=folder)
        if done.returncode != status:
            sys.exit(f"{' '.join(map(str, command[:6]))} exited with {done.returncode}")

    return run


def compare(title: str, rounds: int, jobs: dict[str, Job], *targets: str) -> None:
    """Run the jobs in turns, and print their medians. The first round is not counted.

    A job's figure is its time, or else the float that it returns. A target reads "a / b <= 2".
    """
    seconds: dict[str, list[float]] = {name: [] for name in jobs}
    for _ in range(rounds + 1):
        for name, work in jobs.items():
            started = time.perf_counter()
            own_figure = work()
            elapsed = time.perf_counter() - started
            seconds[name].append(own_figure if isinstance(own_figure, float) else elapsed)
    medians = {name: statistics.median(times[1:]) for name, times in seconds.items()}
    print(f"\n{title}, medians of {rounds} rounds")
    for name, value in medians.items():
        print(f"  {name:<40} {value:7.4f} s")
    for target in targets:
        above, below, relation, bound = re.findall("(.+) / (.+) ([<>]=) (.+)", target)[0]
        if above != "oj" or "oj" in jobs:
            ratio = medians[above] / medians[below]
            print_figure(f"{above} / {below}", ratio, relation, float(bound))


def print_figure(what: str, value: float, relation: str, bound: float) -> None:
    is_met = value <= bound if relation == "<=" else value >= bound
    print(f"  {what:<40} {value:7.2f}   {relation} {bound:g}: {'met' if is_met else 'MISSED'}")
