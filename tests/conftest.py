import itertools
import os
from typing import NamedTuple

import pytest
from graphs import record_of
from hypothesis import HealthCheck, Phase, settings

import entailgraph
from entailgraph.cli import main
from entailgraph.graph.stores import open_store

MOST_WORKERS = 4

pytest_plugins = ["linking_once", "neo4j_fixtures"]

# No Java process of the tests lives long enough to repay its optimising compiler.
os.environ.setdefault("JDK_JAVA_OPTIONS", "-XX:TieredStopAtLevel=1")

settings.register_profile(
    "seeded",
    phases=[Phase.explicit, Phase.generate],
    derandomize=True,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers(config):
    """Each worker starts a Neo4j and a parser of its own, which pays only for the whole suite."""
    return min(os.cpu_count(), MOST_WORKERS) if config.args_source == config.ArgsSource.TESTPATHS else 0


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def _own_environment(monkeypatch):
    for name in ("ENTAIL_STORE", "ENTAIL_DEBUG", "ENTAIL_MIRROR"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def entail(capsys):
    """Runs the command line in this process."""

    def run(*arguments):
        capsys.readouterr()
        with pytest.raises(SystemExit) as exit:
            main([str(argument) for argument in arguments])
        return Outcome(exit.value.code, *capsys.readouterr())

    return run


@pytest.fixture(params=["embedded", "neo4j"])
def address(request, tmp_path):
    """Of an empty store of each kind."""
    return str(tmp_path / "store") if request.param == "embedded" else request.getfixturevalue("neo4j_address")


@pytest.fixture
def graph_of(tmp_path):
    """Writes rules to a store, by default a new embedded one, and opens it."""
    numbers, opened = itertools.count(), []

    def write(rules, address=None, **kinds):
        folder = tmp_path / f"graph-{next(numbers)}"
        opened.append(entailgraph.KnowledgeBase(open_store(address or folder / "store")))
        opened[-1].store.write(record_of(folder, rules, **kinds))
        return opened[-1]

    yield write
    for kb in opened:
        kb.close()
