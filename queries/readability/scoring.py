"""The ease of documents, with their hardest words and what the graph offers in their place."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

import numpy as np

from entailgraph.graph.errors import InputError
from entailgraph.graph.stores.base import Store
from entailgraph.queries.readability.formula import ERRORS, Formula, measure, shipped_formula
from entailgraph.queries.readability.indicators import INDICATORS, Text, flesch, hardest_words
from entailgraph.queries.readability.plainer import Offers
from entailgraph.queries.results import Result

_FEWEST_RATINGS = 5
_HARDEST = 5
_DIGITS = 4


def readability(
    store: Store, documents: Iterable[tuple[Any, Text]], ratings: Sequence[tuple[Text, float]] | None, error: str
) -> Result:
    if error not in ERRORS:
        raise InputError(f'There is no error "{error}" to fit by; choose {" or ".join(ERRORS)}.')
    formula = shipped_formula() if ratings is None else _learned(ratings, error)
    columns: dict[str, list[Any]] = {name: [] for name in ("id", "ease", "flesch", *INDICATORS, "hardest")}
    sentences: list[dict[str, str]] = []  # for each document, that of each of its hardest words
    for id, text in documents:
        hardest = hardest_words(text, _HARDEST)
        sentences.append({word: text.sentence_with(word) for word in hardest})
        measured = measure([text])[0]
        scores = np.r_[formula.ease(measured), flesch(text) if text.words else np.nan, formula.normalised(measured)]
        rounded = scores.round(_DIGITS).tolist() if text.words else [None] * len(scores)
        for column, value in zip(columns.values(), [id, *rounded, hardest], strict=True):
            column.append(value)

    @cache
    def offers() -> Offers | None:
        hard = sorted({word for each in sentences for word in each})
        return Offers(store, hard) if hard and store.info() else None

    def plainer(its: dict[str, str]) -> list[str]:
        found = offers()
        return [f"{word}: {offer}" for word in its if found and (offer := found.in_sentence(word, its[word]))]

    def column_of(field: str, rows: slice) -> list[Any]:
        if field == "plainer":
            return list(map(plainer, sentences[rows]))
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
