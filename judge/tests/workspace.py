"""A set of problems in a temporary folder, and the real command line to judge it with."""

import ctypes
import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).resolve().parents[2]
JUDGE = (sys.executable, "-m", "judge")
HANG_S = 120  # only ends a test that would never end

needs_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")

ASK_FOR_LANDLOCK = 444, None, 0, 1  # landlock_create_ruleset, with the flag for its version
HAS_LANDLOCK = sys.platform == "linux" and ctypes.CDLL(None).syscall(*ASK_FOR_LANDLOCK) > 0
needs_landlock = pytest.mark.skipif(not HAS_LANDLOCK, reason="this kernel has no Landlock")

# The C headers compile ten times as fast as <iostream>.
HEADERS = "".join(
    f"#include <{name}.h>\n" for name in ("assert", "signal", "stdio", "stdlib", "string", "unistd")
)


def program(body, above=""):
    return f"{HEADERS}{above}\nint main() {{\n{body}\n}}\n"


def adder(result="a + b", before="", after="", above=""):
    """A program that reads a and b, and prints the result."""
    read = 'long long a, b;\nif (scanf("%lld %lld", &a, &b) != 2) return 9;'
    write = f'printf("%lld\\n", (long long)({result}));'
    return program("\n".join([read, before, write, after]), above)


SUM = adder()
WRONG = adder("a - b")
CAT = program("for (int c; (c = getchar()) != EOF;) putchar(c);")
SPIN = "for (volatile int spin = 0;;) spin = spin ^ 1;"

REFERENCE = """import sys
words = sys.stdin.read().split()
if len(words) != 2 or not all(word.isdigit() for word in words):
    sys.exit("expected two whole numbers")
print(sum(map(int, words)))
"""
GENERATOR = """import random, sys
chance = random.Random(int(sys.argv[1]))
print(chance.randrange(1000), chance.randrange(1000))
"""


def patch(module, name, value):
    """Return a prelude that sets a module's name to the expression `value`.

    In the expression, `old` is what the name held. If the module or the name does not exist, the
    prelude ends in a traceback, which fails the test whatever status it expects.
    """
    return (
        "import importlib\n"
        f"patched = importlib.import_module({module!r})\n"
        f"patched.{name} = (lambda old: {value})(patched.{name})\n"
    )


def judge_command(prelude):
    """`prelude` is Python that runs first in the judge's process, usually from `patch`."""
    return (sys.executable, "-c", f"{prelude}\nimport judge.__main__") if prelude else JUDGE


def wait_for(condition):
    deadline = time.monotonic() + HANG_S / 4
    while not (found := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)
    return found


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


class Finished:
    def __init__(self, process):
        self.status = process.returncode
        self.out, self.err = process.stdout.decode(), process.stderr.decode()
        self.text = self.out + self.err
        assert "Traceback (most recent call last)" not in self.err, self.err

    def __repr__(self):
        return f"status {self.status}\n{self.text}"

    def expect(self, status, *phrases):
        assert self.status == status, self
        for phrase in phrases:
            assert phrase in self.text, self
        return self

    @property
    def problems(self):
        return {problem["name"]: problem for problem in json.loads(self.out)["problems"]}

    @property
    def cases(self):
        [problem] = self.problems.values()
        return {case["name"]: case for case in problem["cases"]}

    @property
    def verdicts(self):
        return {name: case["verdict"] for name, case in self.cases.items()}

    @property
    def case(self):
        [case] = self.cases.values()
        return case


class Workspace:
    def __init__(self, folder, cache, bare_cache=None):
        self.bare_cache = bare_cache
        self.root, self.scratch = folder / "set", folder / "scratch"
        self.root.mkdir()
        self.scratch.mkdir()
        (self.root / ".build").symlink_to(cache)  # so the launcher is compiled once
        unwanted = (
            "CXX",
            "CXXFLAGS",
            "JUDGE_UNCONFINED",
            "NO_COLOR",
            "PYTHONDONTWRITEBYTECODE",
            "MAKEFLAGS",
            "MAKELEVEL",
        )
        self.environment = {key: os.environ[key] for key in os.environ.keys() - unwanted} | {
            "PYTHONPATH": str(CHECKOUT),
            "PYTHONIOENCODING": "utf-8",
            "TMPDIR": str(self.scratch),
            "TERM": "xterm",
        }
        if not HAS_LANDLOCK:
            self.unconfined()

    def forget_all(self):
        """Give it a memo of its own, which holds only the launcher."""
        cache = self.root / ".build"
        cache.unlink() if cache.is_symlink() else shutil.rmtree(cache)
        shutil.copytree(self.bare_cache, cache)
        return self

    def unconfined(self):
        """For a test whose programs tell it what they do through files, or start processes."""
        self.environment["JUDGE_UNCONFINED"] = "1"
        return self

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def read(self, name):
        return (self.root / name).read_bytes()

    def files(self):
        """Every file and folder of the set, with its content."""
        paths = (path for path in self.root.rglob("*") if ".build" not in path.parts)
        return {str(p.relative_to(self.root)): p.is_file() and p.read_bytes() for p in paths}

    def problem(self, source=SUM, name="sum", cases=None, **settings):
        self.write(f"problems/{name}/solution.cpp", source)
        toml = "".join(f"{key} = {json.dumps(value)}\n" for key, value in settings.items())
        self.write(f"problems/{name}/problem.toml", toml)
        for case, pair in ({"sample/1": ("1 2\n", "3\n")} if cases is None else cases).items():
            self.case(case, *pair, problem=name)
        return self

    def case(self, name, given, answer, problem="sum", folder="testdata"):
        self.write(f"{folder}/{problem}/{name}.in", given)
        self.write(f"{folder}/{problem}/{name}.out", answer)
        return self

    def helpers(self, reference=REFERENCE, generator=GENERATOR):
        self.write("testdata/sum/reference.py", reference)
        self.write("testdata/sum/generate.py", generator)
        return self

    def script(self, name, body):
        path = self.write(name, f"#!/bin/sh\n{body}\n")
        path.chmod(0o755)
        return str(path)

    def execute(self, *command, stdin="", folder=".", **variables):
        return Finished(
            subprocess.run(
                command,
                input=stdin if isinstance(stdin, bytes) else stdin.encode(),
                capture_output=True,
                cwd=self.root / folder,
                env=self.environment | variables,
                timeout=HANG_S,
            )
        )

    def judge(self, *arguments, prelude="", **options):
        return self.execute(*judge_command(prelude), *arguments, **options)

    def report(self, *arguments, **options):
        return self.judge("run", "--json", "-", *arguments, **options)

    def start(self, *arguments, prelude="", **options):
        streams = {
            "stdin": subprocess.DEVNULL,
            "stdout": subprocess.PIPE,
            "stderr": subprocess.PIPE,
        }
        command = *judge_command(prelude), *arguments
        return subprocess.Popen(command, cwd=self.root, env=self.environment, **streams | options)
