"""From judged rules to precisions, and from precisions to weights."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import NormalDist
from typing import Any

import pandas as pd

from entailgraph.graph.judgments import Judgment
from entailgraph.graph.methods import MANUAL
from entailgraph.graph.parquet_files import write_query
from entailgraph.graph.profiles import CALIBRATED, WEIGHT_DIGITS, Profile
from entailgraph.graph.progress import Progress
from entailgraph.graph.record import RULES
from entailgraph.graph.stores.base import Store
from entailgraph.queries.judging.sampling import band_of
from entailgraph.queries.record_views import whole_record
from entailgraph.queries.results import Result

FIELDS = ("method", "relation", "band", "judged", "right", "precision", "low", "high", "stated")
_Z = NormalDist().inv_cdf(0.975)
_LOWEST = 0.01  # a weight of 0 is the user's word that a rule is wrong, and no sample can say that


def precisions(judgments: Sequence[Judgment]) -> Result:
    """The share right, with its 95% interval: of rules by method and by relation, of chains by stated confidence."""
    judged = pd.DataFrame(judgments, columns=Judgment._fields).astype({"confidence": float, "population": float})
    judged["band"] = band_of(judged["confidence"].fillna(0).to_numpy())
    rows = []
    for method, rules in judged[judged["method"] != MANUAL].groupby("method"):
        rows.append((method, None, None, *_measure(rules)))
        rows += [(method, relation, None, *_measure(part)) for relation, part in rules.groupby("relation")]
    if len(chains := judged[judged["method"].isna()]):
        rows.append((None, None, "all", *_measure(chains)))
        for band, part in chains.groupby("band"):
            rows.append((None, None, f"{band / 10:.1f}-{(band + 1) / 10:.1f}", *_measure(part)))
    return Result.of(FIELDS, rows)


def reweigh(store: Store, measured: Result, min_judged: int, progress: Progress) -> Iterator[str]:
    """Weigh every edge anew by the precisions that rest on enough judgments, and say what was done."""
    rules = [row for row in measured if row.method]
    if few := [row.method for row in rules if not row.relation and row.judged < min_judged]:
        yield f"Fewer than {min_judged} rules were judged of {', '.join(few)}, so these precisions stay as they were."
    if not (rules := [row for row in rules if row.method not in few]):
        return
    with whole_record(store, progress) as (database, record, scratch):
        info = record.info
        # Judgments that give no relation speak for all the relations of their method.
        whole = {row.method for row in rules} - {row.method for row in rules if row.relation}
        known = {key: value for key, value in info.profile.precisions.items() if key.partition("/")[0] not in whole}
        for row in rules:
            key = f"{row.method}/{row.relation}" if row.relation else row.method
            known.pop(key, None)
            if row.judged >= min_judged:
                known[key] = max(row.precision, _LOWEST)
        profile = Profile(CALIBRATED, known)
        weighed = database.sql(f"SELECT * REPLACE ({profile.weight_sql()} AS weight) FROM rules")
        weighed_file = write_query(weighed, scratch / "weighed.parquet", RULES)
        store.write(replace(record, rules=weighed_file, info=replace(info, profile=profile)), progress)
    yield f"The rules of {store.address} have been weighed anew."


def _measure(judged: pd.DataFrame) -> tuple[Any, ...]:
    # A small stratum is drawn as often as a large one, so each row counts for the rules that it stands for.
    # Strata are told apart by their sizes, which serves however the sample was drawn.
    weights = judged["population"] / judged.groupby("population")["correct"].transform("size")
    if weights.isna().any():
        weights = pd.Series(1.0, judged.index)
    weights /= weights.sum()
    share, size = float(weights @ judged["correct"]), 1 / float(weights @ weights)
    # Wilson's interval, at the size of a plain sample that would be as precise.
    middle = (share + _Z**2 / (2 * size)) / (1 + _Z**2 / size)
    margin = _Z * (max(share * (1 - share), 0) / size + (_Z / (2 * size)) ** 2) ** 0.5 / (1 + _Z**2 / size)
    stated = None if judged["confidence"].isna().any() else round(float(weights @ judged["confidence"]), WEIGHT_DIGITS)
    figures = (abs(round(figure, WEIGHT_DIGITS)) for figure in (share, middle - margin, middle + margin))
    return len(judged), int(judged["correct"].sum()), *figures, stated
