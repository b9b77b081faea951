import pytest

pytest.register_assert_rewrite("judge.tests.workspace")

from judge.tests.parallel import pytest_runtestloop  # noqa: E402, F401
from judge.tests.workspace import Workspace  # noqa: E402


@pytest.fixture(scope="session")
def new_workspace(tmp_path_factory):
    cache = tmp_path_factory.mktemp("cache")
    return lambda: Workspace(tmp_path_factory.mktemp("workspace"), cache)


@pytest.fixture
def space(new_workspace):
    return new_workspace()
