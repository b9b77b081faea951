"""The fixtures that every test may use."""

import random
import shutil

import pytest

pytest.register_assert_rewrite(
    "judge.tests.classes",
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
    bare_cache, cache = tmp_path_factory.mktemp("bare"), tmp_path_factory.mktemp("cache")
    first = Workspace(tmp_path_factory.mktemp("workspace"), bare_cache)
    first.problem(cases={}).judge().expect(2, "no cases")  # which builds the launcher
    shutil.copytree(bare_cache, cache, dirs_exist_ok=True)
    return lambda: Workspace(tmp_path_factory.mktemp("workspace"), cache, bare_cache)


@pytest.fixture
def space(new_workspace):
    return new_workspace()


@pytest.fixture
def chance():
    return random.Random(2000)
