"""A store of each released format opens, whole, and can be added to. The files under released/ never change."""

import csv
import shutil
from pathlib import Path

import pytest

import entailgraph

FORMATS = sorted((Path(__file__).parents[2] / "released").iterdir())


@pytest.fixture(params=FORMATS, ids=lambda folder: folder.name)
def released(request):
    return request.param


@pytest.fixture
def kb(released, address, request):
    if "://" in address:
        files = {file.name: file.read_bytes() for file in released.rglob("evidence-*")}
        request.getfixturevalue("neo4j_user")((released / "neo4j.cypher").read_text(encoding="utf-8"), files=files)
    else:
        shutil.copytree(released / "embedded", address)
    with entailgraph.open(address) as opened:
        yield opened


def rules_of(file):
    with file.open(encoding="utf-8-sig", newline="") as lines:
        rows = csv.DictReader(lines)
        return sorted((row["lhs"], row["rhs"], row["relation"], float(row["weight"]), row["methods"]) for row in rows)


def test_it_holds_all_that_it_did(kb, released, tmp_path):
    kb.export(tmp_path / "rules.csv")
    assert rules_of(tmp_path / "rules.csv") == rules_of(released / "rules.csv")
    assert kb.members("lake").column("term") == ["Red Tarn"]
    assert kb.why("Red Tarn", "Tarn")[0].sentence == "Red Tarn is a tarn in England."
    assert not kb.why("Red Tarn", "pond"), "a rejection still holds"
    assert kb.cypher("derived-members", {"type": "Tarn"}).column("term") == ["Red Tarn"]


def test_it_takes_a_new_source(kb, tmp_path):
    (tmp_path / "more.csv").write_text("lhs,rhs\nStickle Tarn,tarn\n")
    kb.add(tmp_path / "more.csv")
    assert set(kb.members("lake").column("term")) == {"Red Tarn", "Stickle Tarn"}
    (tmp_path / "fells.csv").write_text("lhs,rhs,method\nAngle Tarn,tarn,category\n")
    kb.add(tmp_path / "fells.csv")
    assert set(kb.members("lake").column("term")) == {"Red Tarn", "Stickle Tarn", "Angle Tarn"}
    assert kb.why("Red Tarn", "Tarn")[0].sentence == "Red Tarn is a tarn in England."
    assert not kb.why("Red Tarn", "pond")

    kb.derive(type="Tarn")
    assert kb.cypher("derived-members", {"type": "Tarn"}).column("term").count("Red Tarn") == 1
    kb.remove(["corrections.csv", "lakes.csv"])
    assert kb.resolve(["pond"])[0].term is None
    assert set(kb.members("tarn").column("term")) == {"Stickle Tarn", "Angle Tarn"}
    assert kb.sources().column("name") == ["more.csv", "fells.csv"]
