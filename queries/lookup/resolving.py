"""Maps a user's list of names, product titles or category paths to terms."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from entailgraph.graph import names
from entailgraph.graph.errors import InputError
from entailgraph.graph.listed_names import context_of
from entailgraph.graph.search.array_files import Array
from entailgraph.graph.search.flags import NAMED
from entailgraph.graph.search.snapshot import Snapshot
from entailgraph.graph.stores.base import Store
from entailgraph.queries.lookup.candidates import TELLING, is_empty
from entailgraph.queries.lookup.choosing import (
    NO_TERM,
    UNLIKELY,
    Sense,
    article_first,
    listed,
    unlikely_senses,
    weighed,
)
from entailgraph.queries.lookup.compounds import Compounds
from entailgraph.queries.lookup.context import (
    SHORTEST_LIST,
    Description,
    Surroundings,
    context_features,
    context_words,
    describe,
    weighed_in,
)
from entailgraph.queries.lookup.heads import as_noun, keeps_kind, shorter_phrases
from entailgraph.queries.lookup.reach import snapshot_for
from entailgraph.queries.lookup.spellings import UNQUALIFIED, path_of
from entailgraph.queries.results import Result

FIELDS = ("text", "term", "confidence")
_CLEAR = 0.9  # a proper name that is this likely needs no help from its list
_SETTLED = 0.97  # a name that is this likely in its list is short for no compound
_NEIGHBOURS = 15  # on each side of a name: a list is mostly sorted by subject
_DETAIL = re.compile(r"(?i)\s+[-–—]\s|,\s|:\s|\s*[(\[](?=[^()]*\d)|\s(?:with|for|by|in)\s")
_MEASURES = re.compile(r"(?i)(?:\s+(?:x|pack of|\S*\d\S*(?: (?:[a-z]{1,2}|pack|pcs|inch)\b)?))+$")
_CONJUNCTION = re.compile(r"(?i)\s(?:&|and|\+)\s")


class Resolved(NamedTuple):
    term: str
    confidence: float
    is_head: bool  # the text names a kind of the term, and not the term itself


class _Reading(NamedTuple):
    """A text to look up for a row."""

    text: str
    certainty: float = 1  # that the row is a kind of what the text means
    context: str = ""  # the row's other words
    is_head: bool = False


def resolve(store: Store, texts: Sequence[str | None], context: str, candidates: int) -> Result:
    """A row for each text; with `candidates`, up to that many, however unlikely. `context` holds for all."""
    if candidates < 0:
        raise InputError(f"The number of candidates is 1 or more, not {candidates}.")
    rows: list[tuple[str | None, str | None, float]] = []
    unknown: list[str] = []
    doubtful: list[str] = []
    for text, (taken, found) in zip(texts, _weigh_rows(store, [text or "" for text in texts], context), strict=True):
        text = text and str(text)
        shown = found[:candidates] or ([taken] if taken else [])
        rows += [(text, term, round(confidence, 4)) for term, confidence, _ in shown] or [(text, None, 0.0)]
        if not shown and text is not None:
            (doubtful if found else unknown).append(text)
    notes = [f"No term is named {listed(list(dict.fromkeys(unknown)))}."] * bool(unknown)
    if doubtful:
        notes.append(
            f"No term is likely for {listed(list(dict.fromkeys(doubtful)))}; --candidates 3 shows the nearest."
        )
    return Result.of(FIELDS, rows, notes)


def resolved(store: Store, texts: Sequence[str]) -> list[Resolved | None]:
    """What `resolve` makes of each name of a vocabulary."""
    return [taken for taken, _ in _weigh_rows(store, texts, "")]


def terms_of(store: Store, texts: Sequence[str]) -> Array:
    """The same as terms of the store's whole snapshot, with NO_TERM for a name that is not resolved."""
    known = store.snapshot().names
    return np.array([known.find(it.term)[0] if it else NO_TERM for it in resolved(store, texts)], np.int64)


def _weigh_rows(store: Store, texts: Sequence[str], for_all: str) -> list[tuple[Resolved | None, list[Resolved]]]:
    """For each row, the term that is taken and all that it may mean. Rows of one context form a list."""
    contexts = [f"{for_all} {context_of(text)}".strip() for text in texts]
    titles = {text: list(_titles(text)) for text in texts}
    snapshot = snapshot_for(store, [title.text for its in titles.values() for title in its])
    lists: dict[str, dict[str, None]] = defaultdict(dict)
    for text, context in zip(texts, contexts, strict=True):
        lists[context][text] = None
    weigher = _Weigher(store, snapshot, titles)
    answers = {context: weigher.weigh_list(list(its), context) for context, its in lists.items()}
    rows = (answers[context][text] for text, context in zip(texts, contexts, strict=True))
    return [(taken, found or _guesses(snapshot, text)) for text, (taken, found) in zip(texts, rows, strict=True)]


def _guesses(snapshot: Snapshot, text: str) -> list[Resolved]:
    return [
        Resolved(snapshot.names[meaning.term], chance, False) for meaning, chance in unlikely_senses(snapshot, text)
    ]


def _titles(text: str) -> Iterator[_Reading]:
    """The text, and then what is left without a category's path, a product's details, and a conjunction."""
    yield _Reading(text)
    *path, last = path_of(text)
    if path:
        yield _Reading(last, context=" ".join(path[-2:]))
    title = _MEASURES.sub("", _DETAIL.split(last, maxsplit=1)[0])
    for part in dict.fromkeys([title, *reversed(_CONJUNCTION.split(title))]):
        if part and part != last:
            yield _Reading(part, context=" ".join([*path[-2:], last.replace(part, " ")]), is_head=True)


class _Weigher:
    def __init__(self, store: Store, snapshot: Snapshot, titles: dict[str, list[_Reading]]) -> None:
        self._store, self._snapshot, self._titles = store, snapshot, titles
        self._words = cache(partial(context_words, store))
        self._described: dict[int, Description] = {}
        self._compounds = Compounds(store, {it.text for its in titles.values() for it in its if it.text.isalpha()})

    def weigh_list(self, texts: list[str], context: str) -> dict[str, tuple[Resolved | None, list[Resolved]]]:
        usual = [weighed(self._snapshot, text)[:1] for text in texts]
        sure = {text: its[0].meaning.term for text, its in zip(texts, usual, strict=True) if self._told(its) >= TELLING}
        # Where most names are common nouns with capitals, all capitals are those of a heading.
        headings = sum(not (self._snapshot.flags[term] & NAMED or text.islower()) for text, term in sure.items())
        are_nouns = 2 * headings > max(len(sure), SHORTEST_LIST)
        readings = [
            self._readings(text, are_nouns and not _is_sole(found)) for text, found in zip(texts, usual, strict=True)
        ]
        senses = [[weighed(self._snapshot, reading.text) for reading in its] for its in readings]
        firsts = [its[0][0].meaning.term if its and its[0][0].probability >= UNLIKELY else None for its in senses]
        neighbours = {
            place: _around(firsts, place) if len(texts) >= SHORTEST_LIST else []
            for place, its in enumerate(senses)
            if its and (context or readings[place][0].context or self._is_open(readings[place][0].text, its[0]))
        }
        self._describe(
            {sense.meaning.term for place in neighbours for found in senses[place] for sense in found}.union(
                *neighbours.values()
            )
        )
        answers = {}
        for place, text in enumerate(texts):
            taken, ranked = answers[text] = self._weigh_row(readings[place], context, neighbours.get(place))
            if not taken or taken.confidence < _SETTLED:
                near = _around(firsts, place) if len(texts) >= SHORTEST_LIST else []
                title = readings[place][0] if readings[place] else self._titles[text][-1]
                if (near or context) and (compound := self._compound(title, taken, context, near)):
                    others = [it for it in ranked if it.term != compound.term]
                    others = [it._replace(confidence=it.confidence * (1 - compound.confidence)) for it in others]
                    answers[text] = compound, [compound, *others]
        return answers

    def _compound(self, title: _Reading, taken: Resolved | None, context: str, near: list[int]) -> Resolved | None:
        """Only a single word is short for a compound, and only a noun: a list of towns has no *Cheddar cheese*."""
        are_names = 2 * sum(bool(self._snapshot.flags[term] & NAMED) for term in near) > len(near)
        if not title.text.isalpha() or are_names:
            return None
        self._describe(set(near))
        around = Surroundings({}, [self._described[term] for term in near], True, f"{context} {title.context}".strip())
        own = self._snapshot.names.find(taken.term) if taken else []
        is_word = [is_empty(self._snapshot, term) and not self._snapshot.names[term].endswith(")") for term in own]
        told = taken.term if taken and not any(is_word) else None
        found = self._compounds.likeliest(title.text, told, taken.confidence if taken else 0, around)
        return Resolved(found[0], found[1] * title.certainty, title.is_head) if found else None

    def _is_open(self, text: str, senses: Sequence[Sense]) -> bool:
        """Whether a list could change a choice. The very title of an article yields only to a common noun."""
        if senses[0].probability == 1:
            return False
        if not all(self._snapshot.flags[sense.meaning.term] & NAMED for sense in senses):
            return True
        return self._snapshot.names[senses[0].meaning.term] != text and senses[0].probability < _CLEAR

    def _describe(self, terms: set[int]) -> None:
        if new := sorted(terms - self._described.keys()):
            described = describe(self._store, [self._snapshot.names[term] for term in new])
            self._described.update(zip(new, described, strict=True))

    def _readings(self, text: str, are_nouns: bool) -> list[_Reading]:
        """Those that have a sense, up to the first that is a likely name of a term that entails something."""
        found = []
        titles = [title._replace(text=as_noun(title.text)) if are_nouns else title for title in self._titles[text]]
        for reading in [*titles, *(head for title in reversed(titles) for head in _heads(title))]:
            senses = weighed(self._snapshot, reading.text)
            if reading.certainty < 1 and all(self._snapshot.flags[sense.meaning.term] & NAMED for sense in senses):
                continue
            if senses:
                found.append(reading)
                if self._told(senses) >= TELLING and not self._is_topic(reading.text, senses[0]):
                    break
        return found

    def _is_topic(self, text: str, sense: Sense) -> bool:
        """A plural that redirects to a proper name is mostly a topic of its article, and its head may say more."""
        term, matched, _ = sense.meaning
        return term != matched and bool(self._snapshot.flags[term] & NAMED) and names.key(text) != text.casefold()

    def _told(self, senses: Sequence[Sense]) -> float:
        return sum(probability for meaning, probability in senses if not is_empty(self._snapshot, meaning.term))

    def _weigh_row(
        self, readings: Sequence[_Reading], context: str, neighbours: list[int] | None
    ) -> tuple[Resolved | None, list[Resolved]]:
        """A later reading gets the chance that the earlier ones leave. Without `neighbours`, the row is certain."""
        found: dict[str, Resolved] = {}
        firsts, left = list[Resolved](), 1.0
        for text, certainty, own_context, is_head in readings:
            senses = weighed(self._snapshot, text)
            if neighbours is not None and (neighbours or context or own_context):
                said = f"{context} {own_context}".strip()
                around = Surroundings(
                    self._words(said), [self._described[it] for it in neighbours], bool(context), said
                )
                terms = [sense.meaning.term for sense in senses]
                features = context_features(text, [self._described[term] for term in terms], around)
                senses = weighed_in(self._snapshot, text, dict(zip(terms, features, strict=True)))
            # No surroundings speak for a stray alias of a word that entails nothing.
            stray = {it.meaning for it in weighed(self._snapshot, text)[1:] if it.meaning.matched != it.meaning.term}
            senses = [it for it in senses if not (it.meaning in stray and is_empty(self._snapshot, it.meaning.term))]
            senses = senses if text.endswith(UNQUALIFIED) else article_first(self._snapshot, senses)
            if certainty < 1:
                senses = [sense for sense in senses if not self._snapshot.flags[sense.meaning.term] & NAMED]
            its = [Resolved(self._snapshot.names[meaning.term], left * certainty * p, is_head) for meaning, p in senses]
            found = {it.term: it for it in its} | found
            firsts.append(found[its[0].term])
            left *= max(1 - sum(sense.probability for sense in senses), 0)
        if not firsts:
            return None, []
        best = max(firsts, key=lambda it: it.confidence)
        ranked = [best, *sorted((it for it in found.values() if it is not best), key=lambda it: -it.confidence)]
        if best.confidence >= UNLIKELY:
            return best, ranked
        return (firsts[0] if not (context or neighbours or firsts[0].is_head) else None), ranked


def _is_sole(senses: Sequence[Sense]) -> bool:
    return bool(senses) and senses[0].probability == 1


def _heads(title: _Reading) -> Iterator[_Reading]:
    text = title.text
    for shorter in shorter_phrases(text):
        yield _Reading(shorter.text, keeps_kind(text, shorter), " ".join([title.context, *shorter.dropped]), True)


def _around(terms: Sequence[int | None], place: int) -> list[int]:
    near = [*terms[max(place - _NEIGHBOURS, 0) : place], *terms[place + 1 : place + 1 + _NEIGHBOURS]]
    return [term for term in near if term is not None]
