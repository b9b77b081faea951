"""The fixtures that every test may use."""

import random

import pytest

pytest.register_assert_rewrite(
    "judge.tests.downloads",
    "judge.tests.exports",
    "judge.tests.fuzzing",
    "judge.tests.icpc_packages",
    "judge.tests.limits",
    "judge.tests.machine",
    "judge.tests.subtasks",
    "judge.tests.sources",
    "judge.tests.steps",
    "judge.tests.workspace",
)

from judge.tests.parallel import pytest_runtestloop  # noqa: E402, F401
from judge.tests.workspace import Workspace  # noqa: E402


@pytest.fixture(scope="session")
def new_workspace(tmp_path_factory):
    cache = tmp_path_factory.mktemp("cache")
    return lambda: Workspace(tmp_path_factory.mktemp("workspace"), cache)


@pytest.fixture
def space(new_workspace):
    return new_workspace()


@pytest.fixture
def chance():
    return random.Random(2000)
