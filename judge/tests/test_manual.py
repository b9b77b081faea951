"""The README and the guides, followed as a reader would follow them."""

import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
from http.client import HTTPConnection

import pytest

from judge.cli import COMMANDS
from judge.core.model import Flags, Group, Settings
from judge.tests.workspace import CHECKOUT, HANG_S, patch

DOCS = CHECKOUT / "judge/docs"
GUIDES = [
    CHECKOUT / "README.md",
    *(DOCS / f"{n}.md" for n in ("solving", "sets", "setting", "marking")),
]
SHORTER_WAIT = patch("judge.core.build.profile", "HELPER_LIMITS", "old._replace(cpu_s=2)")
CLICKED = {
    "name": "A. Sum",
    "group": "Codeforces - Round 9",
    "tests": [{"input": "2000000000 2000000000\n", "output": "4000000000\n"}],
}


@pytest.fixture
def checkout(space):
    for folder in "problems", "testdata":
        shutil.copytree(CHECKOUT / folder, space.root / folder)
    shutil.copy(CHECKOUT / "Makefile", space.root)
    start = space.write("../start.py", f"{SHORTER_WAIT}import judge.__main__")
    redirected = f'[ "$2" = judge ] && shift 2 && set -- {start} "$@"'
    space.script("../bin/python3", f'{redirected}\nexec {sys.executable} "$@"')
    space.environment["PATH"] = f"{space.root.parent}/bin:{space.environment['PATH']}"
    return space


def click_extension(port):
    connection = HTTPConnection("127.0.0.1", port, timeout=HANG_S)
    connection.request("POST", "/", json.dumps(CLICKED))
    connection.getresponse().close()


def type_command(space, command):
    """Return what the terminal shows. The listener gets a free port, and the watcher a Ctrl-C."""
    if "--listen" in command:
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        command += f" --port {port}"
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    place = {"cwd": space.root, "env": space.environment, "start_new_session": True}
    shown = ""
    with subprocess.Popen(command, shell=True, encoding="utf-8", **streams, **place) as process:
        for line in process.stdout:
            shown += line
            if line.startswith("Listening"):
                click_extension(port)
            elif line.startswith("Watching"):
                os.killpg(process.pid, signal.SIGTERM)
                break
    return shown


def as_pattern(shown):
    """Measurements differ from run to run, and `...` stands for anything."""
    pattern = ".*".join(map(re.escape, shown.split("...")))
    return re.sub(r"(\\ )+[\d\\.]+(?=\\ (ms|MiB)\\ of)", r" +[\\d.]+", pattern)


@pytest.mark.parametrize("page", GUIDES, ids=lambda page: page.name)
def test_commands_do_what_the_page_shows(checkout, page):
    text = page.read_text("utf-8")
    blocks = re.findall(r"(?s)(.*?)\n```(\w+)\n(.*?)```", text)
    assert len(blocks) == text.count("```") // 2 > 0
    for before, kind, body in blocks:
        if kind == "console":
            for step in re.split(r"(?m)^\$ ", body)[1:]:
                command, shown = re.match(r"(?s)(for .*?done|.*?)\n(.*)", step).groups()
                said = type_command(checkout, command)
                assert re.fullmatch(as_pattern(shown), said, re.DOTALL), f"{command}\n{said}"
        elif kind != "yaml":  # which is for GitHub
            how, name = re.search(r"(as|to)\s`([^`]+)`:\s*$", before).groups()
            checkout.write(name, (checkout.read(name) if how == "to" else b"") + body.encode())


def test_every_link_leads_somewhere():
    for page in CHECKOUT / "README.md", *DOCS.iterdir():
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            headings = re.findall("(?m)^#+ (.*)", (page.parent / (file or page)).read_text("utf-8"))
            anchors = [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]
            assert not anchor or anchor in anchors, (page, file, anchor)


def test_reference_has_every_setting_and_every_flag(space):
    table = (DOCS / "settings.md").read_text("utf-8")
    keys = re.findall(r"`\[*(\w+)\]*`", "".join(re.findall(r"(?m)^\|[^|]*", table)))
    assert set(keys) == {"group", *Settings._fields, *Group._fields, *Flags._fields} - {"groups"}
    sections = dict(
        re.findall(r"(?sm)^## (\w+)\n(.*?)(?=^## |\Z)", (DOCS / "commands.md").read_text("utf-8"))
    )
    assert sections.keys() == COMMANDS.keys()
    for command, section in sections.items():
        usage = space.judge(command, "--help").expect(0, f"usage: judge {command}").out
        for flag in set(re.findall(r"--[a-z-]+", usage)) - {"--help"}:
            assert flag in section, (command, flag)
