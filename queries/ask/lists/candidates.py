"""The terms that are worth judging for a phrase, and those that its own name settles."""

from collections.abc import Sequence
from operator import itemgetter

import numpy as np

from entailgraph.graph import names
from entailgraph.graph.phrases import GENDER, NAME, TIME, WORD
from entailgraph.graph.search import words
from entailgraph.graph.search.array_files import Array
from entailgraph.graph.search.chains import Scope
from entailgraph.graph.search.flags import IS_ALIAS
from entailgraph.graph.stems import stems
from entailgraph.queries.ask.lists.known import Known
from entailgraph.queries.ask.lists.likeness import distinct
from entailgraph.queries.ask.lists.parts import TYPE, Part, Reading
from entailgraph.queries.ask.lists.reading import read
from entailgraph.queries.ask.lists.signs import chains_for, may_show, show, size_of, told_of

_FEW = 12_000  # terms, which cost little to judge
_MANY = 1 << 40
_CORRECTED = 200  # phrases with a word in common that are read to see whether they say the same


def likely_candidates(known: Known, reading: Reading, scope: Scope) -> Array:
    """Those with a sign of every part. No other can reach the default cut-off."""
    groups = [group for _, group in _rarest_first(known, reading, scope)]
    terms = _with_signs(known, groups[0], scope, False) if groups else _united([])
    for group in groups[1:]:
        terms = terms[np.logical_or.reduce([may_show(known, part, scope, terms) for part in group])]
    return terms


def candidates(known: Known, reading: Reading, scope: Scope) -> Array:
    """Those with a sign of the rarest part, and those that lack it and have all the others."""
    sized = _rarest_first(known, reading, scope)
    found = [_with_signs(known, group, scope, True) for _, group in sized[:1]]
    if len(sized) > 1 and sized[1][0] < _FEW * (1 if len(sized) == 2 else 5):
        others = _with_signs(known, sized[1][1], scope, False)
        for size, group in sized[2:]:
            if size < _MANY:
                others = others[np.any([show(known, part, scope, others) for part in group], axis=0)]
        found.append(others)
    return _united(found)


def _rarest_first(known: Known, reading: Reading, scope: Scope) -> list[tuple[int, list[Part]]]:
    groups = (group for group in reading.groups() if not any(part.is_negated for part in group))
    return sorted(((sum(_size(known, part, scope) for part in group), group) for group in groups), key=itemgetter(0))


def _with_signs(known: Known, group: list[Part], scope: Scope, with_unsure: bool) -> Array:
    terms = _united([signs for part in group for signs in _signs(known, part, scope, with_unsure)])
    return terms[known.snapshot.flags[terms] & IS_ALIAS == 0]


def _size(known: Known, part: Part, scope: Scope) -> int:
    """A lifetime or a missing pronoun leaves no sign to look for, so times and genders come last."""
    is_long = part.kind == TIME and part.years is not None and part.years[1] - part.years[0] > 10
    return size_of(known, part, scope) + _MANY * (is_long or (part.kind == GENDER and known.snapshot.words.size > 0))


def _signs(known: Known, part: Part, scope: Scope, with_unsure: bool) -> list[Array]:
    index = known.snapshot.words
    found = [reached.terms for reached in chains_for(known, part, scope)]
    found += [index.terms_at(known.postings(part.spellings)), told_of(known, part)]
    if part.kind in (NAME, WORD, TYPE) and len(part.spellings[0]) > 1:
        rarest, second, *_ = sorted(map(index.postings, part.spellings[0]), key=len)
        terms = index.terms_at(rarest)
        if len(terms) > _FEW // 4 or not with_unsure:
            terms = _united([terms])
            terms = terms[index.articles(terms).hits(second).owners]
        found.append(terms)
    return found


def _united(lists: Sequence[Array]) -> Array:
    return distinct(np.concatenate([np.empty(0, np.int64), *lists]))


def in_category(known: Known, text: str, needs_plural: bool) -> tuple[Array, Array]:
    """The terms whose article is in a category of this very name, with the rows of those passages."""
    index, run = known.snapshot.words, words.indexed_stems(text)
    if not len(postings := known.postings((run,))):
        return _united([]), _united([])
    found = index.passages_at(postings >> 1)
    is_in = (found.places == words.CATEGORY) & (found.sizes == len(run))
    if needs_plural:
        is_in &= np.isin(found.labels, index.labels.find(words.PLURAL))
    terms, firsts = np.unique(index.terms_at(postings[is_in]), return_index=True)
    return terms, found.rows[is_in][firsts]


def same_phrases(known: Known, reading: Reading) -> tuple[int, ...]:
    """The terms that manual rules end in and that read as this phrase does."""
    if not (by_stem := known.corrected):
        return ()
    names_of = known.snapshot.names
    said = [
        reading.phrase.words,
        *(names_of[term] for part in reading.parts for term in (*part.types, *part.targets)[:3]),
    ]
    runs = {stem for text in said for stem in stems(names.split_qualifier(text)[0])}
    runs |= {stem for part in reading.parts for run in part.spellings for stem in run}
    lists = sorted((by_stem[stem] for stem in runs if stem in by_stem), key=len)
    near = list(dict.fromkeys(term for terms in lists for term in terms[:_CORRECTED]))[:_CORRECTED]
    return tuple(term for term in near if known.remembered(_sense, term) == reading.sense())


def _sense(known: Known, term: int) -> frozenset[tuple[object, ...]]:
    return read(known, known.snapshot.names[term]).sense()
