"""Which terms the name or the word in a condition stands for."""

from collections.abc import Sequence

import numpy as np

from entailgraph.graph import names, relations
from entailgraph.graph.phrases import NAME, PLACE, WORD
from entailgraph.graph.phrases.units import place_of
from entailgraph.graph.search.array_files import Array
from entailgraph.graph.search.flags import IS_ARTICLE, NAMED
from entailgraph.graph.search.words import TITLE, indexed_stems
from entailgraph.queries.ask.lists.known import MEMBERS, SORT_NAMES, Known, Reached, runs_backwards
from entailgraph.queries.ask.lists.likeness import distinct
from entailgraph.queries.ask.lists.parts import Runs

_SENSES = 4
_FIRST_SENSE = 3  # times as many members must speak for a later sense of a name
_COMMON = 3_000  # uses. A name that has more is seldom short for another
_SCHOOL = "University"
_BESIDE_A_NAME = ("The", "of", _SCHOOL)
_BY_SHORT_NAME = (relations.CREATED_BY, relations.FEATURES, relations.BELONGS_TO, relations.AWARD)


def targets_of(
    known: Known, text: str, kind: str, wanted: tuple[str, ...], members: Reached, sort: int
) -> tuple[int, ...]:
    """A word stands for its common senses. A name stands for the sense that most of the type's members lead to."""
    snapshot = known.snapshot
    name, _, within = text.partition(", ")
    forms = (text, *filter(known.has, [f"The {text}"]))
    found = list(dict.fromkeys(term for form in forms for term in known.meanings(form)))
    if not found and (within or names.split_qualifier(text)[1] or place_of(text)):
        found = _lying_in(known, known.meanings(place_of(text) or names.split_qualifier(name)[0]), within)
    if kind == NAME and runs_backwards(sort, wanted):
        for term in found:
            if any(edge.relation == wanted[0] for edge in snapshot.forward.each(term)):
                return (term,)
    if kind == NAME and found and snapshot.flags[found[0]] & IS_ARTICLE and not any(map(snapshot.rules_to, found)):
        return (found[0],)  # its article may name the members
    found = [term for term in found if snapshot.rules_to(term)]
    if kind == WORD:
        return tuple(term for term in found if not snapshot.flags[term] & NAMED)[:_SENSES]
    found = found[:1] if kind == PLACE else found[:_SENSES]
    if kind == NAME and wanted:
        found += _longer_names(known, text, wanted, members, found)
    if len(found) < 2 or not wanted:
        return tuple(found[:1])

    def support(term: int) -> float:
        reached = known.reaching((term,), MEMBERS._replace(relations=wanted))
        shared = (members.places_of(reached.terms) >= 0).sum() + len(reached) / 1000
        return shared * (_FIRST_SENSE if term == found[0] else 1) * (1 if snapshot.flags[term] & NAMED else 0.1)

    best = max(found, key=support)
    # A word that is spelt like the article has the rules that linking could not place.
    alike = (term for term in found if not snapshot.flags[term] & IS_ARTICLE and snapshot.names[term] == text)
    return tuple(dict.fromkeys([best, *alike]))


def group_called(known: Known, text: str, is_school: bool) -> tuple[int, ...]:
    """The organization that goes by just this name: *Liverpool F.C.* has players, and the city has none."""
    snapshot, said = known.snapshot, indexed_stems(text)
    terms = np.array([*known.meanings(text), *known.remembered(titles_with, (said,))], np.int64)

    def is_called_so(term: int) -> bool:
        name = names.split_qualifier(snapshot.names[term])[0]
        telling = (word for word in name.split() if word in text or not (word.isupper() or word in _BESIDE_A_NAME))
        return indexed_stems(" ".join(telling)) == said and (_SCHOOL in name.split()) == is_school

    groups = filter(is_called_so, terms[known.sorts[terms] == SORT_NAMES.index("organization")].tolist())
    return tuple(sorted(groups, key=snapshot.rules_to, reverse=True)[:1])


def titles_with(known: Known, runs: Runs) -> Array:
    """The terms that a name may be short for: *Premier League* for the *Russian Premier League*."""
    index, postings = known.snapshot.words, known.postings(runs)
    postings = postings[: len(postings) * (len(postings) < _COMMON)]
    return distinct(index.terms_at(postings[index.places_at(postings >> 1) == TITLE]))


def _longer_names(known: Known, text: str, wanted: Sequence[str], members: Reached, found: Sequence[int]) -> list[int]:
    """Makers, teams and prizes go by a part of their names: *Orwell*, *Chelsea*. Gives the one with most members."""
    ties = [name for name in wanted if name in _BY_SHORT_NAME]
    if " " in text or not ties or wanted[0] == relations.LOCATED_IN:
        return []
    terms = known.remembered(titles_with, (indexed_stems(text),))
    rules = known.snapshot.backward.of(terms := terms[known.snapshot.backward.degrees(terms) < _COMMON])
    is_tie = rules.have(*ties) & ((members.places_of(rules.far) >= 0) | (not len(members)))
    if not is_tie.any():
        return []
    best = int(terms[np.bincount(rules.places[is_tie]).argmax()])
    return [best] if best not in found and text in known.snapshot.names[best].split() else []


def _lying_in(known: Known, terms: Sequence[int], place: str) -> list[int]:
    """The senses of *Georgia* that *Georgia, US* can mean."""
    wider = tuple(known.meanings(place_of(place) or place)[:1]) if place else ()
    if not wider or not terms:
        return list(terms)
    inside = known.reaching(wider, MEMBERS._replace(relations=(relations.LOCATED_IN, relations.PART_OF)))
    return [term for term, at in zip(terms, inside.places_of(np.array(terms)), strict=True) if at >= 0] or [terms[0]]
