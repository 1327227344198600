"""The command line, as a user meets it."""

import csv
import io
import json
import subprocess
import sys
from pathlib import Path

import pytest

from entailgraph.commands.terminal import TerminalProgress

ODD_TERMS = ["-ism", "=", "'=1", "NA", "null", "007", "C++", '"Weird Al"', "東京", "a|b", "@home, sweet"]
RULES = [
    ("Ada", "is-a", "coder", 0.9),
    ("coder", "is-a", "person", 0.8),
    ("Cat", "is-a", "person", 0.25),
    ("\x1b[31m[bold]Eve", "is-a", "spy", 0.9),
    ("=cmd()", "is-a", "spy", 0.8),
    *((f"Town {n}", "is-a", "town", 0.9) for n in range(60)),
]


@pytest.fixture
def store(graph_of, monkeypatch):
    monkeypatch.setenv("ENTAIL_STORE", address := graph_of(RULES).store.address)
    return address


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def write_csv(name, *rows):
    with Path(name).open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)
    return name


def rows_of(outcome):
    assert outcome.status == 0, outcome.err
    return list(csv.DictReader(io.StringIO(outcome.out)))


def terms(entail, *question):
    return [row["term"] for row in rows_of(entail(*question, "--format", "csv"))]


def test_the_demo_shows_the_three_uses_and_leaves_nothing(entail, here):
    status, out, _ = entail("demo")
    assert status == 0
    assert "cryptographer ⇒ Cryptography" in out
    assert "⇒ American film director" in out
    assert "relation    rules" in out
    assert not list(here.iterdir())


def test_every_format_gives_the_same_rows(entail, store):
    last = {"term": "person", "confidence": 0.72, "relation": "is-a", "hops": 2, "path": ["Ada", "coder", "person"]}
    status, out, err = entail("entails", "ada", "--format", "json")
    assert (status, json.loads(out)[1], err) == (0, last, '"ada" is taken as "Ada".\n')
    assert json.loads(entail("entails", "Ada", "--format", "jsonl").out.splitlines()[1]) == last
    assert entail("entails", "Ada", "--format", "tsv").out.splitlines()[2] == "person\t0.72\tis-a\t2\tAda|coder|person"
    assert entail("entails", "Ada").out.splitlines()[2] == "person       0.720  is-a         2  Ada ⇒ coder ⇒ person"


def test_only_a_table_is_cut_unasked_and_says_so(entail, store):
    _, out, err = entail("members", "town")
    assert (len(out.splitlines()), err) == (41, "40 of 60 rows; --limit 0 shows all.\n")
    assert len(entail("members", "town", "--limit", 0).out.splitlines()) == 61
    assert len(terms(entail, "members", "town")) == 60
    assert len(terms(entail, "entailed-by", "town", "--limit", 3)) == 3


def test_names_stay_text(entail, store):
    table = entail("members", "spy").out
    assert "\x1b" not in table
    assert "\\x1b[31m[bold]Eve" in table
    assert terms(entail, "members", "spy")[1] == "'=cmd()"


@pytest.mark.parametrize(
    ("question", "status", "said"),
    [
        (["entails", "Cat"], 0, "--min-confidence 0.25"),
        (["entails", "person"], 0, "a lower cut-off would give none"),
        (["members", "person", "--min-confidence", "0.9"], 0, "--min-confidence 0.72"),
        (["why", "Cat", "person"], 1, "--min-confidence 0.25"),
        (["why", "person", "Ada"], 1, "No chain"),
        (["entails", "codr"], 1, 'did you mean "coder"'),
        (["entails", "Ada", "--relation", "isa"], 2, "is-a"),
        (["entails", "Ada", "--store", "nowhere"], 2, "entail build"),
        (["score", "missing.csv"], 2, "missing.csv"),
        (["export", "rules.xyz"], 2, "parquet"),
        (["export", "nowhere/rules.csv"], 2, "folder"),
        (["build", "missing.xml"], 2, "--replace"),
        (["add", "missing.xml"], 2, "missing.xml"),
        (["add", "a.csv", "--columns", "title"], 2, "title=Name"),
    ],
)
def test_no_answer_is_explained_in_one_line(entail, store, here, question, status, said):
    outcome = entail(*question)
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (status, "", 1)
    assert said in outcome.err


def test_score_and_resolve_keep_the_order_of_a_file(entail, store, here):
    pairs = write_csv("pairs.csv", ("RHS", "lhs"), ("person", "ada"), ("person", ""), ("Ada", "NA"), ("coder", "Ada"))
    assert [row["confidence"] for row in rows_of(entail("score", pairs, "--format", "csv"))] == [
        "0.72",
        "0.0",
        "0.0",
        "0.9",
    ]
    Path("names.txt").write_text("coders\nSmith, John\n\nADA\n")
    assert terms(entail, "resolve", "names.txt") == ["coder", "", "Ada"]
    assert terms(entail, "resolve", write_csv("names.csv", ("id", "Name"), (1, "towns"))) == ["town"]


@pytest.mark.parametrize("name", ["rules.csv", "rules.tsv.gz", "rules.jsonl", "rules.parquet"])
def test_build_reads_an_export_back_to_the_same_rules(entail, graph_of, here, name):
    rules = [(term, "part-of", "Whole", 0.75, "manual") for term in ODD_TERMS]
    kb = graph_of([*rules, ("Whole", "is-a", "thing", 0.5), ("NA", "is-a", "thing", 0, "manual")])
    assert entail("export", name, "--store", kb.store.address).status == 0
    assert entail("build", name).status == 0
    kb.export("before.jsonl")
    entail("export", "after.jsonl")
    assert Path("after.jsonl").read_bytes() == Path("before.jsonl").read_bytes()
    assert set(ODD_TERMS) < {json.loads(line)["lhs"] for line in Path("after.jsonl").read_bytes().splitlines()}


def test_only_an_unchanged_earlier_output_is_overwritten_unasked(entail, store, here):
    mine = write_csv("mine.csv", ("lhs", "rhs"), ("a", "b"))
    assert [entail("export", name).status for name in ("out.csv", "out.csv", mine)] == [0, 0, 2]
    assert entail("extract", mine, "-o", mine, "--replace").status == 2
    for *command, name in (("sample", "-o", "sample.csv"), ("export", "out.csv")):
        assert entail(*command, name).status == 0
        Path(name).write_text(edited := Path(name).read_text() + "added,by hand\n")
        assert entail(*command, name).status == 2
        assert Path(name).read_text() == edited
    assert Path(mine).read_text() == "lhs,rhs\na,b\n"
    assert entail("export", mine, "--replace").status == 0


def test_adding_a_source_twice_changes_nothing(entail, here):
    entail("build", write_csv("first.csv", ("lhs", "rhs"), ("Ada", "coder")))
    more = write_csv("more.csv", ("lhs", "rhs"), ("coder", "person"))
    assert entail("add", more).status == 0
    manifest = Path("entail-store/entail-store.json").read_text()
    assert entail("add", more).err == "The store already has more.csv.\n"
    assert Path("entail-store/entail-store.json").read_text() == manifest
    assert terms(entail, "entails", "Ada") == ["coder", "person"]


def test_manual_rules_are_saved_as_corrections(entail, here):
    mined = write_csv(
        "mined.csv", ("lhs", "rhs", "method"), *((name, "planet", "be-complement") for name in ("Mars", "Pluto"))
    )
    entail("build", mined, write_csv("fixes.csv", ("lhs", "rhs", "weight"), ("Pluto", "planet", 0)))
    entail("export", "saved.csv", "--method", "manual")
    assert entail("build", mined, "saved.csv", "--replace").status == 0
    assert terms(entail, "members", "planet") == ["Mars"]


def test_a_judged_sample_is_a_file_of_corrections(entail, store, here):
    sample = rows_of(entail("sample", "--size", 100))
    assert {row["correct"] for row in sample} == {""}
    judged = [{**row, "correct": {"'=cmd()": "no", "Cat": "yes"}.get(row["lhs"], "")} for row in sample]
    assert entail("add", write_csv("judged.csv", sample[0], *map(dict.values, judged))).status == 0
    assert len(terms(entail, "members", "spy")) == 1
    assert terms(entail, "members", "person")[0] == "Cat"


def test_questions_import_nothing_heavy(store, here):
    pairs = write_csv("pairs.csv", ("lhs", "rhs"), ("Ada", "person"))
    questions = [["entails", "Ada"], ["entailed-by", "person"], ["why", "Ada", "person"], ["members", "town"]]
    questions += [["score", pairs], ["resolve", pairs], ["types"], ["entails", "codr"], ["stats"]]
    program = f"""
import contextlib, sys
from entailgraph.cli import main
for question in {questions}:
    with contextlib.suppress(SystemExit):
        main(question)
print("imported:", *sorted({{"spacy", "pandas", "numba", "neo4j", "networkx"}} & set(sys.modules)))
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, encoding="utf-8", check=True)
    assert "Ada ⇒ coder ⇒ person" in done.stdout
    assert done.stdout.endswith("imported:\n")


def test_long_work_tells_its_rate_and_the_time_left(capsys, monkeypatch):
    monkeypatch.setattr("entailgraph.commands.terminal._LOG_EVERY", 0)
    with TerminalProgress().task("Reading", 4_000_000, "bytes") as advance:
        advance(1_000_000)
    line = capsys.readouterr().err.splitlines()[0]
    assert line.startswith("Reading: 1.0 of 4.0 MB, ")
    assert " MB/s, " in line
    assert line.endswith(" left")


def test_extract_gives_the_rules_of_a_table_without_its_rejections(entail, tmp_path):
    (table := tmp_path / "mine.csv").write_text("lhs,rhs,relation,weight\nsettee,sofa,same-as,\nstool,sofa,,0\n")
    assert "Wrote 1 rules" in entail("extract", table, "-o", tmp_path / "out.csv").err
    assert (tmp_path / "out.csv").read_text().splitlines()[1:] == ["settee,sofa,manual,same-as,mine.csv,"]
