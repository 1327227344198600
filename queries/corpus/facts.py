"""What a corpus says is generally true of a term, and what its types pass down to it."""

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection
from wordfreq import zipf_frequency

from entailgraph.graph.build.corpus.classifier import held_back
from entailgraph.graph.errors import UnknownTermError
from entailgraph.graph.fitted import load_model
from entailgraph.graph.relations import IS_A, SAME_AS
from entailgraph.graph.search.array_files import Array
from entailgraph.graph.search.chains import Scope
from entailgraph.graph.search.kernel import TERM
from entailgraph.graph.search.snapshot import Snapshot
from entailgraph.graph.search.traversal import search
from entailgraph.graph.stores.base import Store
from entailgraph.graph.templates.template import PASSIVE, parts_of
from entailgraph.graph.templates.verbs import base_form
from entailgraph.graph.wordlists import mapping, words
from entailgraph.queries.corpus.frames import frames
from entailgraph.queries.corpus.statistics import spellings, statements_of
from entailgraph.queries.lookup import look_up
from entailgraph.queries.results import Result

MODEL = Path(__file__).with_name("facts.json")
_TYPES = Scope(0.7, max_hops=3, relations=(IS_A, SAME_AS))
# Birds fly, and not every bird does. Other types than those of life mostly have several senses, as "organ" has.
_PASSED_DOWN, _PASSED_DOWN_ELSEWHERE = 0.9, 0.5
_LIVING_SORTS = frozenset(("animal", "plant"))
_NATURAL_SORTS = _LIVING_SORTS | {"substance"}
_TRAITS = ("is_term", "is_natural", "is_everyday", "starts_everyday")
_TECHNICAL = 3  # on the Zipf scale: once in a million words
_SURE = 0.6
_MISREAD = 0.05  # the share of a noun's uses that the parser may take for a verb
_OF_SINGLE_ONES = 0.45
_FEWEST_USES = 3  # of a triple that no generic sentence states

_CLAIMS = r"""
WITH own AS (FROM statement WHERE subject IN (SELECT unnest(?::VARCHAR[]))), used AS (
    SELECT subject, count(DISTINCT sentence) AS clauses, count(DISTINCT claim) AS claims FROM own GROUP BY subject
), owned AS (
    -- A noun that is mostly something's, as a diet or a colour is, means that of the text's topic.
    SELECT lhs AS subject, sum(count * regexp_matches(feature, '^(of|poss)>')::INT) / (sum(count) + 5) AS belonging
    FROM counts WHERE method = 'context' AND lhs IN (SELECT subject FROM used) GROUP BY lhs
), named AS (
    -- A name that starts a sentence passes for a common noun.
    SELECT lower(subject) AS subject, count(DISTINCT sentence) AS as_name FROM statement
    WHERE subject IN (SELECT upper(subject[1]) || subject[2:] FROM used) GROUP BY ALL
)
SELECT claim, subject, min(predicate) AS predicate, arg_min(object, predicate) AS object, min(verb) AS verb,
    bool_or(contains(coalesce(modifiers, ''), 'not')) AS is_denied, count(DISTINCT sentence) AS uses,
    min(sentence) AS sentence,
    -- The model's features.
    NOT starts_with(lower(claim), lower(subject) || ' ') AS is_counted,
    bool_or(verb = 'be' AND object IS NULL) AS only_describes,
    regexp_matches(claim, '\d') AS has_number,
    regexp_matches(claim, ' (is|are) (an? |the \w+ of)') AS classifies,
    regexp_matches(claim, ' (may|can|often|usually|typically|generally|commonly|sometimes) ') AS is_hedged,
    contains(subject, ' ') AS is_phrase,
    contains(claim, ' the ') AS has_definite,
    bool_or(predicate NOT LIKE '% %' AND object IS NOT NULL) AS is_transitive,
    if(is_transitive, 0, 1 / len(string_split(claim, ' '))) AS bareness,
    coalesce(any_value(belonging), 0) AS belonging,
    any_value(claims / (clauses + 1)) AS generic_share,
    any_value(ln(claims)) AS claims,
    any_value(ln(clauses)) AS clauses,
    coalesce(any_value(as_name / (as_name + clauses)), 0) AS name_share,
    bool_or(verb IN ('include', 'range', 'vary', 'exist')) AS only_lists
FROM own JOIN used USING (subject) LEFT JOIN owned USING (subject) LEFT JOIN named USING (subject)
WHERE claim IS NOT NULL
GROUP BY claim, subject ORDER BY subject, claim
"""
# A triple is strong where its predicate and object keep to the subject, as its share of their uses shows.
_TRIPLES = f"""
WITH plain AS (FROM statement WHERE modifiers IS NULL AND object IS NOT NULL), own AS (
    SELECT subject, predicate, object, count(DISTINCT sentence) AS uses,
        arg_min(sentence, (length(sentence), sentence)) AS sentence
    FROM plain WHERE subject IN (SELECT unnest(?::VARCHAR[])) AND object NOT IN (SELECT unnest(?::VARCHAR[]))
    GROUP BY ALL HAVING uses >= {_FEWEST_USES} AND count(claim) = 0
)
SELECT own.*, uses / of_all FROM own JOIN (
    SELECT predicate, object, count(DISTINCT sentence) AS of_all FROM plain SEMI JOIN own USING (predicate, object)
    GROUP BY ALL
) USING (predicate, object)
"""
_USES = "SELECT count_if(verb = $1), count_if(subject IN $2 OR object IN $2) FROM statement"


class Fact(NamedTuple):
    fact: str
    confidence: float
    subject: str  # the term, or the type that passes the fact down
    predicate: str
    object: str | None
    uses: int  # the sentences that say it
    sentence: str


def facts(store: Store, text: str, min_confidence: float) -> Result:
    """A word that the corpus uses more as a verb gives its frames, and so does any after "to"."""
    Scope(min_confidence).check()
    with statements_of(store, "`facts`") as database:
        snapshot, spelt = store.snapshot(), spellings(text)
        verb = base_form(text.strip().lower().removeprefix("to "))
        as_verb, as_noun = (count or 0 for count in database.execute(_USES, [verb, spelt]).fetchall()[0])
        if as_verb > as_noun:
            return frames(database, snapshot, verb)
        meaning = look_up(snapshot, text)
        if not meaning and not as_noun:
            raise UnknownTermError(text, store.suggest(text))
        own = dict.fromkeys([*spelt, *([snapshot.names[meaning.term]] if meaning else [])], 1.0)
        found = facts_about(database, snapshot, own, _inherited(snapshot, meaning.term) if meaning else {})
    notes = [f'"{text}" is a verb too; ask for "to {verb}" to see its frames.'] * (as_verb > _MISREAD * as_noun + 1)
    return Result.of(Fact._fields, [fact for fact in found if fact.confidence >= min_confidence], notes)


def facts_about(
    database: DuckDBPyConnection, snapshot: Snapshot, own: dict[str, float], types: dict[str, float]
) -> list[Fact]:
    """Surest first. Each subject comes with how surely what is said of it holds for the term."""
    shares = types | own
    claims = claims_of(database, list(shares))
    rows = claims.to_pylist()
    stated = {(row["verb"], row["is_denied"]) for row in rows if row["subject"] in own}
    chances = load_model(MODEL).probability(features_of(claims, snapshot)) * [shares[row["subject"]] for row in rows]
    found = [
        Fact(row["claim"], chance, *(row[field] for field in Fact._fields[2:]))
        for row, chance in zip(rows, held_back(chances, _SURE).round(3).tolist(), strict=True)
        if row["subject"] in own or (_holds_for_each(row) and (row["verb"], not row["is_denied"]) not in stated)
    ]
    triples = database.execute(_TRIPLES, [list(own), [*own, *words("empty_nouns"), "person"]]).fetchall()
    for subject, predicate, filler, uses, sentence, share in triples:
        # What is told of people, places and things is mostly told of single ones: "he sold his soul".
        is_general = _LIVING_SORTS & _sorts_of(snapshot, subject) and subject != "person"
        confidence = round(uses / (uses + 2) * share**0.25 * (1 if is_general else _OF_SINGLE_ONES), 3)
        found.append(Fact(f"{subject} {predicate} {filler}", confidence, subject, predicate, filler, uses, sentence))
    return sorted(found, key=lambda fact: (fact.subject not in own, -fact.confidence, fact.fact))


def _inherited(snapshot: Snapshot, term: int) -> dict[str, float]:
    """How surely what is said of each of a term's types and synonyms holds for it."""
    return {
        key: sure * (_PASSED_DOWN if _LIVING_SORTS & _sorts_of(snapshot, key) else _PASSED_DOWN_ELSEWHERE)
        for key, sure in _types_of(snapshot, term).items()
        if not _is_too_wide(key)
    }


def _is_too_wide(type: str) -> bool:
    """What a text says of animals or of substances, it says of those that it is about."""
    return type in (*mapping("ontological_sorts").values(), "organism", "food") or any(
        type in words(listed) for listed in ("top_types", "vague_types")
    )


def _holds_for_each(claim: dict[str, Any]) -> bool:
    """Whether it passes down. A hedge, a passive such as "are kept in zoos" or a definition holds of the kind only."""
    is_passive = parts_of(claim["predicate"]).form == PASSIVE
    return not (is_passive or claim["is_hedged"] or claim["classifies"] or claim["verb"] in words("whole_kind_verbs"))


def claims_of(database: DuckDBPyConnection, subjects: list[str]) -> pa.Table:
    return database.sql(_CLAIMS, params=[subjects]).to_arrow_table()


def features_of(claims: pa.Table, snapshot: Snapshot) -> dict[str, Array]:
    """An everyday subject, such as "winters", mostly means those of the text's topic. A natural kind means itself."""
    names, subjects = claims.schema.names, claims["subject"].to_pylist()
    features = {name: np.array(claims[name].to_pylist(), float) for name in names[names.index("sentence") + 1 :]}
    traits = {subject: _traits_of(snapshot, subject) for subject in set(subjects)}
    return features | {name: np.array([traits[subject][name] for subject in subjects]) for name in _TRAITS}


def _sorts_of(snapshot: Snapshot, subject: str) -> set[str | None]:
    meaning = look_up(snapshot, subject)
    return {
        mapping("ontological_sorts").get(key)
        for key in (subject, *(_types_of(snapshot, meaning.term) if meaning else ()))
    }


def _traits_of(snapshot: Snapshot, subject: str) -> dict[str, float]:
    is_natural = bool(_NATURAL_SORTS & _sorts_of(snapshot, subject))
    whole, first = (max(0, zipf_frequency(text, "en") - _TECHNICAL) for text in (subject, subject.split()[0]))
    values = look_up(snapshot, subject) is not None, is_natural, whole * (not is_natural), first * (" " in subject)
    return dict(zip(_TRAITS, values, strict=True))


def _types_of(snapshot: Snapshot, term: int) -> dict[str, float]:
    chains = search(snapshot, term, _TYPES)
    return dict(reversed([*zip(snapshot.keys.take(chains.field(TERM)), chains.confidences().tolist(), strict=True)]))
