"""Whether one part of a phrase holds for some terms: by a chain, or else by their articles' own words."""

from typing import NamedTuple

import numpy as np

from entailgraph.graph import wordlists
from entailgraph.graph.phrases import GENDER, TIME, WORD
from entailgraph.graph.relations import RELATIONS
from entailgraph.graph.relations import TIME as TIME_RELATION
from entailgraph.graph.search.array_files import Array
from entailgraph.graph.search.chains import DEFAULT_CUT_OFF
from entailgraph.graph.search.kernel import RELATION
from entailgraph.queries.ask.lists.evidence import Evidence
from entailgraph.queries.ask.lists.known import runs_backwards
from entailgraph.queries.ask.lists.model import part_chances
from entailgraph.queries.ask.lists.parts import TYPE, Part
from entailgraph.queries.ask.lists.signs import IMPLIED, chains_for, is_membership
from entailgraph.queries.ask.lists.subject import Subject

BY_WORDS, BY_TYPE, BY_RELATION = range(3)  # the last two follow the order of `chains_for`
SUREST_WORDS = 0.96  # words alone are never surer than a definition that was parsed
UNSHOWN = 0.4  # the most that a part can be worth with nothing to show for it: below the default cut-off
_AT_ODDS = 0.1  # and where the graph says otherwise
_NAMED_AS_MAKER = 0.9  # of those whom a work names as its maker or cast did what a question asks
_NOT_SAID, _SAID_OTHERWISE = 0.8, 0.95  # that a condition fails, where the article is silent or names something else


class Verdicts(NamedTuple):
    confidences: Array
    ways: Array
    places: Array  # of each chain among those of its way
    is_shown: Array
    estimates: Array  # what the model makes of all the evidence, which may speak against a chain


def judge(subject: Subject, part: Part) -> Verdicts:
    by_chain, has_article = _by_chain(subject, part), subject.articles.exist
    if (subject.scope.methods or not has_article.any()) and not part.is_negated:
        return by_chain
    evidence = Evidence(subject, part)
    chances = part_chances(evidence) * np.where(_is_at_odds(evidence, part), _AT_ODDS, 1)
    if runs_backwards(subject.reading.sort, part.relations):
        chances = np.maximum(chances, evidence["named in the way asked"] * _NAMED_AS_MAKER)
    by_words = (has_article * chances * SUREST_WORDS).round(4)
    confidences = np.maximum(by_chain.confidences, by_words)
    if part.is_negated:
        is_contradicted = evidence.shows("rule to something else")
        if part.rivals:
            elsewhere = subject.known.reaching(part.rivals, subject.scope._replace(relations=part.relations))
            is_contradicted = elsewhere.confidences_at(elsewhere.places_of(subject.terms)) >= DEFAULT_CUT_OFF
        silent = _NOT_SAID if part.is_understood and (part.kind == WORD or not part.relations) else UNSHOWN
        holds = np.where(evidence.has_any(), np.maximum(confidences, 1 - UNSHOWN), 0)
        confidences = (1 - holds) * np.where(is_contradicted, _SAID_OTHERWISE, silent)
        confidences = confidences.round(2)
        return Verdicts(confidences, np.full(len(confidences), BY_WORDS), by_chain.places, confidences > 0, confidences)
    is_worded = by_words > by_chain.confidences
    has_sign = _is_shown(evidence, part)
    if is_membership(subject.known, part, subject.scope, subject.reading.sort):
        has_sign &= _is_said_to_belong(evidence)
    is_shown = ~is_worded | has_sign
    estimates = np.where(has_article, chances.round(4), confidences)
    return Verdicts(confidences, np.where(is_worded, BY_WORDS, by_chain.ways), by_chain.places, is_shown, estimates)


def _by_chain(subject: Subject, part: Part) -> Verdicts:
    to_type, related, _ = chains_for(subject.known, part, subject.scope)
    type_places, places = to_type.places_of(subject.terms), related.places_of(subject.terms)
    as_type, by_relation = to_type.confidences_at(type_places), related.confidences_at(places)
    if len(related) and part.sure_relations != part.relations:
        # An article's words weigh a relation that only suggests the part. A term without one has only the relation.
        codes = [RELATIONS.index(name) for name in part.sure_relations]
        by_relation[~np.isin(related.chains[places].field(RELATION), codes) & subject.articles.exist] = 0
    is_type = as_type >= by_relation
    ways, confidences = np.where(is_type, BY_TYPE, BY_RELATION), np.maximum(as_type, by_relation)
    return Verdicts(confidences, ways, np.where(is_type, type_places, places), np.ones(len(ways), bool), confidences)


def _is_at_odds(evidence: Evidence, part: Part) -> Array:
    """A term has one sort, one gender, one birth and one death. Words for another are about something else."""
    if part.kind == GENDER or (part.kind == TIME and TIME_RELATION not in part.relations):
        return evidence.shows("other sort") | (evidence.shows("rule to something else") & ~evidence.shows("lifetime"))
    return evidence.shows("other sort")


def _is_said_to_belong(evidence: Evidence) -> Array:
    """A country's article names the alliances that it trades or quarrels with too."""
    is_listed = evidence.shows("in series") & evidence.shows("clean") & ~evidence.shows("near hedge")
    return is_listed | evidence.shows("chain", "after tie", "in field", "named by it", "mentioned")


def _is_shown(evidence: Evidence, part: Part) -> Array:
    """Whatever the model makes of it, a part needs something that a reason can show."""
    if part.kind == TIME:
        has_sign = evidence.shows("is dated")
    elif part.text in wordlists.words("non_subsective"):
        has_sign = evidence.shows("before head") & evidence.shows("in first sentence")
    else:
        has_sign = evidence.has_any() | ((evidence["implied"] >= IMPLIED) & (part.kind != TYPE))
    if part.kind != TIME:  # "not a member of", and for a post also "the widow of"
        has_sign &= ~evidence.shows("only denied" if part.is_office else "only refused") | evidence.shows("chain")
    if part.kind == TYPE or part.is_office:
        has_sign &= ~evidence.shows("just set apart")
    if part.kind == TYPE:  # or, in a short list, the model of rows makes a film of a film director
        has_sign &= ~evidence.shows("other sort")
    return has_sign & part.is_understood
