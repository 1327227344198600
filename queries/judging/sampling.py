"""Draws rules or chains to be judged."""

from itertools import pairwise

import numpy as np

from entailgraph.graph.methods import MANUAL
from entailgraph.graph.progress import Progress
from entailgraph.graph.search.array_files import Array
from entailgraph.graph.search.chains import Scope
from entailgraph.graph.search.kernel import HOPS
from entailgraph.graph.search.traversal import Chains, search_many
from entailgraph.graph.stores.base import Store
from entailgraph.queries.record_views import record_views, rules_within
from entailgraph.queries.results import Result

# `population` is the size of the stratum that a row was drawn from, by which `calibrate` weighs it.
RULE_FIELDS = ("lhs", "relation", "rhs", "correct", "sentence", "method", "confidence", "source", "population")
CHAIN_FIELDS = ("lhs", "relation", "rhs", "correct", "path", "sentence", "confidence", "hops", "population")
_STARTS = 20_000  # terms whose chains stand for all


def band_of(confidences: Array) -> Array:
    """The tenth that each confidence lies in, from 0 to 9."""
    return np.minimum((confidences * 10 + 1e-9).astype(int), 9)


def sample_rules(
    store: Store, size: int, seed: int, stratified: bool, min_certainty: float, scope: Scope, progress: Progress
) -> Result:
    """`size` rules of each method and relation; unless `stratified`, of each method."""
    stratum = "method, relation" if stratified else "method"
    methods = [method for method in scope.methods if method != MANUAL]
    with record_views(store, progress) as (database, _):
        rules_within(database, scope).filter(f"certainty >= {float(min_certainty)}").create_view("eligible")
        rows = database.execute(
            f"""
            WITH strata AS (
                SELECT min_by(row, md5(concat_ws(' ', $seed, method, lhs, relation, rhs)), $size) AS drawn,
                    count(*) AS population, {stratum}
                FROM (SELECT lhs, relation, rhs, unnest(methods) AS method, eligible AS row FROM eligible)
                WHERE method != '{MANUAL}' AND (len($methods::TEXT[]) = 0 OR list_contains($methods::TEXT[], method))
                GROUP BY {stratum}
            )
            SELECT row.lhs, row.relation, row.rhs, NULL, row.sentence, method, row.weight, row.source, population
            FROM (SELECT unnest(drawn) AS row, method, population FROM strata)
            ORDER BY method, row.relation, row.lhs, row.rhs
            """,
            {"seed": seed, "size": size, "methods": methods},
        ).fetchall()
    return Result.of(RULE_FIELDS, rows)


def sample_chains(store: Store, size: int, seed: int, stratified: bool, scope: Scope, progress: Progress) -> Result:
    """`size` best chains of two steps or more from each band of confidence; unless `stratified`, from all."""
    snapshot, random = store.snapshot(progress=progress), np.random.default_rng(seed)
    terms = snapshot.terms_with(snapshot.forward)
    starts = random.permutation(terms)[:_STARTS]
    chains = Chains.join(list(search_many(snapshot, starts, scope)))
    chains = chains[chains.field(HOPS) > 1]
    strata = band_of(chains.confidences()) * stratified
    places = [random.permutation(np.flatnonzero(strata == stratum))[:size] for stratum in range(10)]
    populations = np.bincount(strata) * len(terms) / max(len(starts), 1)
    drawn = random.permutation(np.concatenate(places))  # so that a row's place does not hint at its confidence
    chains = chains[drawn]
    steps = snapshot.rules(chains.steps()[0].tolist())
    rows = []
    for (first, end), relation, confidence, population in zip(
        pairwise([0, *chains.field(HOPS).cumsum().tolist()]),
        chains.relations(),
        chains.confidences().tolist(),
        populations[strata[drawn]].tolist(),
        strict=True,
    ):
        own, lhs, rhs = steps[first:end], steps[first]["lhs"], steps[end - 1]["rhs"]
        path = lhs + "".join(f" [{step['relation']}] {step['rhs']}" for step in own)
        sentences = " | ".join(dict.fromkeys(step["sentence"] for step in own if step["sentence"]))
        rows.append((lhs, relation, rhs, None, path, sentences, round(confidence, 4), end - first, round(population)))
    return Result.of(CHAIN_FIELDS, rows)
