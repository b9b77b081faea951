"""Timing commands in turns, and setting the medians beside their targets."""

import math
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


def medians(title: str, rounds: int, jobs: dict[str, Job]) -> dict[str, float]:
    """Run the jobs in turns, and print each one's median. The first round is not counted.

    A figure is a job's time, or else the float that it returns.
    """
    seconds: dict[str, list[float]] = {name: [] for name in jobs}
    for _ in range(rounds + 1):
        for name, work in jobs.items():
            started = time.perf_counter()
            own_figure = work()
            elapsed = time.perf_counter() - started
            seconds[name].append(own_figure if isinstance(own_figure, float) else elapsed)
    found = {name: statistics.median(times[1:]) for name, times in seconds.items()}
    print(f"\n{title}, medians of {rounds} rounds")
    for name, value in found.items():
        print(f"  {name:<34} {value:7.4f} s")
    return found


def print_against_target(what: str, value: float, least: float = 0, most: float = math.inf) -> None:
    """Print a figure beside its target, which is one of the two bounds."""
    bound = f"at least {least:g}" if least else f"at most {most:g}"
    verdict = "met" if least <= value <= most else "MISSED"
    print(f"  {what:<34} {value:7.2f}   {bound}: {verdict}", flush=True)
