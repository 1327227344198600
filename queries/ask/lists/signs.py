"""Which terms have any sign of a part of a phrase: a chain, or its words."""

import numpy as np

from entailgraph.graph import relations
from entailgraph.graph.phrases import TIME
from entailgraph.graph.search.array_files import Array
from entailgraph.graph.search.chains import Scope
from entailgraph.queries.ask.lists.known import Known, Reached
from entailgraph.queries.ask.lists.parts import Part

_LOOSE = tuple(name for name in relations.RELATIONS if name not in (relations.NAMES, relations.SAME_AS, relations.IS_A))
_SAMPLE = 200


def chains_for(known: Known, part: Part, scope: Scope) -> tuple[Reached, Reached, Reached]:
    """The chains to a part's types, those of its relations to its targets, and those of any relation."""
    if (part, scope) not in known.chains:
        reaching = known.dated if part.kind == TIME else known.reaching
        known.chains[part, scope] = (
            known.reaching(part.types, scope._replace(relations=(relations.IS_A,))),
            reaching(part.targets if part.relations else (), scope._replace(relations=part.relations)),
            reaching(part.targets, scope._replace(relations=_LOOSE, min_confidence=0.4)),
        )
    return known.chains[part, scope]


def size_of(known: Known, part: Part, scope: Scope) -> int:
    """About how many terms have a sign of a part."""
    return sum(map(len, chains_for(known, part, scope))) + len(known.postings(part.spellings))


def show(known: Known, part: Part, scope: Scope, terms: Array) -> Array:
    """Which of some terms have a chain or the words of a part."""
    has = np.zeros(len(terms), bool)
    for reached in filter(len, chains_for(known, part, scope)):
        has |= reached.places_of(terms) >= 0
    has[known.snapshot.words.articles(terms).hits(known.postings(part.spellings)).owners] = True
    return has


def sample_of(known: Known, part: Part, scope: Scope) -> Array:
    """Some terms that have a part: by a chain, unless few do."""
    terms = np.concatenate(
        [reached.terms[reached.confidences >= 0.5] for reached in chains_for(known, part, scope)[:2]]
    )
    if len(terms) < _SAMPLE // 10:
        postings = known.postings(part.spellings)
        terms = np.append(terms, known.snapshot.words.terms_at(postings[:: len(postings) // _SAMPLE + 1]))
    return np.unique(terms[:: len(terms) // _SAMPLE + 1])
