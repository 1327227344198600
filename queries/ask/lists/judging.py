"""Whether one part of a phrase holds for some terms: by a chain, or else by their articles' own words."""

from typing import NamedTuple

import numpy as np

from entailgraph.graph import wordlists
from entailgraph.graph.phrases import GENDER, NAME, PLACE, WORD
from entailgraph.graph.relations import LOCATED_IN, ORIGIN, RELATIONS
from entailgraph.graph.relations import TIME as TIME_RELATION
from entailgraph.graph.search.array_files import Array
from entailgraph.graph.search.chains import DEFAULT_CUT_OFF
from entailgraph.graph.search.kernel import RELATION
from entailgraph.queries.ask.lists.evidence import Evidence, Subject
from entailgraph.queries.ask.lists.known import PERSON
from entailgraph.queries.ask.lists.model import part_model
from entailgraph.queries.ask.lists.parts import TYPE, Part, Reading
from entailgraph.queries.ask.lists.signs import chains_for

BY_WORDS, BY_TYPE, BY_RELATION = range(3)  # the last two follow the order of `chains_for`
_SUREST_WORDS = 0.96  # words alone are never surer than a definition that was parsed
UNSHOWN = 0.4  # the most that a part can be worth with nothing to show for it: below the default cut-off
_OTHER_SORT = 0.1  # and with a term of another sort than the type's
_NOT_SAID, _SAID_OTHERWISE = 0.8, 0.95  # that a condition fails, where the article is silent or names something else


class Verdicts(NamedTuple):
    confidences: Array
    ways: Array
    places: Array  # of each chain among those of its way


def judge(subject: Subject, part: Part) -> Verdicts:
    by_chain, has_article = _by_chain(subject, part), subject.articles.exist
    may_gain = (has_article & (by_chain.confidences < _SUREST_WORDS)).any() and not subject.scope.methods
    if not (may_gain or part.is_negated):
        return by_chain
    evidence = Evidence(subject, part)
    by_words = np.where(has_article, _by_words(evidence, part, subject.reading), 0)
    confidences = np.maximum(by_chain.confidences, by_words)
    if part.is_negated:
        is_contradicted = evidence.shows("rule to something else")
        if part.rivals:
            elsewhere = subject.known.reaching(part.rivals, subject.scope._replace(relations=part.relations))
            is_contradicted = elsewhere.confidences_at(elsewhere.places_of(subject.terms)) >= DEFAULT_CUT_OFF
        silent = _NOT_SAID if part.is_understood and (part.kind == WORD or not part.relations) else UNSHOWN
        holds = np.where(evidence.has_any(), np.maximum(confidences, 1 - UNSHOWN), 0)
        confidences = (1 - holds) * np.where(is_contradicted, _SAID_OTHERWISE, silent)
        return Verdicts(confidences.round(2), np.full(len(confidences), BY_WORDS), by_chain.places)
    return Verdicts(confidences, np.where(by_words > by_chain.confidences, BY_WORDS, by_chain.ways), by_chain.places)


def _by_chain(subject: Subject, part: Part) -> Verdicts:
    to_type, related, _ = chains_for(subject.known, part, subject.scope)
    type_places, places = to_type.places_of(subject.terms), related.places_of(subject.terms)
    as_type, by_relation = to_type.confidences_at(type_places), related.confidences_at(places)
    if len(related) and part.sure_relations != part.relations:
        # An article's words weigh a relation that only suggests the part. A term without one has only the relation.
        codes = [RELATIONS.index(name) for name in part.sure_relations]
        by_relation[~np.isin(related.chains[places].field(RELATION), codes) & subject.articles.exist] = 0
    is_type = as_type >= by_relation
    ways = np.where(is_type, BY_TYPE, BY_RELATION)
    return Verdicts(np.maximum(as_type, by_relation), ways, np.where(is_type, type_places, places))


def _by_words(evidence: Evidence, part: Part, reading: Reading) -> Array:
    chances = part_model().chances(evidence) * _SUREST_WORDS
    is_shown = evidence.has_any() & (evidence["set apart"] == 0) & part.is_understood
    if part.kind == TYPE:
        is_shown &= _is_called_so(evidence, part, reading)
    else:
        is_shown &= _is_said_of_it(evidence, part, reading)
    chances = np.where(evidence["other sort"], chances * _OTHER_SORT, chances)
    return np.where(is_shown, chances, chances / (1 + chances * (1 / UNSHOWN - 1))).round(3)


def _is_called_so(evidence: Evidence, part: Part, reading: Reading) -> Array:
    """A person has many callings. A thing has few types, and its definition has named them already."""
    if reading.sort == PERSON:
        is_surname = evidence.shows("in title") & evidence.shows("in other case") & ~evidence.shows("after is")
        return evidence.shows("same sort") & ~is_surname & evidence.shows("in first sentence", "in field", "after is")
    if not part.types:
        return evidence.shows("in first sentence", "in field")
    return evidence.shows("is field") | (evidence.shows("after is") & ~evidence.shows("rule to something else"))


def _is_said_of_it(evidence: Evidence, part: Part, reading: Reading) -> Array:
    """An article mentions much. Its words must stand where they can be about its subject, in the way that is asked."""
    if part.years:
        is_life = TIME_RELATION not in part.relations  # a birth or a death has one year, and it stands first
        return evidence.shows("lifetime", "chain") | (evidence.shows("in field", "after cue") & (not is_life))
    if part.kind == GENDER:
        return ~evidence.shows("rule to something else")
    if part.is_office:
        return evidence.shows("just after head", "cue in label")
    if part.text in wordlists.words("non_subsective"):
        return evidence.shows("just before head") & evidence.shows("in first sentence")
    if part.is_compound:
        is_close = evidence.shows("before head") & evidence.shows("in first sentence")
        return is_close | evidence.shows("just before head", "is field")
    is_placed = evidence.shows("in field", "before head", "after head", "after like cue", "cue in label")
    if evidence.shows("has verb").any():
        is_placed = evidence.shows("after cue", "cue in label")
    elif reading.sort == PERSON and part.kind == NAME:
        is_placed |= evidence.shows("uses", "chain")
    else:
        is_placed |= evidence.shows("in first sentence", "just after cue")
        is_placed |= evidence.shows("chain") & (part.kind != WORD)  # a musician who directs is no music director
    if part.kind in (NAME, PLACE):
        is_placed &= evidence.shows("stands alone", "chain")
        if (
            reading.sort != PERSON
            and part.relations[:1] in ((LOCATED_IN,), (ORIGIN,))
            and (part.cue or part.kind == PLACE)
        ):
            is_placed &= ~evidence.shows("begins a name") | evidence.shows("is field")  # "British Columbia"
    return is_placed
