"""What is learned from the statements of a corpus, and from the graph beside it."""

import numpy as np
import pytest
from scipy import sparse

import entailgraph
from entailgraph.graph.build.corpus import sorts
from entailgraph.graph.errors import InputError, UnknownTermError
from entailgraph.queries.corpus.topics import topic_tree

FIRMS = ["Altair", "Borealis", "Cygnus", "Draco", "Electra", "Fornax", "Gemini", "Hydra"]
BOUGHT = ["mill", "mine", "brewery", "shipyard", "bakery", "quarry", "foundry", "tannery"]
ANIMALS, TOOLS = (
    ["dog", "fox", "goat", "wolf", "horse", "rabbit"],
    ["hammer", "chisel", "drill", "wrench", "spade", "axe"],
)
TEXT = " ".join(
    [
        "Bees produce honey. Bees visit flowers. The bees stung a farmer in 1990. Insects produce eggs.",
        "Darwin's cuckoos eat wax. Cuckoos are smaller. Male and female cuckoos sing songs.",
        "Insects are kept in jars. Insects may bite people.",
        "Insects include beetles. Birds build nests. Cuckoos do not build nests.",
        "He drank strong tea from a cup. She drank strong tea at noon. A powerful engine moves the truck.",
        "They fitted a powerful engine.",
        *(
            f"In the end {firm} purchased the {thing}. Last spring {firm} acquired the {thing}."
            for firm, thing in zip(FIRMS, BOUGHT, strict=True)
        ),
        *(
            f"The hungry {animal} ate the food. The farmer fed the young {animal}. The wild {animal} ran to the forest."
            for animal in [*ANIMALS, "quokka"]
        ),
        *(
            f"The worker used a heavy {tool}. The smith sharpened the rusty {tool}. The {tool} fell on the floor."
            for tool in [*TOOLS, "froe"]
        ),
    ]
)
# Every fishing port but the last is known to be in Norway, and every player but the first to play handball.
PORTS = [f"Port {first}{second}" for first in "ABCDEFG" for second in "abcdefg"]
RULES = [
    "bee,insect,is-a",
    "cuckoo,bird,is-a",
    *(f"Player {number},Skarvik Rovers,belongs-to" for number in range(30)),
    *(f"Player {number},handball,field" for number in range(1, 30)),
    *(f"{animal},animal,is-a" for animal in ANIMALS),
    *(f"{tool},tool,is-a" for tool in TOOLS),
    *(f"{firm},company,is-a" for firm in FIRMS),
]


@pytest.fixture(scope="module")
def kb(tmp_path_factory):
    folder = tmp_path_factory.mktemp("statements")
    (folder / "notes.txt").write_text(TEXT)
    (folder / "rules.csv").write_text("\n".join(["lhs,rhs,relation,method", *(f"{rule},infobox" for rule in RULES)]))
    entries = [f"{port},{port} is a fishing port{' in Norway' * (port != PORTS[-1])}." for port in PORTS]
    (folder / "ports.csv").write_text("\n".join(["title,text", *entries]))
    with entailgraph.build([folder / name for name in ("ports.csv", "rules.csv", "notes.txt")], folder / "s") as built:
        yield built


def test_facts_are_the_generic_sentences_of_a_term_and_of_its_types(kb):
    rows = kb.facts("Bees", min_confidence=0.4)
    assert {(row.fact, row.subject) for row in rows} == {
        ("bees produce honey", "bee"),
        ("bees visit flowers", "bee"),
        ("insects produce eggs", "insect"),
    }
    assert (rows[0].sentence, rows[0].predicate, rows[0].object) == ("Bees produce honey.", "produces", "honey")
    assert rows[0].confidence > max(0.5, rows[-1].confidence)
    assert kb.facts("cuckoo", min_confidence=0).column("fact") == ["cuckoos do not build nests"]
    with pytest.raises(UnknownTermError):
        kb.facts("zeppelin")


def test_a_verb_gives_its_frames_with_the_type_of_each_slot(kb):
    assert [(row.frame, row.subject, row.object) for row in kb.facts("feed")] == [("X feeds Y", "farmer", "animal")]
    assert kb.facts("to purchase")[0].subject == "company"


def test_predicates_that_share_fillers_imply_each_other(kb):
    (step,) = kb.why("X purchases Y", "X acquires Y", min_confidence=0.3)
    assert step.methods == ["shared-fillers"]
    assert "purchased" in step.sentence.split(" | ")[0] and "acquired" in step.sentence.split(" | ")[1]
    pairs = [("X purchases Y", "Y acquires X"), ("X purchases Y", "X feeds Y")]
    assert kb.score(pairs, min_confidence=0).column("confidence") == [0, 0]


def test_a_noun_without_a_type_gets_the_sort_of_its_contexts(kb):
    for noun, sort in (("quokka", "animal"), ("froe", "artifact")):
        assert kb.entails(noun, method="sort", min_confidence=0.25).column("term") == [sort]
    assert not kb.entails("goat", method="sort", min_confidence=0)


def test_a_feature_that_all_learned_sorts_share_is_given_to_no_noun():
    contexts, labels = sparse.csr_array(np.eye(2)[[0, 0, 1, 1]]), np.array(["animal", "animal", "artifact", "artifact"])
    assert set(sorts._chances(contexts, labels, np.arange(4))) == {"animal", "artifact", "organism"}


def test_a_horn_rule_is_shown_and_concludes_what_is_missing(kb):
    (rule,) = [row for row in kb.patterns(kind="rule") if row.pattern.endswith("Rovers ⇒ X field handball")]
    assert (rule.confidence, rule.pairs) == (1, 30)
    assert 3 <= rule.support < 30 and 0.8 < rule.precision < 1
    (step,) = kb.why("Player 0", "handball")
    assert (step.methods, step.weight, step.sentence) == (["learned-rule"], rule.precision, rule.pattern)
    assert "learned-rule" not in kb.why("Player 1", "handball")[0].methods


def test_a_plain_type_gives_a_place_only_below_the_cut_off(kb):
    assert not kb.why(PORTS[-1], "Norway")
    assert kb.why(PORTS[-1], "Norway", min_confidence=0.25)[0].methods == ["learned-rule"]


def test_related_words_are_ranked_by_log_likelihood(kb):
    rows = kb.related("tea")
    assert {row.term for row in rows[:2]} == {"strong", "drank"}
    assert (rows[0].sentences, rows[0].significant) == (2, True)
    assert rows.column("log_likelihood") == sorted(rows.column("log_likelihood"), reverse=True)


def test_a_context_picks_the_near_synonym(kb):
    assert [kb.related("strong, powerful", context=words)[0].term for words in ("a cup of tea", "an engine")] == [
        "strong",
        "powerful",
    ]
    with pytest.raises(InputError, match="no word of the context"):
        kb.related("strong", context="zeppelins")


def test_a_store_without_a_corpus_says_so(graph_of):
    kb = graph_of([("bee", "is-a", "insect")])
    for call in (kb.facts, kb.related):
        with pytest.raises(InputError, match="add a corpus"):
            call("bee")


def test_the_commands(kb, entail):
    for arguments, expected in (
        (["facts", "bee"], "bees produce honey"),
        (["related", "tea"], "strong"),
        (["related", "strong", "--context", "tea"], "fit"),
        (["patterns", "--kind", "rule"], "Norway"),
    ):
        outcome = entail(*arguments, "--store", kb.store.address)
        assert (outcome.status, expected in outcome.out) == (0, True)


def test_documents_are_arranged_under_labelled_topics():
    themes = {
        "animals": ["dog leash bark kennel", "cat whisker purr litter", "horse saddle hoof stable"],
        "travel": ["train rail platform ticket", "ship deck harbour anchor", "plane wing runway pilot"],
    }
    shared, random = {"animals": "vet fur feed", "travel": "journey luggage fare"}, np.random.default_rng(0)
    documents = {
        f"{words.split()[0]} {number}": " ".join(random.choice([*words.split() * 2, *shared[theme].split()], 25))
        for theme, topics in themes.items()
        for words in topics
        for number in range(6)
    }
    rows = topic_tree({**documents, "odd": "zeppelin"}.items(), 6)
    parents = {row.child: row.parent for row in rows}
    for theme, topics in themes.items():
        for words in topics:
            (label,) = {parents[f"{words.split()[0]} {number}"] for number in range(6)}
            assert set(label.split(", ")) <= set(words.split())
            assert (set(parents[label].split(", ")), parents[parents[label]]) == (
                set(shared[theme].split()),
                "all documents",
            )
    assert rows.notes == ["Documents that share no word with another are left out: 1."]
    with pytest.raises(InputError, match="documents that share words"):
        topic_tree(enumerate(["one text", "more words"]), None)
