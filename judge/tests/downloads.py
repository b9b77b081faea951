"""Zips of cases, and a problem as Competitive Companion sends it."""

import json
import stat
import zipfile

PAIR = {"1.in": "4 5", "1.out": "9"}

COMPANION_TASK = {
    "name": "A. Sum",
    "url": "https://judge.example/sum?a=1&b=2",
    "timeLimit": 1500,
    "memoryLimit": 64,
    "interactive": False,
    "input": {"type": "stdin"},
    "output": {"type": "stdout"},
    "tests": [{"input": "1 2\r\n", "output": "3"}, {"input": "2 2\n", "output": "4\n"}],
}


def zipped(space, files, links=None):
    with zipfile.ZipFile(space.root / "tests.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
        for name, target in (links or {}).items():
            link = zipfile.ZipInfo(name)
            link.external_attr = (stat.S_IFLNK | 0o777) << 16
            archive.writestr(link, target)
    return "tests.zip"


def expect_archive_refused(space, source, *complaints, **options):
    before = space.files()
    space.judge("add", "sum", "lot", "--from", source, **options).expect(2, *complaints)
    assert space.files() == before
    assert not list(space.scratch.iterdir())


def new_from_companion(space, **changes):
    return space.judge("new", "sum", "--from", "-", stdin=json.dumps(COMPANION_TASK | changes))
