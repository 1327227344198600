from collections import Counter

import pytest
from scipy.stats import binomtest

from entailgraph import InputError

RULES = [
    *((f"Town {n}", "is-a", "town", 0.95 if n < 30 else 0.6) for n in range(40)),
    *((f"Town {n}", "located-in", "Peru", 0.4, "all-nouns-top") for n in range(20)),
    *((f"Town {n}", "refers-to", "Inca", 0.4, "all-nouns-top") for n in range(3)),
    ("town", "is-a", "place", 1, "manual"),
]


@pytest.fixture
def kb(graph_of):
    return graph_of(RULES)


@pytest.fixture
def judged(tmp_path):
    def write(*lines):
        (path := tmp_path / "judged.csv").write_text("\n".join(lines))
        return path

    return write


def test_rules_are_drawn_by_method_and_relation_as_the_seed_says(kb):
    sample = kb.sample(size=5)
    assert Counter((row.method, row.relation, row.population) for row in sample) == {
        ("be-complement", "is-a", 40): 5,
        ("all-nouns-top", "located-in", 20): 5,
        ("all-nouns-top", "refers-to", 3): 3,
    }
    assert all(row.sentence == f"{row.lhs} {row.relation} {row.rhs}." for row in sample)
    assert sample == kb.sample(size=5) != kb.sample(size=5, seed=1)
    assert kb.sample(size=5, stratified=False, method="all-nouns-top").column("population") == [23] * 5


def test_chains_are_drawn_by_band_of_confidence(kb):
    sample = kb.sample(chains=True, size=4)
    assert Counter((row.confidence, row.hops, row.population) for row in sample) == {(0.95, 2, 30): 4, (0.6, 2, 10): 4}
    assert sample[0].path == f"{sample[0].lhs} [is-a] town [is-a] place"
    assert sample == kb.sample(chains=True, size=4)
    assert not kb.sample(chains=True, max_hops=1)


def test_a_precision_comes_with_wilsons_interval(kb, judged):
    file = judged("method,correct", *["link,Yes"] * 16, *["link,0"] * 4, "link,")
    (row,) = kb.calibrate(file, dry_run=True)
    assert (row.judged, row.right, row.precision) == (20, 16, 0.8)
    assert (row.low, row.high) == pytest.approx(binomtest(16, 20).proportion_ci(method="wilson"), abs=1e-4)
    assert kb.store.info().profile.name == "default"


def test_each_relation_counts_for_the_rules_that_it_stands_for(kb, judged):
    located, refers = ["all-nouns-top,located-in,900,yes"] * 10, ["all-nouns-top,refers-to,100,no"] * 5
    measured = kb.calibrate(judged("method,relation,population,correct", *located, *refers, "link,names,5,no"))
    assert [row.precision for row in measured if row.method != "link"] == [0.9, 1, 0]
    assert "link" in measured.notes[0]
    profile = kb.store.info().profile
    assert [profile.precision("all-nouns-top", relation) for relation in ("located-in", "refers-to")] == [1, 0.9]
    assert profile.precision("link", "names") > 0.1


def test_judged_chains_are_set_against_their_stated_confidence(kb, judged):
    file = judged("confidence;hops;correct", "0,52;2;no", "0,58;3;yes", "1;2;yes", "90%;2;yes")
    assert [(row.band, row.precision, row.stated) for row in kb.calibrate(file)] == [
        ("all", 0.75, 0.75),
        ("0.5-0.6", 0.5, 0.55),
        ("0.9-1.0", 1, 0.95),
    ]
    assert kb.store.info().profile.name == "default"


@pytest.mark.parametrize(
    ("line", "said"), [("link,maybe", "line 2"), ("lnk,yes", "line 2"), (",yes", "method"), ("link,", "No row")]
)
def test_a_bad_judgment_is_named(kb, judged, line, said):
    with pytest.raises(InputError, match=said):
        kb.calibrate(judged("method,correct", line))
