import json
import subprocess
import sys
import time
from contextlib import contextmanager

import psutil
import pytest
from wiki_files import evidence, multistream, page, titles, villages, wiki

from entailgraph.graph.errors import InputError
from entailgraph.graph.progress import Progress
from entailgraph.loaders.pipeline import load


class Recorded(Progress):
    def __init__(self):
        self.notes, self.steps, self.total = [], [], None

    @contextmanager
    def task(self, description, total=None, unit=""):
        self.total = total
        yield self.steps.append

    def note(self, message):
        self.notes.append(message)


@pytest.fixture(scope="module")
def dump(tmp_path_factory):
    path = tmp_path_factory.mktemp("dump") / "villages.xml.bz2"
    path.write_bytes(multistream([*villages(60, padding=50_000), page("Talk:A", "a", namespace=1)], per_stream=3))
    return path


@pytest.fixture(scope="module")
def expected(dump, tmp_path_factory):
    return load([dump], tmp_path_factory.mktemp("expected"), workers=1)


def test_a_killed_build_leaves_no_workers_and_resumes_to_the_same_evidence(dump, expected, tmp_path):
    # The script has no __main__ guard, and stops itself at the first finished shard to be killed there.
    (tmp_path / "script.py").write_text(
        "import contextlib, multiprocessing, pathlib, sys\n"
        "from entailgraph.graph.progress import Progress\n"
        "from entailgraph.loaders.pipeline import load\n"
        "multiprocessing.set_start_method('spawn')\n"
        "class Pause(Progress):\n"
        "    def task(self, *_): return contextlib.nullcontext(lambda done: input('paused\\n'))\n"
        "load([sys.argv[1]], pathlib.Path(sys.argv[2]), workers=2, progress=Pause())\n"
    )
    command = [sys.executable, tmp_path / "script.py", dump, tmp_path / "evidence"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as build:
        assert build.stdout.readline() == "paused\n"
        workers = psutil.Process(build.pid).children()
        build.kill()
    assert len(workers) >= 2
    wait_for(lambda: not any(map(is_alive, workers)))

    progress = Recorded()
    resumed = load([dump], tmp_path / "evidence", workers=1, progress=progress)
    assert progress.notes[0].startswith("Resumed")
    assert evidence(resumed) == evidence(expected)
    assert resumed.skipped == {"pages outside the main namespace": 1}
    assert sum(progress.steps) == progress.total == dump.stat().st_size


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def wait_for(condition):
    for _ in range(6000):
        if condition():
            return
        time.sleep(0.01)
    pytest.fail("it never happened")


def test_two_workers_give_the_same_evidence_as_one(dump, expected, tmp_path):
    assert len(titles(expected)) == 60
    assert evidence(load([dump], tmp_path, workers=2)) == evidence(expected)


def test_a_cluster_that_loses_a_worker_gives_the_same_evidence(dump, expected, tmp_path):
    import distributed

    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "local_directory": str(tmp_path / "dask")}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster:
        victim = psutil.Process(cluster.workers[0].pid)

        class KillOne(Progress):
            @contextmanager
            def task(self, *_):
                yield lambda done: is_alive(victim) and victim.kill()

        loaded = load(
            [dump.as_uri()],
            tmp_path / "evidence",
            scheduler=cluster.scheduler_address,
            scratch=(tmp_path / "shared").as_uri(),
            progress=KillOne(),
        )
    assert not is_alive(victim)
    assert evidence(loaded) == evidence(expected)


def test_finished_shards_are_kept_and_damaged_ones_are_made_again(dump, expected, tmp_path):
    kept, *_, damaged = load([dump], tmp_path, workers=1).files
    written = kept.stat().st_mtime_ns
    damaged.write_bytes(damaged.read_bytes()[:100])
    assert evidence(load([dump], tmp_path, workers=1)) == evidence(expected)
    assert kept.stat().st_mtime_ns == written


def test_a_changed_source_is_read_again(tmp_path):
    for title in ("Cusco", "Lima"):
        (tmp_path / "wiki.xml").write_text(wiki(page(title, "It is a city.")))
        assert titles(load([tmp_path / "wiki.xml"], tmp_path / "evidence")) == [title]


def test_a_wiki_in_another_language_gets_one_note_and_the_structural_methods(tmp_path):
    pages = page("Bern", "'''Bern''' ist eine [[Stadt|Großstadt]]."), page("Berne", "#REDIRECT [[Bern]]")
    (tmp_path / "de.xml").write_text(wiki(*pages, language="de"), encoding="utf-8")
    progress = Recorded()
    loaded = load([tmp_path / "de.xml"], tmp_path / "evidence", progress=progress)
    assert {row["method"] for row in evidence(loaded, "rules")} == {"redirect"}
    assert titles(loaded) and evidence(loaded, "links")
    assert len(progress.notes) == 1
    assert "de.xml is not in English (de)" in progress.notes[0]


def test_a_glossary_with_its_own_headers(tmp_path):
    (tmp_path / "terms.csv").write_text(
        'Name;Description;Aliases\nTarn;A tarn is a lake.;"corrie loch; lochan"\n;Stray.;\n'
    )
    loaded = load([tmp_path / "terms.csv"], tmp_path / "evidence", columns={"title": "Name", "text": "Description"})
    rules = {(row["lhs"], row["rhs"]) for row in evidence(loaded, "rules")}
    assert {("Tarn", "lake"), ("corrie loch", "Tarn"), ("lochan", "Tarn")} <= rules
    assert loaded.skipped == {"rows without a title": 1}


def test_a_glossary_of_whole_articles_is_read_for_their_first_paragraph(tmp_path):
    row = {"id": 1, "title": "Tarn", "text": "Tarn\n\nA tarn is a\nmountain lake.\nIt is cold."}
    (tmp_path / "wiki_00").write_text(json.dumps(row))
    loaded = load([tmp_path / "wiki_00"], tmp_path / "evidence")
    assert [row["definition"] for row in evidence(loaded, "pages")] == ["A tarn is a mountain lake."]


def test_sources_have_names_of_their_own_and_a_copy_is_read_once(tmp_path):
    paths = [tmp_path / folder / "rules.csv" for folder in "abc"]
    for path, rule in zip(paths, ["a,b", "c,d", "a,b"], strict=True):
        path.parent.mkdir()
        path.write_text(f"lhs,rhs\n{rule}\n")
    loaded = load(paths, tmp_path / "evidence")
    assert [(row["lhs"], row["source"]) for row in evidence(loaded)] == [("a", "rules.csv"), ("c", "rules.csv (2)")]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("missing.xml", None, "does not exist"),
        ("empty.xml", "", "is empty"),
        ("sheet.txt", "Wort\tSinn\na\tb\n", "--columns"),
        ("terms.jsonl", '{"Wort": "Tarn", "Sinn": "A tarn is a lake."}', "--columns"),
        ("terms.csv", "Wort,Sinn\na,b\n", "--columns"),
    ],
)
def test_every_source_is_checked_before_any_is_read(dump, tmp_path, name, content, message):
    if content is not None:
        (tmp_path / name).write_text(content)
    with pytest.raises(InputError, match=f"{name} .*{message}"):
        load([dump, tmp_path / name], tmp_path / "evidence")
    assert not (tmp_path / "evidence").exists()
