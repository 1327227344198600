"""The rules between templates that a corpus gives.

Candidates share the fillers of both slots (Lin and Pantel), some anchor pairs (TE/ASE), their word, or a rule of
WordNet between their words. A fitted model weighs each.
"""

from pathlib import Path

import numpy as np
import pyarrow as pa
from scipy import sparse

from entailgraph.graph.build.corpus.classifier import held_back
from entailgraph.graph.build.corpus.distributions import Vectors
from entailgraph.graph.build.templates.rules import LOWEST_CHANCE, TemplateRule, add_template_rules
from entailgraph.graph.build.workspace import Workspace
from entailgraph.graph.fitted import load_model
from entailgraph.graph.search.array_files import Array
from entailgraph.graph.templates.reading import role
from entailgraph.graph.templates.template import ACTIVE, COPULA, Parts, Template, parts_of

SHARED_FILLERS = "shared-fillers"
MODEL = Path(__file__).with_name("fillers.json")
_MOST_PREDICATES = 10_000  # the commonest, which are all compared with each other
_NEIGHBOURS = 4
_LEAST_LIKENESS = 0.04
_BLOCK = 250
_SURE = 0.75
_WORDING = pa.schema(
    dict.fromkeys(("predicate", "word", "form", "rest"), pa.string())
    | {"is_light": pa.bool_(), "listed_as": pa.list_(pa.string())}
)

_PREDICATES = "SELECT DISTINCT lhs[3:] FROM slot"
_COMMONEST = f"""
SELECT lhs[3:] AS predicate, lhs AS x, 'Y' || lhs[2:] AS y FROM slot WHERE lhs[1] = 'X'
GROUP BY lhs ORDER BY sum(count) DESC, lhs LIMIT {_MOST_PREDICATES}
"""
# Its reason is two sentences about one anchor pair, or else a sentence for each predicate.
_SHOWN = """
WITH shortest AS (
    SELECT predicate, arg_min(said, (size, said)) AS said FROM triple
    WHERE predicate IN (SELECT unnest([premise, conclusion]) FROM chosen) GROUP BY predicate
), reasoned AS (
    SELECT chosen.* REPLACE (coalesce(premise_said, a.said) AS premise_said,
        coalesce(conclusion_said, b.said) AS conclusion_said)
    FROM chosen JOIN shortest AS a ON a.predicate = premise JOIN shortest AS b ON b.predicate = conclusion
), example AS (
    SELECT hash(sentence) AS said, min(sentence) AS sentence, min(source) AS source FROM clause
    WHERE said IN (SELECT unnest([premise_said, conclusion_said]) FROM reasoned) GROUP BY ALL
)
SELECT premise, conclusion, is_swapped, chance, a.sentence || ' | ' || b.sentence, coalesce(a.source, b.source)
FROM reasoned JOIN example AS a ON a.said = premise_said JOIN example AS b ON b.said = conclusion_said
WHERE chance > lexicon_in_frame OR contains(premise, ' ')  -- or else WordNet has this very rule, and is surer of it
"""


def add_corpus_templates(work: Workspace) -> None:
    pairs, features = candidates(work)
    chances = held_back(load_model(MODEL).probability(features), _SURE)
    work.table("chosen", pairs.append_column("chance", pa.array(chances)).filter(chances >= LOWEST_CHANCE))
    rules = [
        TemplateRule(Template(premise), Template(conclusion, is_swapped), SHARED_FILLERS, *reason)
        for premise, conclusion, is_swapped, *reason in work.rows(_SHOWN)
    ]
    work.drop(["chosen", "triple"])
    add_template_rules(work, rules)


def candidates(work: Workspace) -> tuple[pa.Table, dict[str, Array]]:
    """Each premise and conclusion, with whether their slots are swapped; and the model's features of each."""
    work.run("templates/anchors")
    slots = Vectors(work.database, "FROM slot")
    work.table("alike", _alike(work.database.sql(_COMMONEST).to_arrow_table(), slots))
    work.table("wording", _wordings([predicate for (predicate,) in work.rows(_PREDICATES)]))
    work.run("templates/pairs")
    pairs = work.database.table("template_pair").order("premise, conclusion, is_swapped").to_arrow_table()
    work.drop(["slot", "slot_sort", "anchored", "alike", "wording", "template_pair"])
    x, y = (slots.compare(pairs[f"premise_{slot}"], pairs[f"conclusion_{slot}"]) for slot in "xy")
    lin, weeds = (np.sqrt(x[name].clip(min=0) * y[name].clip(min=0)) for name in ("lin", "weeds"))
    names = pairs.schema.names
    features = {name: np.array(pairs[name].cast(pa.float64())) for name in names[names.index("anchors") :]}
    # A premise's fillers are among its conclusion's, which gives the direction.
    features |= {"likeness": np.sqrt(lin), "inclusion": np.sqrt(weeds)}
    return pairs.filter(lin > 0), {name: values[lin > 0] for name, values in features.items()}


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


def _wordings(predicates: list[str]) -> pa.Table:
    """The parts of each, and the templates by which WordNet knows its word."""
    rows = []
    for predicate in predicates:
        word, form, rest = parts = parts_of(predicate)
        bare = (parts._replace(rest="of") if form == COPULA else Parts(word, ACTIVE, "")).predicate
        listed = {Template(bare).name, Template(predicate).name, Template(bare.removesuffix(" of"), False, False).name}
        is_light = form == ACTIVE and role(word) == "light"
        rows.append(dict(zip(_WORDING.names, (predicate, word, form, rest, is_light, sorted(listed)), strict=True)))
    return pa.Table.from_pylist(rows, _WORDING)
