"""The terms that are worth judging for a phrase, and those that its own name settles."""

from collections.abc import Sequence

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
from entailgraph.queries.ask.lists.signs import chains_for, named_by, show, size_of

_FEW = 12_000  # terms, which cost little to judge
_MANY = 1 << 40
_CORRECTED = 200  # phrases with a word in common that are read to see whether they say the same


def candidates(known: Known, reading: Reading, scope: Scope, with_unsure: bool = True) -> Array:
    """Those with a sign of the rarest part. The unsure ones lack it, and have all the others."""
    groups = [group for group in reading.groups() if not any(part.is_negated for part in group)]
    sized = sorted((sum(_size(known, part, scope) for part in group), at) for at, group in enumerate(groups))
    found = [signs for _, at in sized[:1] for part in groups[at] for signs in _signs(known, part, scope, with_unsure)]
    if with_unsure and len(sized) > 1 and sized[1][0] < _FEW * (1 if len(sized) == 2 else 5):
        others = _united([signs for part in groups[sized[1][1]] for signs in _signs(known, part, scope, False)])
        for size, at in sized[2:]:
            if size < _MANY:
                others = others[np.any([show(known, part, scope, others) for part in groups[at]], axis=0)]
        found.append(others)
    terms = _united(found)
    return terms[known.snapshot.flags[terms] & IS_ALIAS == 0]


def _size(known: Known, part: Part, scope: Scope) -> int:
    """A lifetime or a missing pronoun leaves no sign to look for, so times and genders come last."""
    is_long = part.kind == TIME and part.years is not None and part.years[1] - part.years[0] > 10
    return size_of(known, part, scope) + _MANY * (is_long or (part.kind == GENDER and known.snapshot.words.size > 0))


def _signs(known: Known, part: Part, scope: Scope, with_unsure: bool) -> list[Array]:
    index = known.snapshot.words
    found = [reached.terms for reached in chains_for(known, part, scope)]
    found += [index.terms_at(known.postings(part.spellings)), named_by(known, part).far]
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
    postings = known.postings((run,))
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
