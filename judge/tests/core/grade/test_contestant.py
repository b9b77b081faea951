"""Sharing cases among the workers changes no verdict."""

import os
import shutil
import subprocess

import pytest

from judge.tests.workspace import JUDGE, SPIN, adder, program


def test_fail_fast_stops_at_the_first_failure_in_order(space):
    cases = {str(n): (f"{n} 0", str(n)) for n in range(1, 30)}
    space.problem(adder("a + (a > 3)"), cases=cases)
    assert list(space.report("--fail-fast").expect(1).verdicts) == ["1", "2", "3", "4"]
    space.judge("--fail-fast").expect(1, "25 more not run")


def test_cases_that_are_run_at_one_go_keep_their_own_verdicts(space):
    faults = f"""if (a == 70) abort();
        if (a == 71) ++b;
        if (a == 100) {{ {SPIN} }}
        if (a == 130) return fclose(fopen("sum.out", "w"));
        fprintf(stderr, "case %lld", a);"""
    line_ends = ["\r\n" if n % 50 == 3 else "\n" for n in range(300)]
    cases = {str(n): (f"{n} 1{end}", f"{n + 1}\n") for n, end in enumerate(line_ends)}
    space.problem(adder(before=faults), cases=cases, time_limit=0.05)
    (space.root / "testdata/sum/201.in").unlink()
    os.mkfifo(space.root / "testdata/sum/201.in")
    report = space.report("--jobs", "1").expect(2)
    failed = {name: verdict for name, verdict in report.verdicts.items() if verdict != "AC"}
    assert failed == {"70": "RE", "71": "WA", "100": "TLE", "130": "WA", "201": "JE"}
    assert list(report.cases) == list(cases)
    assert "case 71" in report.cases["71"]["message"]
    assert "sum.out" in report.cases["130"]["message"]
    assert len(space.report("--jobs", "1", "--fail-fast").cases) == 71


def can_mount():
    probe = ("unshare", "-rm", "mount", "-t", "tmpfs", "tmpfs", "/tmp")
    return shutil.which("unshare") and not subprocess.run(probe, capture_output=True).returncode


@pytest.mark.skipif("not can_mount()", reason="needs leave to mount a small file system")
def test_full_scratch_disk_is_the_machines_fault_in_every_job(space):
    # Each job fills the disk, and frees it for the others as it starts its next case.
    lines = 'for (int i = 0; i < 150000; ++i) puts("3");'
    cases = {str(number): ("", "3\n" * 150_000) for number in range(40)}
    space.problem(program(lines), cases=cases).judge("--case", "0").expect(0)
    mount = 'mount -t tmpfs -o size=256k tmpfs "$TMPDIR" && exec "$@"'
    run = (*JUDGE, "--jobs", "4", "--json", "-")
    report = space.execute("unshare", "-rm", "sh", "-c", mount, "-", *run)
    assert set(report.expect(2, "TMPDIR", '"cases"').verdicts.values()) == {"JE"}
