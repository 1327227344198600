"""Stores that are built from running text."""

import gzip
import json
import shutil

import pytest

import entailgraph
from entailgraph.graph.errors import InputError, UnknownTermError
from entailgraph.loaders.pipeline import load

TEXT = """
The shop sells metals such as tin, copper and zinc. We keep animals other than dogs, such as cats.
They feed animals such as goats and sheep. We saw mammals such as goats, cats and sheep. We saw mammals such as horses.
A whale is not a fish. The engine is part of the car. Soccer, also known as association football, is popular.
The bird's wing was hurt. A wing is a limb. A bird is an animal. The zoo's keeper was hurt. The bird's song was loud.
The water may be either hot or cold. It went from hot to cold. Nobody knows whether hot or cold is better.
Some say that it is either war or peace. We must choose between war and peace. It swung from war to peace.
Peace is a war.
People drink hot tea. People drink hot coffee. She brewed strong tea. He brewed strong coffee. They drink water.
Oak counts among the trees. Elm counts among the trees. Tulips count among the flowers. Flax counts among the crops.
Rye counts among the grains. Basalt counts among the rocks.
"""
GLOSSARY = """title,text
Tin,Tin is a metal.
Vera Lind,Vera Lind is a chemist.
""" + "".join(f"Town {letter},Town {letter} is a village in Norway.\n" for letter in "ABCDEF")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    (folder / "notes.txt").write_text(TEXT)
    (folder / "terms.csv").write_text(GLOSSARY)
    (folder / "seeds.csv").write_text("lhs,rhs\nOak,Trees\nelm,tree\nrye,grain\n")
    return folder


@pytest.fixture(scope="module")
def kb(folder):
    with entailgraph.build(folder / "notes.txt", folder / "store", seeds=folder / "seeds.csv") as built:
        yield built


@pytest.fixture
def own(kb, tmp_path):
    shutil.copytree(kb.store.address, tmp_path / "own")
    with entailgraph.open(tmp_path / "own") as opened:
        yield opened


def entailed(kb, term, **options):
    return {(row.term, row.relation) for row in kb.entails(term, max_hops=1, **options)}


def test_a_corpus_alone_gives_rules_with_their_sentences(kb):
    assert set(kb.members("metal").column("term")) == {"tin", "copper", "zinc"}
    assert entailed(kb, "cat") == {("animal", "is-a"), ("mammal", "is-a")}
    assert entailed(kb, "engine") == {("car", "part-of")}
    assert entailed(kb, "soccer") == {("association football", "same-as")}
    (step,) = kb.why("zinc", "metal")
    assert (step.methods, step.source) == (["hearst"], "notes.txt")
    assert step.sentence == "The shop sells metals such as tin, copper and zinc."


def test_an_ambiguous_pattern_names_a_part_only_where_the_types_suit_it(kb):
    scores = kb.score([("wing", "bird"), ("keeper", "zoo"), ("song", "bird")], relation="part-of").column("confidence")
    assert [score > 0 for score in scores] == [True, False, False]


def test_patterns_are_learned_from_seeds_and_shown(kb):
    (pattern,) = [row for row in kb.patterns() if "among" in row.pattern]
    assert (pattern.relation, pattern.pattern) == ("is-a", "X/nsubj counts among Ys/pobj")
    assert "counts among" in pattern.example
    assert kb.why("basalt", "rock")[0].methods == ["learned-pattern"]


def test_antonyms_are_no_edges_and_veto_a_rule(kb):
    assert kb.antonyms("hot").column("term") == ["cold"]
    assert kb.score([("hot", "cold"), ("peace", "war")], min_confidence=0).column("confidence") == [0, 0]
    assert ("skipped", "rules between antonyms", 1) in list(kb.stats())


def test_similar_words_share_contexts_and_make_no_rule(kb):
    assert kb.similar("tea")[0].term == kb.similar("Teas", measure="information-radius")[0].term == "coffee"
    assert kb.score([("tea", "coffee")], min_confidence=0)[0].confidence == 0
    with pytest.raises(UnknownTermError, match="coffee"):
        kb.similar("cofee")
    with pytest.raises(InputError, match="no measure"):
        kb.similar("tea", measure="dice")


def test_smoothing_scores_an_unseen_pair_by_its_like(kb):
    pairs = [("horse", "animal"), ("horse", "metal"), ("animal", "horse"), ("cat", "animal"), ("hot", "cold")]
    plain, smooth = (kb.score(pairs, smooth=flag).column("confidence") for flag in (False, True))
    assert plain[0] == 0 < smooth[0] < plain[3] <= smooth[3]
    assert smooth[0] > 2 * max(smooth[1], smooth[2])
    assert smooth[4] == 0
    kinds, both = (kb.score([("engine", "car")], smooth=True, relation=names)[0] for names in (None, "is-a,part-of"))
    assert kinds.confidence < 0.5 < both.confidence


def test_statistics_outlive_add_calibrate_and_copy(kb, own, folder, tmp_path):
    (tmp_path / "judged.csv").write_text("method,correct\n" + "hearst,yes\nhearst,no\n" * 5)
    own.add(folder / "terms.csv")
    own.calibrate(tmp_path / "judged.csv")
    own.copy(tmp_path / "copy")
    with entailgraph.open(tmp_path / "copy") as copy:
        assert (copy.similar("tea"), copy.patterns()) == (kb.similar("tea"), own.patterns())
        assert copy.patterns(kind="path").column("pattern") == kb.patterns(kind="path").column("pattern")
        assert copy.antonyms("hot") == kb.antonyms("hot")


def test_a_second_corpus_adds_to_the_counts(kb, own, tmp_path):
    (tmp_path / "more.txt").write_text("They mine zinc and other metals. People drink hot cocoa.")
    own.add(tmp_path / "more.txt")
    assert own.why("zinc", "metal")[0].weight > kb.why("zinc", "metal")[0].weight
    assert {"coffee", "cocoa"} <= set(own.similar("tea").column("term"))


def test_text_joins_the_terms_of_other_sources_and_yields_to_them(address, folder, tmp_path):
    (tmp_path / "text.txt").write_text(
        "They mine metals such as tin and lead. We hired authors such as Vera Lind. We saw resorts such as villages."
    )
    (tmp_path / "wrong.csv").write_text("lhs,rhs,weight\nlead,metal,0\n")
    with entailgraph.build([tmp_path / "text.txt", folder / "terms.csv", tmp_path / "wrong.csv"], address) as kb:
        assert kb.why("Tin", "metal")[0].methods == ["be-complement", "hearst"]
        assert kb.members("author").column("term") == ["Vera Lind"]
        assert not kb.why("lead", "metal", min_confidence=0)
        assert "rejections that matched nothing" not in kb.stats().column("name")
        # One sentence does not make six villages resorts.
        assert not kb.members("resort")
        assert kb.why("village", "resort", min_confidence=0.4)
        if "://" in address:
            with pytest.raises(InputError, match="only a folder"):
                kb.similar("tin")


def test_patterns_only_gives_the_stated_patterns_rules_and_extract_writes_them(kb, folder, tmp_path):
    entailgraph.extract(folder / "notes.txt", tmp_path / "rules.jsonl", patterns_only=True)
    rows = [json.loads(line) for line in (tmp_path / "rules.jsonl").read_text().splitlines()]
    expected = kb.sample(method="hearst", min_confidence=0.5, size=1_000)
    assert {(row["lhs"], row["rhs"]) for row in rows if row["method"] == "hearst"} == {
        ("peace", "war"),  # the sentences that oppose these are not parsed
        *((row.lhs, row.rhs) for row in expected),
    }


def test_the_forms_of_a_corpus_give_the_same_evidence(tmp_path):
    import pyarrow.parquet as pq

    sentence = "They sell cheeses such as café brie."
    (tmp_path / "docs" / "sub").mkdir(parents=True)
    (tmp_path / "docs" / "sub" / "a.md").write_text(f"# Cheese\n\n{sentence}\n", encoding="utf-8")
    (tmp_path / "docs" / "empty.txt").touch()
    (tmp_path / "a.txt").write_text(sentence.replace("é", "e\u0301"), encoding="utf-16")
    (tmp_path / "a.csv").write_text(f"id;Text\r\n1;{sentence}\r\n", encoding="utf-8-sig")
    (tmp_path / "a.jsonl.gz").write_bytes(gzip.compress(json.dumps({"id": 1, "text": sentence}).encode()))
    loaded = load([tmp_path / name for name in ("docs", "a.txt", "a.csv", "a.jsonl.gz")], tmp_path / "evidence")
    first, *others = (pq.read_table(file).drop_columns("source").to_pylist() for file in loaded.files)
    assert any(row["method"] == "hearst" for row in first)
    assert others == [first] * 3


def test_text_without_a_match_builds_an_empty_graph(tmp_path):
    (tmp_path / "short.txt").write_text("The old dog slept.")
    with entailgraph.build(tmp_path / "short.txt", tmp_path / "store") as kb:
        assert kb.score([("a", "b")], smooth=True)[0].confidence == 0
        assert not kb.patterns()


def test_bad_seeds_are_refused_before_the_corpus_is_read(folder, tmp_path):
    (tmp_path / "seeds.csv").write_text("lhs,rhs,relation\na,b,field\n")
    with pytest.raises(InputError, match="line 2: relation 'field'"):
        entailgraph.build(folder / "notes.txt", tmp_path / "store", seeds=tmp_path / "seeds.csv")


def test_the_commands(kb, entail):
    for arguments, expected in (
        (["similar", "tea"], "coffee"),
        (["antonyms", "war"], "peace"),
        (["patterns"], "among"),
    ):
        outcome = entail(*arguments, "--store", kb.store.address, "--format", "csv")
        assert (outcome.status, expected in outcome.out) == (0, True)
