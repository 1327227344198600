"""A graph follows from its sources and the user's own rules, in both kinds of store."""

import json
import shutil

import pyarrow.parquet as pq
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from neo4j_fixtures import forget_graph
from notes import Notes

import entailgraph
from entailgraph import InputError, StoreError

HEADER = "lhs,rhs,relation,weight,method\n"
FLEET = "Vasa,galleon,,,be-complement\ngalleon,ship,,,be-complement\nship,craft,,,be-complement\n"
GLOSSARY = {
    "Kestrel": "The Kestrel is a ferry.",
    "Ferry": "A ferry is a ship that carries people.",
    "Van": "A van is a vehicle.",
}


@pytest.fixture
def notes():
    return Notes()


@pytest.fixture
def table(tmp_path):
    def write(name, rows):
        (tmp_path / name).write_text(HEADER + rows, encoding="utf-8")
        return tmp_path / name

    return write


def glossary(path, entries):
    path.write_text("".join(json.dumps({"title": title, "text": text}) + "\n" for title, text in entries.items()))
    return path


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("built")
    entailgraph.build(glossary(folder / "fleet.jsonl", GLOSSARY), folder / "store").close()
    return folder / "store"


@pytest.fixture
def kb(built, address, notes):
    entailgraph.open(built).copy(address)
    with entailgraph.open(address, progress=notes) as opened:
        yield opened


@pytest.fixture
def local(built, tmp_path, notes):
    return entailgraph.open(shutil.copytree(built, tmp_path / "local"), progress=notes)


def graph(kb, folder):
    record = kb.store.read(folder)
    return [sorted(pq.read_table(file).to_pylist(), key=repr) for file in (record.terms, record.rules)]


def types(kb, term):
    return set(kb.entails(term, relation="is-a").column("term"))


VERSIONS = {
    "a.csv": [FLEET, "Vasa,wreck,,,be-complement\nwreck,ship,,0.7,category\n"],
    "b.csv": ["Ships,ship,names,,redirect\nMary Rose,ship,,,category\n", "craft,galleon,,,be-complement\n"],
    "no.csv": ["Vasa,ship,,0,\nMary Rose,carrack,,,\n", "galleon,ship,,0,\nvasa,Museums,,0.8,\n"],
    "yes.csv": ["craft,ship,,,\nShips,novel,,,\n", "boat,ship,same-as,,\nCarrack,ships,,,\n"],
}
steps = st.tuples(st.sampled_from(sorted(VERSIONS)), st.sampled_from([0, 1, None]))


@settings(max_examples=5)
@given(history=st.lists(steps, min_size=3, max_size=5), order=st.permutations(sorted(VERSIONS)))
@example([("no.csv", 0), ("yes.csv", 0), ("b.csv", 0), ("no.csv", 1), ("yes.csv", None)], sorted(VERSIONS)[::-1])
def test_any_history_ends_in_the_graph_of_one_build_in_any_order(tmp_path_factory, history, order):
    folder = tmp_path_factory.mktemp("history")
    (folder / "a.csv").write_text(HEADER + FLEET)
    kb, present = entailgraph.build(folder / "a.csv", folder / "store"), {"a.csv"}
    for name, version in history:
        if version is not None:
            (folder / name).write_text(HEADER + VERSIONS[name][version])
            kb.add(folder / name)
            present.add(name)
        elif name in present and len(present) > 1:
            kb.remove(name)
            present.remove(name)
    whole = entailgraph.build([folder / name for name in order if name in present], folder / "whole")
    assert graph(kb, folder) == graph(whole, folder)
    for part in ("forward.*", "backward.*", "corrected"):  # one snapshot was patched, and the other written whole
        patched, written = (sorted(folder.glob(f"{store}/*/snapshot/{part}")) for store in ("store", "whole"))
        assert [file.read_bytes() for file in patched] == [file.read_bytes() for file in written] != []
    assert set(kb.sources().column("name")) == present
    assert len(list(folder.glob("store/evidence-*"))) == len(list(folder.glob("whole/evidence-*")))


def test_an_edited_source_replaces_the_old_on_any_machine(kb, built, address, tmp_path, notes):
    if "://" in address:
        forget_graph(address)
    kb.add(glossary(tmp_path / "more.jsonl", {"Osprey": "The Osprey is a ferry."}))
    assert set(kb.members("ship").column("term")) == {"Kestrel", "Osprey"}
    assert not kb.add(tmp_path / "more.jsonl")
    assert "already has" in notes.take()
    kb.add(glossary(tmp_path / "more.jsonl", {"Osprey": "The Osprey is a van."}))
    assert types(kb, "Osprey") == {"Van", "vehicle"}
    assert "more.jsonl replaces" in notes.said
    assert "1 rule added, 1 rule removed" in notes.said
    assert [(row.name, row.pages) for row in kb.sources()] == [("fleet.jsonl", 3), ("more.jsonl", 1)]
    changes = entailgraph.diff(built, address)
    assert [tuple(row)[:3] for row in changes] == [("added", "Osprey", "Van"), ("added", "Osprey", None)]
    assert [tuple(row)[:3] for row in kb.diff(built, type="vans")] == [("removed", "Osprey", "vans")]
    with pytest.raises(InputError, match=r'no source "most\.jsonl"; it has "fleet'):
        kb.remove(["more.jsonl", "most.jsonl"])
    kb.remove("more.jsonl")
    assert graph(kb, tmp_path / "a") == graph(entailgraph.open(built), tmp_path / "b")
    assert kb.store.read(tmp_path / "c").passages


def test_own_rules_apply_without_linking_and_come_off_again(kb, table, tmp_path, notes, monkeypatch):
    before = graph(kb, tmp_path / "before")
    monkeypatch.setattr("entailgraph.graph.build.assembly.link", None)
    kb.add(table("no.csv", "ferry,ship,,0,\nKestrel,Greek car ferry,,0,\n"))
    assert types(kb, "Kestrel") == {"Ferry"}
    assert "match no rule" not in notes.take()
    kb.add(table("yes.csv", "Ferry,ship,,0.9,\nKestral,ship,,0,\n"))
    assert types(kb, "Kestrel") == {"Ferry", "ship"}
    assert "Ferry ⇒ ship (yes.csv over no.csv)" in notes.said
    assert "kept for later sources: Kestral ⇒ ship." in notes.said
    kb.add(tmp_path / "no.csv")
    assert types(kb, "Kestrel") == {"Ferry"}
    kb.remove(["no.csv", "yes.csv"])
    assert graph(kb, tmp_path / "after") == before


def test_own_rules_outlive_a_replaced_graph(kb, built, address, table, notes):
    kb.add(table("no.csv", "Kestrel,ship,,0,\n"))
    entailgraph.open(built, progress=notes).copy(address, replace=True)
    assert "Your own rules stay, until `entail remove` names them: no.csv." in notes.take()
    assert types(kb, "Kestrel") == {"Ferry"}
    entailgraph.build(
        table("ships.csv", "Kestrel,ship,,,category\nKestrel,bird,,,category\n"), address, replace=True
    ).close()
    assert types(kb, "Kestrel") == {"bird"}


def test_tables_that_are_the_whole_graph_are_replaced(table, tmp_path):
    entailgraph.build(table("old.csv", "oak,tree,,,\n"), tmp_path / "store").add(table("added.csv", "elm,tree,,,\n"))
    kb = entailgraph.build(table("new.csv", "ash,tree,,,\n"), tmp_path / "store", replace=True)
    assert kb.sources().column("name") == ["added.csv", "new.csv"]


def test_a_rejection_waits_for_its_rule(table, tmp_path):
    kb = entailgraph.build(table("no.csv", "galleon,ship,,0,\n"), tmp_path / "store")
    kb.add(table("fleet.csv", FLEET))
    assert types(kb, "Vasa") == {"galleon"}


def test_an_export_adds_nothing_and_its_zeros_reject(local, tmp_path):
    before = local.stats()[:2]
    local.export(tmp_path / "own.csv")
    local.add(tmp_path / "own.csv")
    assert local.stats()[:2] == before
    (tmp_path / "edited.csv").write_text("lhs,rhs,relation,weight,methods\nFerry,ship,is-a,0,be-complement\n")
    local.add(tmp_path / "edited.csv")
    assert types(local, "Kestrel") == {"Ferry"}
    assert local.stats()[:2] == before


def test_a_name_is_never_silently_another_thing(local, table, notes):
    local.add(table("names.csv", "VAN,network,,,\nFerries,album,,,\nskiff,ferries,,,\nvan,asset,,,\n"))
    assert types(local, "Kestrel") == {"Ferry", "ship"}
    assert types(local, "Van") == {"vehicle", "asset"}
    assert types(local, "VAN") == {"network"}
    assert types(local, "skiff") == {"Ferry", "ship"}
    assert 'terms: "ferries" as "Ferry".' in notes.said
    assert '"VAN" (not "Van"), "Ferries" (not "Ferry")' in notes.said


def test_spellings_of_new_terms_meet_and_synonyms_go_both_ways(table, tmp_path):
    rows = "Beagle,Hound,,,\nhound,Mammal,,,\nmammals,vertebrate,,,\n"
    rows += "China,country,,,\nchina,pottery,,,\ncab,taxi,same-as,,\n"
    kb = entailgraph.build(table("rules.csv", rows), tmp_path / "store")
    assert types(kb, "Beagle") == {"hound", "Mammal", "vertebrate"}
    assert types(kb, "China") == {"country"}
    assert kb.entails("taxi").column("term") == ["cab"]


def test_an_own_rule_breaks_the_cycle_that_it_would_close(table, tmp_path):
    kb = entailgraph.build([table("fleet.csv", FLEET), table("own.csv", "craft,ship,,,\n")], tmp_path / "store")
    assert (types(kb, "craft"), types(kb, "ship")) == ({"ship"}, set())


def test_a_calibration_stays_until_a_profile_is_named(table, tmp_path):
    fleet, store = table("fleet.csv", FLEET), tmp_path / "store"
    kb = entailgraph.build([fleet, table("no.csv", "Vasa,galleon,,0,\n")], store)
    (tmp_path / "judged.csv").write_text("method,correct\n" + "be-complement,yes\n" * 8 + "be-complement,no\n" * 2)
    kb.calibrate(tmp_path / "judged.csv")
    kb.remove("no.csv")
    assert kb.entails("Vasa")[0].confidence == 0.8
    assert entailgraph.build(fleet, store, replace=True).entails("Vasa")[0].confidence == 0.8
    assert entailgraph.build(fleet, store, replace=True, profile="default").entails("Vasa")[0].confidence > 0.8


def test_a_second_domain_is_copied_beside_the_first(built, address):
    with entailgraph.open(built) as whole:
        whole.copy(address, type="ship")
        whole.copy(address, type="vehicle")
        with entailgraph.open(address) as kb:
            assert [kb.entails(term) for term in ("Kestrel", "Van")] == [whole.entails("Kestrel"), whole.entails("Van")]
            assert kb.sources().column("name") == ["copy of ship", "copy of vehicle"]
            kb.remove("copy of ship")
            assert kb.resolve(["Kestrel", "Van"]).column("term") == [None, "Van"]


def test_damaged_evidence_is_named_and_a_new_build_mends_it(table, tmp_path):
    kb = entailgraph.build(fleet := table("fleet.csv", FLEET), tmp_path / "store")
    (evidence,) = tmp_path.glob("store/evidence-*")
    evidence.write_bytes(b"damaged")
    with pytest.raises(StoreError, match=evidence.name):
        kb.add(more := table("more.csv", "Vasa,wreck,,,category\n"))
    entailgraph.build(fleet, tmp_path / "store", replace=True).add(more)
    assert "wreck" in types(kb, "Vasa")
