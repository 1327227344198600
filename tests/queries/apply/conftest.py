import pytest
from small_world import write_world


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    with write_world(tmp_path_factory.mktemp("world")) as kb:
        yield kb


@pytest.fixture
def run(entail, world, tmp_path, monkeypatch):
    """Runs a command on the small world, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: entail(*arguments, "--store", world.store.address)
