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
        request.getfixturevalue("neo4j_user")((released / "neo4j.cypher").read_text(encoding="utf-8"))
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
