"""Templates from a small lexicon, and the questions about them."""

import pyarrow.parquet as pq
import pytest

import entailgraph
from entailgraph.graph.build.assembly import link
from entailgraph.graph.evidence import LEXICON, Loaded, SensePointer, Source, WordSense, evidence_tables, name_of
from entailgraph.graph.profiles import load_profile
from entailgraph.graph.progress import SILENT
from entailgraph.graph.stores import open_store
from entailgraph.queries.corpus.templates import implied_participles

# name: words, whether a verb takes an object (None for a noun, or another part of speech), gloss, pointers
SYNSETS = {
    "buy": (["buy", "purchase"], True, "come into the possession of something, for money", [("hypernym", "acquire")]),
    "acquire": (["acquire"], True, "come into the possession of something", []),
    "own": (["own"], True, "have possession of", []),
    "write": (["write"], True, "produce a text", []),
    "pen": (["pen"], True, "compose", [("hypernym", "write")]),
    "snore": (["snore"], False, "breathe noisily", [("entails", "sleep")]),
    "sleep": (["sleep"], False, "be asleep", []),
    "kill": (["kill"], True, "end a life", [("causes", "die")]),
    "die": (["die", "perish"], False, "stop living", []),
    "person": (["person"], None, "a human being", []),
    "writer": (["writer", "author"], None, "one who writes", [("hypernym", "person")]),
    "rent": (["rent"], True, "use for a fee", []),
    "tenant": (["tenant"], None, "someone who rents something from its owner", [("hypernym", "person")]),
    "found": (["found", "establish"], True, "set up", []),
    "act": (["act"], None, "a deed", []),
    "attack": (["attack"], True, "set upon", []),
    "assault": (["attack"], None, "an offensive", [("hypernym", "act")]),
    "famous": (["famous", "notable"], "adjective", "widely known", []),
    # Three senses of "fire", of which a chain must not go in by one and out by the other.
    "dismiss": (["dismiss", "fire"], True, "end an employment", []),
    "shoot": (["shoot", "fire"], True, "discharge a weapon", []),
    "bake": (["bake", "fire"], True, "harden in a kiln", []),
}


@pytest.fixture(scope="module")
def kb(tmp_path_factory):
    folder = tmp_path_factory.mktemp("templates")
    derived = [("writer/writer", "write/write"), ("assault/attack", "attack/attack")]
    rows = [SensePointer(noun, verb, "derivation", "refers-to") for noun, verb in derived]
    for name, (words, kind, gloss, pointers) in SYNSETS.items():
        part, takes_object = ("verb", kind) if isinstance(kind, bool) else (kind or "noun", None)
        rows += [WordSense(name, word, part, 0, 80, gloss, at, takes_object) for at, word in enumerate(words)]
        rows += [SensePointer(name, to, way, "is-a" if way == "hypernym" else "implies") for way, to in pointers]
    for table in evidence_tables(rows, "lexicon"):
        pq.write_table(table, folder / f"0.{name_of(table)}.parquet")
    files = sorted(folder.glob("*.parquet"))
    loaded = Loaded(files, [Source("lexicon", LEXICON, "")], {}, ["lexicon"] * len(files))
    open_store(folder / "store").write(link(loaded, folder / "linked", load_profile()), SILENT)
    with entailgraph.open(folder / "store") as opened:
        yield opened


PAIRS = {
    ("X bought Y", "X owns Y"): True,
    ("X bought Y", "Y is owned by X"): True,
    ("X was purchased by Y", "Y owns X"): True,
    ("X was purchased from Y", "X has been bought from Y"): True,
    ("X wrote Y", "X is the author of Y"): True,
    ("X is the author of Y", "Y was written by X"): True,
    ("X killed Y", "Y perished"): True,
    ("X frobnicates Y", "Y was frobnicated by X"): True,
    ("snore", "sleep"): True,
    ("X is a tenant of Y", "X rented Y"): True,
    ("X founded Y", "X established Y"): True,
    ("X launched an attack on Y", "Y was attacked by X"): True,
    ("X is famous for Y", "X is notable for Y"): True,
    ("X is situated in Y", "Y contains X"): True,
    ("X was offered Y", "Y was offered to X"): True,
    ("X dismissed Y", "X fired Y"): True,
    ("X fired Y", "X shot Y"): True,
    ("X dismissed Y", "X shot Y"): False,
    ("X found Y", "X established Y"): False,
    ("X is famous for Y", "X is notable in Y"): False,
    ("X bought Y", "Y owns X"): False,
    ("X owns Y", "X buys Y"): False,
    ("X killed Y", "X died"): False,
    ("X did not buy Y", "X owns Y"): False,
    ("X buys Y", "X does not own Y"): False,
    ("X was purchased from Y", "X was bought for Y"): False,
    ("sleep", "snore"): False,
}


def test_slots_are_kept_straight_along_a_chain(kb):
    scores = kb.score(list(PAIRS)).column("confidence")
    assert dict(zip(PAIRS, (score >= 0.5 for score in scores), strict=True)) == PAIRS
    assert kb.score([("X bought Y", "X owns Y")], relation="is-a")[0].confidence == 0


def test_why_shows_the_wording_and_the_glosses(kb):
    steps = kb.why("X was bought by Y", "Y owns X")
    assert [(step.rhs, step.methods) for step in steps] == [
        ("Y buys X", ["head"]),
        ("Y has possession of X", ["gloss"]),
        ("Y owns X", ["gloss"]),
    ]
    assert steps[-1].sentence == "own: have possession of"
    product = steps[1].weight * steps[2].weight
    assert kb.score([("X was bought by Y", "Y owns X")])[0].confidence == pytest.approx(product, abs=1e-4)


def test_entails_lists_templates_both_ways(kb):
    assert {"X acquires Y", "X owns Y", "X purchases Y"} <= set(kb.entails("X has bought Y").column("term"))
    assert "X is bought from Y" in kb.entails("X was purchased from Y").column("term")
    assert kb.entails("to snore").column("term") == ["X sleeps"]
    assert "Y kills X" in kb.entailed_by("X died").column("term")
    assert not kb.entails("X never bought Y")


def test_the_verb_of_a_phrase_has_plainer_ones(kb):
    assert implied_participles(kb.store.snapshot(), "penned") == ["written"]


def test_a_name_that_looks_like_a_template_is_its_term(graph_of):
    kb = graph_of([("X chromosome", "is-a", "chromosome"), ("X rents Y", "implies", "X uses Y")])
    assert kb.entails("X chromosome").column("term") == ["chromosome"]
    assert (
        kb.score([("X chromosome", "chromosome"), ("Y is rented by X", "X used Y")]).column("confidence") == [0.9] * 2
    )
