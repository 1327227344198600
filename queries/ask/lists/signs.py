"""Which terms have any sign of a part of a phrase: a chain, or its words."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from entailgraph.graph import relations, wordlists
from entailgraph.graph.phrases import GENDER, NAME, TIME, WORD
from entailgraph.graph.search.array_files import Array
from entailgraph.graph.search.chains import DEFAULT_CUT_OFF, Scope
from entailgraph.graph.search.edges import EdgeList
from entailgraph.graph.search.kernel import TERM
from entailgraph.queries.ask.lists.known import MEMBERS, SORT_NAMES, Known, Reached
from entailgraph.queries.ask.lists.likeness import Profile, distinct, places_in, profile_of
from entailgraph.queries.ask.lists.mentions import mentions_for
from entailgraph.queries.ask.lists.parts import TYPE, Part

_OF_TYPES = (relations.NAMES, relations.SAME_AS, *relations.TO_TYPES)
_LOOSE = tuple(name for name in relations.RELATIONS if name not in _OF_TYPES)
IMPLIED = 0.6  # of the terms that share a rule with a term have a part, for that rule to be a sign of it
_LOOSE_HOPS = 2
_SAMPLE = 200
_FEWEST_MEMBERS = 3
_UNSEEN = 10  # terms without a part are assumed beside those seen, so that a few examples imply nothing


def chains_for(known: Known, part: Part, scope: Scope) -> tuple[Reached, Reached, Reached]:
    """The chains to a part's types, those of its relations to its targets, and short ones of other relations."""
    if (found := known.chains.get((part, scope))) is None:
        reaching = known.dated if part.kind == TIME else known.reaching
        others = tuple(name for name in _LOOSE if name not in part.relations)
        hops = min(scope.max_hops or _LOOSE_HOPS, _LOOSE_HOPS)
        found = known.chains[part, scope] = (
            known.reaching(part.types, scope._replace(relations=(relations.IS_A,))),
            reaching(part.targets if part.relations else (), scope._replace(relations=part.relations)),
            reaching(part.targets, scope._replace(relations=others, min_confidence=0.4, max_hops=hops)),
        )
    return found


def size_of(known: Known, part: Part, scope: Scope) -> int:
    """About how many terms have a sign of a part."""
    return sum(map(len, chains_for(known, part, scope))) + len(known.postings(part.spellings))


def show(known: Known, part: Part, scope: Scope, terms: Array) -> Array:
    """Which of some terms have a chain or the words of a part."""
    has = np.zeros(len(terms), bool)
    for reached in filter(len, chains_for(known, part, scope)):
        has |= reached.places_of(terms) >= 0
    rest = (~has).nonzero()[0]
    has[rest[known.snapshot.words.articles(terms[rest]).hits(known.postings(part.spellings)).owners]] = True
    return has


def may_show(known: Known, part: Part, scope: Scope, terms: Array) -> Array:
    """The same, with every weaker sign too. A term that has none cannot reach the default cut-off."""
    if part.kind in (TIME, GENDER) or part.is_negated:
        return np.ones(len(terms), bool)
    has, index = show(known, part, scope, terms), known.snapshot.words
    if part.kind in (NAME, WORD):
        places = places_in(terms, told_of(known, part))
        has[places[places >= 0]] = True
    if len(part.spellings[0]) > 1:
        has[index.articles(terms).hits(min(map(index.postings, part.spellings[0]), key=len)).owners] = True
    if part.kind != TYPE and len(rest := np.flatnonzero(~has)):
        ends, shares = known.remembered(implications, part, scope)
        if (shares >= IMPLIED).any():
            rules = known.snapshot.forward.of(terms[rest])
            has[rest[rules.places[Profile(ends, shares).at(rules.far) >= IMPLIED]]] = True
    return has


class Sample(NamedTuple):
    terms: Array
    stands_for: int  # terms for each of these


def sample_of(known: Known, part: Part, scope: Scope) -> Sample:
    """Some terms that have a part: by a chain, unless few do."""
    found = chains_for(known, part, scope)[:2]
    terms = np.concatenate([reached.terms[reached.confidences >= DEFAULT_CUT_OFF] for reached in found])
    step = len(terms) // _SAMPLE + 1
    if len(terms) >= _SAMPLE // 10:
        return Sample(distinct(terms[::step]), step)
    postings = known.postings(part.spellings)
    step = len(postings) // _SAMPLE + 1
    return Sample(distinct(np.append(terms, known.snapshot.words.terms_at(postings[::step]))), step)


def implications(known: Known, part: Part, scope: Scope) -> Profile:
    """For the end of a rule, the share of the terms with that rule that have a part: most *pitchers* play baseball."""
    terms, stands_for = known.remembered(sample_of, part, scope)
    ends, counts = profile_of(known.snapshot, terms, np.ones(len(terms)))
    ends, others = ends[counts > 1], counts[counts > 1] - 1  # a term is no evidence for itself
    all_with_rule = known.snapshot.backward.degrees(ends) + max(stands_for, _UNSEEN)
    return Profile(ends, np.minimum(others * stands_for / all_with_rule, 1))


def sorts_within(known: Known, types: tuple[int, ...]) -> Array:
    """How many of a sample of a type's members have each sort. No country is among the languages."""
    members = known.reaching(types, MEMBERS)
    sure = members.terms[members.confidences >= DEFAULT_CUT_OFF]
    return np.bincount(known.sorts[sure[:: len(sure) // _SAMPLE + 1]], minlength=len(SORT_NAMES))


def is_membership(known: Known, part: Part, scope: Scope, sort: int) -> bool:
    """Whether places mostly belong to a part's name, as to an alliance, rather than lie in it."""
    if part.kind != NAME or SORT_NAMES[sort] != "place" or not len(related := chains_for(known, part, scope)[1]):
        return False
    sample = related.chains[:: len(related) // _SAMPLE + 1]
    ties = sample[known.sorts[sample.field(TERM)] == sort].relations()
    return ties.count(relations.BELONGS_TO) >= max(_FEWEST_MEMBERS, len(ties) / 2)


def first_names(known: Known, gender: int) -> dict[str, float]:
    """For a first name, the share of its bearers with a known gender who have this one."""
    bearers = {}
    for word in set(wordlists.mapping("genders").values()):
        for term in known.meanings(word)[:1]:
            rules = known.snapshot.backward.of(np.array([term]))
            people = rules.far[rules.have(relations.GENDER)]
            names = known.snapshot.names.decode(people) if len(people) else []
            bearers[term] = Counter(name.partition(" ")[0] for name in names)
    everyone = sum(bearers.values(), Counter[str]())
    return {name: count / (everyone[name] + 1) for name, count in bearers.get(gender, {}).items()}


def told_of(known: Known, part: Part) -> Array:
    """The terms that the rules or the article of a part's name lead to."""
    return np.concatenate([named_by(known, part).far, mentions_for(known, part).terms])


def named_by(known: Known, part: Part) -> EdgeList:
    """The rules that lead from a name, which may lead to the members: a novel's to its author."""
    rules: EdgeList = known.remembered(_rules_from, part.targets[: part.kind == NAME])
    return rules


def _rules_from(known: Known, terms: tuple[int, ...]) -> EdgeList:
    return known.snapshot.forward.of(np.array(terms, np.int64))
