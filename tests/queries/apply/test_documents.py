import gzip
import io
import json
from pathlib import Path

import pandas as pd
import pytest

from entailgraph import InputError
from entailgraph.loaders.questions.categories import read_categories

FRAME = pd.DataFrame({"id": ["a", "b", "c"], "text": ['  In\u00a0"Paris",\nor York.', "", "To York"]})
FOUND = [("a", 6, "Paris"), ("a", 17, "York"), ("c", 3, "York")]


def found(rows):
    return [(row.id, row.start, row.text) for row in rows]


@pytest.mark.parametrize(
    ("name", "write"),
    [
        ("d.csv", lambda path: FRAME.to_csv(path, index=False)),
        ("d.csv", lambda path: FRAME.rename(columns=str.upper).to_csv(path, sep=";", encoding="utf-16")),
        ("d.tsv", lambda path: FRAME.to_csv(path, sep="\t", index=False)),
        ("d.jsonl.gz", lambda path: FRAME.to_json(path, orient="records", lines=True)),
        ("d", lambda path: FRAME.to_json(path, orient="records")),
        ("d.parquet", FRAME.to_parquet),
    ],
)
def test_offsets_are_those_of_the_users_own_strings(world, tmp_path, name, write):
    write(tmp_path / name)
    assert found(world.tag(tmp_path / name, "city")) == FOUND


def test_documents_from_python(world):
    assert found(world.tag(FRAME, "city")) == FOUND
    assert world.tag(FRAME["text"], "city").column("id") == [0, 0, 2]
    with pytest.raises(InputError, match="give texts as a list"):
        world.tag("We met in Paris.", "city")
    with pytest.raises(InputError, match="1 is NoneType"):
        world.tag(["York", None], "city")


def test_a_folder_of_text_files(run):
    Path("docs/old/.git").mkdir(parents=True)
    Path("docs/b.txt").write_text("[note] In York.\n\nIn Paris.")
    Path("docs/old/a.md.gz").write_bytes(gzip.compress("In Besançon.".encode("utf-16")))
    Path("docs/old/.git/HEAD").write_text("In York.")
    Path("docs/empty.txt").touch()
    Path("docs/scan.pdf").write_bytes(b"%PDF-1.4 York")
    outcome = run("tag", "docs", "--type", "city", "--format", "json")
    assert [(row["id"], row["start"]) for row in json.loads(outcome.out)] == [
        ("b.txt", 10),
        ("b.txt", 20),
        ("old/a.md.gz", 3),
    ]
    assert "scan.pdf" in outcome.err
    by_line = json.loads(run("tag", "docs/b.txt", "--type", "city", "--lines", "--format", "json").out)
    assert [(row["id"], row["start"]) for row in by_line] == [("1", 10), ("3", 3)]


def test_standard_input(run, world, monkeypatch):
    (tag,) = world.tag(["In York."], "city")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"In York.")))
    row = run("tag", "-", "--type", "city", "--format", "csv").out.splitlines()[1]
    assert row == f"'-,3,7,York,York,city,{tag.confidence}"


def test_other_headers_a_title_and_rows_without_an_id(run):
    Path("mail.csv").write_text("Subject,Body\nMy roadster,It is red.\n\nLunch,Soup again.\n")
    Path("kinds.txt").write_text("car\nbird\n")
    command = ["classify", "mail.csv", "--categories", "kinds.txt", "--format", "json"]
    refused = run(*command)
    assert (refused.status, refused.out) == (2, "")
    assert "--columns text=NAME" in refused.err
    rows = json.loads(run(*command, "--columns", "text=Body,title=Subject").out)
    assert [(row["id"], row["label"]) for row in rows] == [("1", "car"), ("2", None)]
    assert "needs a header" in run(*command, "--columns", "text=Body,id=Key").err


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("c.json", '\ufeff{"autos": ["car", "van"],\n "bird": []}'),
        ("c.json", '{"categories": {"autos": "car, van", "bird": null}}'),
        ("c.json", '[{"label": "autos", "names": ["car", "van"]}, "bird"]'),
        ("c.jsonl", '{"Category": "autos", "keywords": "car|van"}\n{"name": "bird"}\n'),
        ("c.csv", "My topics\nLabel;Names\nautos;car, van\n\nbird;\n"),
        ("c.tsv", "category\tname\nautos\tcar\nautos\tvan\nbird\tbird\n"),
        ("c.txt", "# topics\r\n- autos: car, van\r\n\r\n- bird \r\n"),
    ],
)
def test_categories_as_people_write_them(tmp_path, name, content):
    (tmp_path / name).write_text(content, encoding="utf-8")
    assert read_categories(tmp_path / name) == {"autos": ["car", "van"], "bird": ["bird"]}


def test_a_category_that_is_spelt_like_a_header(tmp_path):
    (tmp_path / "c.txt").write_text("image\ntext\nsound\n")
    (tmp_path / "c.csv").write_text("Category\nimage\ntext\nsound\n")
    assert list(read_categories(tmp_path / "c.txt")) == ["image", "text", "sound"]
    assert list(read_categories(tmp_path / "c.csv")) == ["image", "text", "sound"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("c.txt", "", "has 0 categories"),
        ("c.json", '{"autos": ["car"', "not valid JSON"),
        ("c.json", '{"autos": {"a": 1}}', "'autos' is not"),
        ("c.json", '{"autos": ["?"]}', "no word"),
        ("c.csv", "a,b\nautos,car\n", "needs a header with label"),
    ],
)
def test_categories_that_cannot_be_read(tmp_path, name, content, message):
    (tmp_path / name).write_text(content)
    with pytest.raises(InputError, match=message):
        read_categories(tmp_path / name)


def test_a_column_of_synonyms_is_read_and_a_hash_may_start_a_category(tmp_path):
    (tmp_path / "a.csv").write_text("label,synonyms\nA7,van|lorry\n")
    (tmp_path / "b.txt").write_text("# Our shelves\n#2 pencils\ninks\n")
    assert read_categories(tmp_path / "a.csv") == {"A7": ["van", "lorry"]}
    assert list(read_categories(tmp_path / "b.txt")) == ["#2 pencils", "inks"]
