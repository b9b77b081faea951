"""Timing commands in turns, and setting the medians beside their targets."""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

Job = Callable[[], object]


def job(*command: str | Path, status: int = 0, folder: Path | None = None) -> Job:
    def run() -> None:
        quiet = subprocess.DEVNULL
        done = subprocess.run(command, stdout=quiet, stderr=quiet, cwd=folder)
        if done.returncode != status:
            sys.exit(f"{' '.join(map(str, command[:6]))} exited with {done.returncode}")

    return run


def medians(title: str, rounds: int, jobs: dict[str, Job]) -> dict[str, float]:
    """A figure is a job's time, or the float that it returns. The first round is not counted."""
    seconds: dict[str, list[float]] = {name: [] for name in jobs}
    for _ in range(rounds + 1):
        for name, work in jobs.items():
            started = time.perf_counter()
            own = work()
            seconds[name].append(own if isinstance(own, float) else time.perf_counter() - started)
    found = {name: statistics.median(times[1:]) for name, times in seconds.items()}
    print(f"\n{title}, medians of {rounds} rounds")
    for name, value in found.items():
        print(f"  {name:<34} {value:7.4f} s")
    return found


def target(what: str, value: float, least: float = 0, most: float = float("inf")) -> None:
    bound = f"at least {least:g}" if least else f"at most {most:g}"
    verdict = "met" if least <= value <= most else "MISSED"
    print(f"  {what:<34} {value:7.2f}   {bound}: {verdict}", flush=True)
