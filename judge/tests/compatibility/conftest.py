import shutil
import sys
from pathlib import Path

import pytest

from judge.tests.workspace import CHECKOUT

collect_ignore_glob = ["release-*"]


@pytest.fixture(scope="session")
def fill():
    """Makes a workspace hold a stored set, such as "release-1.0", and nothing else."""

    def filled(space, release):
        for path in space.root.iterdir():
            if path.is_file():
                path.unlink()
            elif path.name != ".build":
                shutil.rmtree(path)
        shutil.copytree(Path(__file__).with_name(release), space.root, dirs_exist_ok=True)
        return space

    return filled


@pytest.fixture
def make_command(space):
    shutil.copy(CHECKOUT / "Makefile", space.root)
    return "make", f"PYTHON={sys.executable}"


@pytest.fixture
def make(space, make_command):
    return lambda *arguments, **options: space.execute(*make_command, *arguments, **options)
