import pickle
from itertools import pairwise

import numpy as np
import pandas as pd
import pytest

from entailgraph import InputError, Result
from entailgraph.queries.results import numbers_in_runs

RULES = [("Ada", "is-a", "coder", 0.9), ("coder", "is-a", "person", 0.8), ("Bob", "is-a", "coder", 0.7)]


@pytest.fixture
def kb(graph_of):
    return graph_of(RULES)


def test_a_result_is_a_sequence_of_rows(kb):
    result = kb.entails("Ada")
    first, last = result
    assert (first.term, first["confidence"], last[3], result[-1].path) == ("coder", 0.9, 2, ["Ada", "coder", "person"])
    assert result[::-1][:1] == [last]
    assert kb.entails("Ada", limit=1) == [first]
    assert pickle.loads(pickle.dumps((result, last))) == (result, last)
    assert repr(first) == "Row(term='coder', confidence=0.9, relation='is-a', hops=1, path=['Ada', 'coder'])"
    assert not kb.entails("person")


def test_a_result_converts_to_pandas_and_networkx(kb):
    assert kb.members("person").to_pandas().set_index("term")["confidence"].to_dict() == {"Ada": 0.72, "Bob": 0.56}
    assert list(kb.entails("person").to_pandas()) == ["term", "confidence", "relation", "hops", "path"]
    graph = kb.entailed_by("person").to_networkx()
    assert set(graph.edges) == {(lhs, rhs) for lhs, _, rhs, _ in RULES}
    assert graph.nodes["Bob"]["confidence"] == 0.56
    assert kb.why("Ada", "person").to_networkx().edges["coder", "person"]["weight"] == 0.8


def test_many_terms_in_one_call(kb):
    many = kb.entails_many(["bob", "Nobody", "Ada"])
    assert many == [(text, *row) for text in ("bob", "Ada") for row in kb.entails(text)]
    assert many.notes == ['No term is named "Nobody".']
    assert kb.entails_many(["Bob", "Ada"], limit=1).column("term") == ["coder", "coder"]
    assert not kb.entails_many([])


def test_score_takes_a_data_frame(kb):
    pairs = pd.DataFrame({"rhs": ["person", "Ada", "person"], "lhs": ["Ada", "person", "Nobody"]})
    assert kb.score(pairs) == [
        ("Ada", "person", 0.72, "found"),
        ("person", "Ada", 0, "no chain"),
        ("Nobody", "person", 0, "unknown term"),
    ]
    assert not kb.score([])


@pytest.mark.parametrize(
    "options",
    [{"min_confidence": 50}, {"min_confidence": float("nan")}, {"max_hops": 0}, {"relation": "isa"}, {"limit": -1}],
)
def test_impossible_options_are_refused(kb, options):
    with pytest.raises(InputError):
        kb.entails("Ada", **options)


def test_a_row_that_is_kept_stays_as_it_was():
    values = [(f"term {number}", number / 10, number) for number in range(10)]
    result = Result.of(("term", "confidence", "hops"), values)
    assert [(row.term, row.confidence, row.hops) for row in result] == values
    assert [(row.term, row.confidence, row.hops) for row in list(result)] == values
    assert [row for row in result if row.hops % 3 == 0] == values[::3]
    assert [(one.term, other.term) for one, other in pairwise(result)] == [*pairwise(result.column("term"))]
    assert max(result, key=lambda row: -abs(row.hops - 4)).term == "term 4"


@pytest.mark.parametrize("run", [1, 300])
def test_a_long_column_of_confidences_is_whole(run):
    numbers = np.linspace(1, 0, 900 // run).repeat(run)
    assert numbers_in_runs(numbers) == numbers.tolist()
