"""The ease of documents, with their hardest words and what the graph offers in their place."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

import numpy as np

from entailgraph.graph import names
from entailgraph.graph.errors import InputError
from entailgraph.graph.relations import IS_A, SAME_AS
from entailgraph.graph.search.chains import Scope
from entailgraph.graph.search.flags import NAMED
from entailgraph.graph.search.kernel import TERM
from entailgraph.graph.search.snapshot import Snapshot
from entailgraph.graph.search.traversal import search
from entailgraph.graph.stores.base import Store
from entailgraph.graph.wordlists import words
from entailgraph.queries.lookup import look_up, snapshot_for
from entailgraph.queries.readability.formula import ERRORS, Formula, measure, shipped_formula
from entailgraph.queries.readability.indicators import INDICATORS, Text, flesch, frequency, hardest_words
from entailgraph.queries.results import Result

_FEWEST_RATINGS = 5
_HARDEST = 5
_PLAINER_BY = 0.5  # on the Zipf scale: three times as common
_NEAR = Scope(0.7, max_hops=2, relations=(SAME_AS, IS_A))
_DIGITS = 4
# A wiki redirects verbs and adjectives to a noun that cannot take their place: "speckled" to a trout.
_NO_NOUN = re.compile("(?:ed|ing|ly|ous|ic|al|ive|ful|less|ble)$")


def readability(
    store: Store, documents: Iterable[tuple[Any, Text]], ratings: Sequence[tuple[Text, float]] | None, error: str
) -> Result:
    if error not in ERRORS:
        raise InputError(f'There is no error "{error}" to fit by; choose {" or ".join(ERRORS)}.')
    formula = shipped_formula() if ratings is None else _learned(ratings, error)
    columns: dict[str, list[Any]] = {name: [] for name in ("id", "ease", "flesch", *INDICATORS, "hardest")}
    for id, text in documents:
        measured = measure([text])[0]
        scores = np.r_[formula.ease(measured), flesch(text) if text.words else np.nan, formula.normalised(measured)]
        rounded = scores.round(_DIGITS).tolist() if text.words else [None] * len(scores)
        for column, value in zip(columns.values(), [id, *rounded, hardest_words(text, _HARDEST)], strict=True):
            column.append(value)

    @cache
    def offers() -> dict[str, str]:
        hard = sorted({word for listed in columns["hardest"] for word in listed})
        if not hard or store.info() is None:
            return {}
        snapshot = snapshot_for(store, hard, _NEAR)
        return {word: f"{word}: {offer}" for word in hard if (offer := _plainer(snapshot, word))}

    def column_of(field: str, rows: slice) -> list[Any]:
        if field == "plainer":
            return [[offers()[word] for word in listed if word in offers()] for listed in columns["hardest"][rows]]
        return columns[field][rows]

    notes = [] if ratings is None else [_weights_note(formula)]
    return Result((*columns, "plainer"), len(columns["id"]), column_of, notes.copy)


def _learned(ratings: Sequence[tuple[Text, float]], error: str) -> Formula:
    rated = [(text, ease) for text, ease in ratings if text.words]
    eases = np.array([ease for _, ease in rated])
    if len(rated) < _FEWEST_RATINGS or not np.ptp(eases):
        raise InputError(f"Learning takes at least {_FEWEST_RATINGS} rated texts, not all of the same ease.")
    return Formula.fit(measure([text for text, _ in rated]), eases, error)


def _weights_note(formula: Formula) -> str:
    ranked = sorted(zip(formula.weights.tolist(), INDICATORS, strict=True), reverse=True)
    return f"Learned weights: {', '.join(f'{name} {weight:.3f}' for weight, name in ranked if weight)}."


def _plainer(snapshot: Snapshot, word: str) -> str | None:
    """The commonest synonym, or else the nearest type, where that is clearly more common than the word."""
    meaning = look_up(snapshot, word)
    if meaning is None or snapshot.flags[meaning.term] & NAMED or snapshot.names[meaning.matched].isupper():
        return None
    if meaning.matched != meaning.term and _NO_NOUN.search(word):
        return None
    chains = search(snapshot, meaning.term, _NEAR)
    reached = [(meaning.term, SAME_AS), *zip(chains.field(TERM).tolist(), chains.relations(), strict=True)]
    least = max(frequency(word), frequency(names.singular(word))) + _PLAINER_BY
    synonyms, types = [], []
    for term, relation in reached:
        key = snapshot.keys[term]
        # A phrase is as plain as its rarest word. One that has the hard word in it is thus never offered.
        if not snapshot.flags[term] & NAMED and (plainness := min(map(frequency, key.split()))) >= least:
            if relation == SAME_AS:
                synonyms.append((-key.count(" "), plainness, key))
            elif key not in words("vague_types"):
                types.append(key)
    return max(synonyms)[2] if synonyms else f"a kind of {types[0]}" if types else None
