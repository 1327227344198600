"""The rules between templates that a corpus gives.

Candidates share the fillers of both slots (Lin and Pantel) or some anchor pairs (TE/ASE). A fitted model weighs each.
"""

from pathlib import Path

import numpy as np
import pyarrow as pa
from scipy import sparse

from entailgraph.graph.build.corpus.distributions import Vectors
from entailgraph.graph.build.templates.rules import LOWEST_CERTAINTY, TemplateRule, add_template_rules
from entailgraph.graph.build.workspace import Workspace
from entailgraph.graph.fitted import load_model
from entailgraph.graph.relations import IMPLIES
from entailgraph.graph.search.array_files import Array
from entailgraph.graph.search.chains import Scope
from entailgraph.graph.search.kernel import START
from entailgraph.graph.search.snapshot import Snapshot
from entailgraph.graph.search.traversal import search_many
from entailgraph.graph.templates.reading import role
from entailgraph.graph.templates.template import ACTIVE, COPULA, PASSIVE, Parts, Template, parts_of

SHARED_FILLERS = "shared-fillers"
MODEL = Path(__file__).with_name("fillers.json")
_MOST_PREDICATES = 10_000  # the commonest, which are all compared with each other
_NEIGHBOURS = 4
_LEAST_LIKENESS = 0.04
_BLOCK = 250
_KNOWN = Scope(0.2, max_hops=1, relations=(IMPLIES,))

_COMMONEST = f"""
SELECT lhs[3:] AS predicate, lhs AS x, 'Y' || lhs[2:] AS y FROM slot WHERE lhs[1] = 'X'
GROUP BY lhs ORDER BY sum(count) DESC, lhs LIMIT {_MOST_PREDICATES}
"""
_CANDIDATES = """
WITH pair AS (
    FROM alike UNION SELECT conclusion, premise, is_swapped FROM alike
    UNION SELECT premise, conclusion, is_swapped FROM anchored WHERE breadth >= 2
), used AS (
    SELECT lhs[3:] AS predicate, sum(count)::DOUBLE AS uses FROM slot WHERE lhs[1] = 'X' GROUP BY lhs
)
SELECT pair.*, coalesce(anchors, 0) AS anchors, coalesce(breadth, 0) AS breadth, premise_said, conclusion_said,
    a.uses AS premise_uses, b.uses AS conclusion_uses, 'X ' || premise AS premise_x, 'Y ' || premise AS premise_y,
    if(is_swapped, 'Y ', 'X ') || conclusion AS conclusion_x, if(is_swapped, 'X ', 'Y ') || conclusion AS conclusion_y
FROM pair LEFT JOIN anchored USING (premise, conclusion, is_swapped)
JOIN used AS a ON a.predicate = premise JOIN used AS b ON b.predicate = conclusion
ORDER BY premise, conclusion, is_swapped
"""
# Its reason is two sentences about one anchor pair, or else a sentence for each predicate.
_SHOWN = """
WITH example AS (
    SELECT predicate, hash(sentence) AS said, min(sentence) AS sentence, min(source) AS source
    FROM statement WHERE predicate IN (SELECT unnest([premise, conclusion]) FROM chosen) GROUP BY ALL
), shortest AS (
    SELECT predicate, arg_min(said, (length(sentence), sentence)) AS said FROM example GROUP BY predicate
)
SELECT premise, conclusion, is_swapped, chance, a.sentence || ' | ' || b.sentence, coalesce(a.source, b.source)
FROM chosen JOIN shortest AS first ON first.predicate = premise JOIN shortest AS second ON second.predicate = conclusion
JOIN example AS a ON a.predicate = premise AND a.said = coalesce(premise_said, first.said)
JOIN example AS b ON b.predicate = conclusion AND b.said = coalesce(conclusion_said, second.said)
"""


def add_corpus_templates(work: Workspace, snapshot: Snapshot) -> None:
    pairs, features = candidates(work, snapshot)
    chances = load_model(MODEL).probability(features)
    work.table("chosen", pairs.append_column("chance", pa.array(chances)).filter(chances >= LOWEST_CERTAINTY))
    rules = [
        TemplateRule(Template(premise), Template(conclusion, is_swapped), SHARED_FILLERS, *reason)
        for premise, conclusion, is_swapped, *reason in work.rows(_SHOWN)
    ]
    work.drop(["chosen"])
    add_template_rules(work, rules)


def candidates(work: Workspace, snapshot: Snapshot) -> tuple[pa.Table, dict[str, Array]]:
    """Each premise and conclusion, with whether their slots are swapped; and the model's features of each."""
    work.run("templates/anchors")
    slots = Vectors(work.database, "FROM slot")
    work.table("alike", _alike(work.database.sql(_COMMONEST).to_arrow_table(), slots))
    pairs = work.database.sql(_CANDIDATES).to_arrow_table()
    work.drop(["slot", "anchored", "alike"])
    x, y = (slots.compare(pairs[f"premise_{slot}"], pairs[f"conclusion_{slot}"]) for slot in "xy")
    lin, weeds = (np.sqrt(x[name].clip(min=0) * y[name].clip(min=0)) for name in ("lin", "weeds"))
    anchors, breadth, own, other = (
        np.asarray(pairs[name], float) for name in ("anchors", "breadth", "premise_uses", "conclusion_uses")
    )
    features = {
        "likeness": np.sqrt(lin),
        "inclusion": np.sqrt(weeds),  # a premise's fillers are among its conclusion's, which gives the direction
        "anchors": np.log1p(anchors),
        "anchor_breadth": np.log1p(breadth),
        "anchored_share": np.sqrt(anchors / own),
        "premise_uses": np.log(own),
        "conclusion_uses": np.log(other),
    }
    sides = zip(*(pairs[name].to_pylist() for name in ("premise", "conclusion", "is_swapped")), strict=True)
    worded = [(parts_of(premise), parts_of(conclusion), is_swapped) for premise, conclusion, is_swapped in sides]
    return pairs, features | _wording(worded) | {"lexicon": _in_lexicon(snapshot, worded)}


def _alike(commonest: pa.Table, slots: Vectors) -> pa.Table:
    """The nearest neighbours of each predicate, by the geometric mean of the two slots' cosines."""
    rows = np.array([slots.rows_of(commonest[slot]) for slot in "xy"])
    predicates, rows = commonest["predicate"].filter(is_kept := (rows >= 0).all(axis=0)), rows[:, is_kept]
    units, count = slots.distributions.unit_rows(), len(predicates)
    x, y = units[rows[0]], units[rows[1]]
    straight_first, swapped_first = sparse.vstack([x, y]).T.tocsr(), sparse.vstack([y, x]).T.tocsr()
    ones, others = [np.empty(0, int)], [np.empty(0, int)]
    for start in range(0, count, _BLOCK):
        block = slice(start, start + _BLOCK)
        likeness = np.sqrt((x[block] @ straight_first).multiply(y[block] @ swapped_first).toarray())
        own = np.arange(len(likeness))
        likeness[own, start + own] = likeness[own, count + start + own] = 0
        least = np.sort(likeness)[:, -min(_NEIGHBOURS, count)].clip(min=_LEAST_LIKENESS)
        one, other = np.nonzero(likeness >= least[:, None])
        ones.append(start + one)
        others.append(other)
    one, other = np.concatenate(ones), np.concatenate(others)
    conclusions = predicates.take(np.where(other >= count, other - count, other))
    return pa.table({"premise": predicates.take(one), "conclusion": conclusions, "is_swapped": other >= count})


def _wording(worded: list[tuple[Parts, Parts, bool]]) -> dict[str, Array]:
    rows = [
        (
            one.word == other.word and _keeps_roles(one, other, is_swapped),
            one.word == other.word and not _keeps_roles(one, other, is_swapped),
            (one.form, one.rest) == (other.form, other.rest) and not is_swapped,
            one.form == ACTIVE and role(one.word) == "light",
            other.form == ACTIVE and role(other.word) == "light",
        )
        for one, other, is_swapped in worded
    ]
    names = ("same_verb", "roles_changed", "same_frame", "light_premise", "light_conclusion")
    return dict(zip(names, np.array(rows, float).reshape(-1, len(names)).T, strict=True))


def _keeps_roles(one: Parts, other: Parts, is_swapped: bool) -> bool:
    return ((one.form == PASSIVE) != (other.form == PASSIVE)) == is_swapped


def _in_lexicon(snapshot: Snapshot, worded: list[tuple[Parts, Parts, bool]]) -> Array:
    """How surely WordNet has the one verb imply the other, whatever their prepositions."""

    def terms(parts: Parts) -> list[int]:
        verb = (parts._replace(rest="of") if parts.form == COPULA else Parts(parts.word, ACTIVE, "")).predicate
        return [
            term for has_object in (True, False) for term in snapshot.names.find(Template(verb, False, has_object).name)
        ]

    asked = [
        (place, start, goal)
        for place, (one, other, is_swapped) in enumerate(worded)
        if one.word != other.word and _keeps_roles(one, other, is_swapped)
        for start in terms(one)
        for goal in terms(other)
    ]
    sureness = np.zeros(len(worded))
    if asked:
        places, starts, goals = np.array(asked).T
        for chains in search_many(snapshot, starts, _KNOWN, goals=goals):
            np.maximum.at(sureness, places[chains.field(START)], chains.confidences())
    return sureness
