"""The measures, the bootstrapping and the classifier, against their definitions."""

import random

import duckdb
import numpy as np
import pyarrow as pa
import pytest
from scipy import sparse, stats
from scipy.spatial.distance import cosine, jaccard, jensenshannon

from entailgraph.graph.build.attaching import attach
from entailgraph.graph.build.corpus import distributions, learning
from entailgraph.graph.build.corpus.distributions import MEASURES, Distributions
from entailgraph.graph.build.corpus.espresso import learn
from entailgraph.graph.build.workspace import Workspace
from entailgraph.graph.errors import InputError
from entailgraph.graph.evidence import CORPUS, Loaded, Observation, Source, evidence_tables
from entailgraph.graph.profiles import load_profile
from entailgraph.graph.progress import SILENT


def test_a_matrix_at_its_limit_keeps_the_commonest_words(monkeypatch):
    monkeypatch.setattr(distributions, "MOST_CELLS", 6)
    counts = "SELECT 'w' || a.range AS lhs, 'c' || b.range AS feature, 1 + a.range AS count FROM range(5) a, range(3) b"
    words, kept = Distributions.of_counts(duckdb.connect(), counts)
    assert (words.to_pylist(), len(kept.arrays["contexts"])) == (["w3", "w4"], 6)


def test_paths_are_learned_from_a_sample_of_a_large_corpus_at_their_own_precision(monkeypatch):
    monkeypatch.setattr(learning, "MOST_CELLS", 2_000)
    work = Workspace(duckdb.connect(), Loaded([], [], {}), load_profile())
    work.rows(
        """CREATE TABLE path AS SELECT 'x' || range AS one, 'y' || range AS other, 'p' AS path, 1 AS count
           FROM range(4000);
           CREATE TABLE meaning AS SELECT unnest([one, other]) AS node FROM path;
           CREATE TABLE trusted AS SELECT one, other, 'is-a' AS relation, 0.9 AS confidence, false AS is_users
           FROM path"""
    )
    learning.learn_patterns(work)
    ((precision, seeds),) = work.rows("SELECT precision, seeds FROM learned")
    assert precision == pytest.approx(0.9, abs=0.01)
    assert 500 < seeds <= 1_000


def test_the_measures_are_those_of_dense_vectors():
    counts = np.random.default_rng(1).poisson(0.8, (6, 30)) * np.arange(1, 31)
    cells = [("context", f"w{row}", f"c{at:02}", int(n)) for (row, at), n in np.ndenumerate(counts) if n]
    database = duckdb.connect()
    database.from_arrow(pa.table(list(zip(*cells, strict=True)), ["method", "lhs", "feature", "count"])).create(
        "counts"
    )
    _, distributions = Distributions.of_counts(database)
    arrays = distributions.arrays
    shares, weights = (
        sparse.csr_array((arrays[name], arrays["contexts"], arrays["offsets"])).toarray().astype(float)
        for name in ("shares", "weights")
    )
    ones, others = np.indices((6, 6)).reshape(2, -1)
    measured = distributions.of_pairs(ones, others)
    for pair, (one, other) in enumerate(zip(ones, others, strict=True)):
        a, b, p, q = weights[one], weights[other], shares[one], shares[other]
        both = (a > 0) & (b > 0)
        expected = [
            (a + b)[both].sum() / (a + b).sum(),
            1 - cosine(a, b),
            1 - jaccard(a > 0, b > 0),
            2 * jensenshannon(p, q, 2) ** 2,
            stats.entropy(p, 0.99 * q + 0.01 * p, 2),
            a[both].sum() / a.sum(),
            both.sum() / (a > 0).sum(),
        ]
        assert [measured[name][pair] for name in MEASURES] == pytest.approx(expected, abs=1e-4)
        assert [distributions.with_all(one)[name][other] for name in MEASURES] == pytest.approx(expected, abs=1e-4)


def test_bootstrapping_reaches_a_path_that_no_seed_has_and_not_a_generic_one():
    # Pairs 0 to 3 are seeds. Path 0 joins them and four more, path 1 only those four, and path 2 anything.
    counts = np.zeros((40, 3), np.float32)
    counts[:8, 0] = counts[4:8, 1] = counts[:, 2] = 1
    learned = learn(sparse.csr_array(counts), np.arange(40) % 8, np.arange(40), (np.arange(40) < 4) * 1.0)
    assert sorted(learned.patterns) == [0, 1]


def test_fusion_learns_from_the_graph_which_matches_to_trust(graph_of, tmp_path):
    # In this corpus "like" is always right and "such as" always wrong, against what is usual.
    import pyarrow.parquet as pq

    kb = graph_of([(f"Item {number}", "is-a", f"type{number % 7}") for number in range(300)])
    rows = [
        Observation(f"Item {number}", f"type{(number + shift) % 7}", "hearst", "is-a", f"{number}.", path, 1)
        for number in range(310)
        for shift, path in enumerate(("like", "such as"))
    ]
    pq.write_table(next(evidence_tables(rows, "text")), tmp_path / "text.observations.parquet")
    loaded = Loaded([tmp_path / "text.observations.parquet"], [Source("text", CORPUS, "")], {}, ["text"])
    base = kb.store.read(tmp_path)
    kb.store.write(attach(loaded, tmp_path / "linked", base, base.info, None, SILENT))
    for number in range(300, 310):
        assert kb.entails(f"Item {number}").column("term") == [f"type{number % 7}"]


def test_the_rule_classifier_finds_what_methods_cannot(graph_of, address, tmp_path):
    # One method throughout, whose rules are wrong where the right side is a name.
    rules = [(f"Thing {number}", "is-a", f"kind{number}" if number % 2 else f"Name {number}") for number in range(80)]
    kb = graph_of([*rules, ("Thing 80", "is-a", "kind80", 0.3), ("Thing 81", "is-a", "Name", 0.9, "infobox")], address)
    judged = [f"{lhs},{rhs},be-complement,{'yes' if rhs.islower() else 'no'}\n" for lhs, _, rhs in rules[:60]]
    random.Random(0).shuffle(judged)
    (file := tmp_path / "judged.csv").write_text("lhs,rhs,method,correct\n" + "".join(judged))
    table = {(row.weighed_by, row.cut_off): row for row in kb.calibrate(file, classifier=True, dry_run=True)}
    assert (table["classifier", 0.5].f1, table["present weights", 0.5].precision) == (1, 0.5)
    assert kb.entails("Thing 70")
    kb.calibrate(file, classifier=True)
    assert (len(kb.entails("Thing 70")), len(kb.entails("Thing 71"))) == (0, 1)
    assert not kb.entails("Thing 80"), "it weighs less than any that was judged"
    assert kb.entails("Thing 81")[0].confidence == 0.9, "its method was not judged"

    file.write_text("lhs,rhs,method,correct\n" + "".join(judged[:5]))
    with pytest.raises(InputError, match="needs 10"):
        kb.calibrate(file, classifier=True)
