"""Questions about templates such as "X buys Y", and about plain verbs.

A typed template has several readings, and a chain may start or end at any of them. A rule between two verbs also
holds within a frame: since to purchase is to buy, what is purchased from Y is bought from Y.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from entailgraph.graph.evidence import CORPUS, LEXICON
from entailgraph.graph.methods import HEAD
from entailgraph.graph.names import key
from entailgraph.graph.relations import IMPLIES
from entailgraph.graph.search.chains import Scope
from entailgraph.graph.search.kernel import START
from entailgraph.graph.search.snapshot import Snapshot
from entailgraph.graph.search.traversal import Chains, search, search_many
from entailgraph.graph.stores.base import Store
from entailgraph.graph.templates.reading import Loss, Predicate, Reading, read_template, read_verb
from entailgraph.graph.templates.template import ACTIVE, COPULA, PASSIVE, SLOTTED, Parts, Template, parts_of
from entailgraph.graph.templates.template import template_named as named
from entailgraph.graph.templates.verbs import base_form, participle
from entailgraph.queries.lookup import snapshot_for

_IN_FRAME = Loss(0.95, 0.95)
_INFINITIVE = re.compile("to ([a-z-]+)")
_VERB = re.compile("(?:to )?([a-z-]+)")
_VERB_LINE = re.compile("^[a-z-]+$", re.MULTILINE)
_TEMPLATE_LINE = re.compile("^ *(?:[XYxy]|to) ", re.MULTILINE)
_DIGITS = 6
_IN_ANY_SENSE = 0.7  # a rule that weighs less may hold of only one sense of its verb
_NO_PASSIVE = ("be", "have", "get", "bear")  # "is born" has none of the other senses of "bears"


class _Frame(NamedTuple):
    """What stands around a verb or an adjective: "X is _ from Y"."""

    form: str
    rest: str
    is_swapped: bool

    def around(self, name: str) -> str | None:
        """The template of that name within this frame, where it is a plain word with the slots that this needs."""
        template = named(name)
        if not template or template.is_swapped:
            return None
        word, form, rest = parts_of(template.predicate)
        if rest or form != (COPULA if self.form == COPULA else ACTIVE):
            return None
        if self.form == PASSIVE and (not template.has_object or word in _NO_PASSIVE):
            return None
        return Template(Parts(word, self.form, self.rest).predicate, self.is_swapped).name


class _End(NamedTuple):
    """A term at which a chain may start or end for a text."""

    name: str
    loss: Loss
    frame: _Frame | None = None


class _Route(NamedTuple):
    start: _End
    goal: _End
    confidence: float
    chain: Chains | None = None


_NO_ROUTE = _Route(_End("", Loss(0, 0)), _End("", Loss(0, 0)), 0.0)


def is_template(store: Store, text: str) -> bool:
    """ "X chromosome" has the look of one, and is another term's name."""
    if not (SLOTTED.fullmatch(text) or _INFINITIVE.fullmatch(text)) or not (predicate := _read(text)):
        return False
    own = predicate.readings[0].template
    return own.name == text or own.has_object or not _names_a_thing(snapshot_for(store, [text]), text)


def _names_a_thing(snapshot: Snapshot, text: str) -> bool:
    return any(
        all(edge.relation != IMPLIES for edges in (snapshot.forward, snapshot.backward) for edge in edges.each(term))
        for term in snapshot.keys.find(key(text))
    )


def entailments(store: Store, text: str, scope: Scope, backward: bool) -> list[tuple[str, float, str, int, list[str]]]:
    """What a template entails, or what entails it, surest first: term, confidence, relation, hops and path."""
    predicate = _read(text)
    if not predicate or predicate.is_denied or not _allows(scope):
        return []
    if _INFINITIVE.fullmatch(text):
        predicate = predicate._replace(readings=predicate.readings[:2])
    ends = _ends(text, predicate)
    snapshot = snapshot_for(store, [end.name for end in ends], _of_templates(scope), backward)
    rows = []
    for end in ends:
        sureness = end.loss.back if backward else end.loss.plainer
        for term in snapshot.names.find(end.name):
            chains = search(snapshot, term, _of_templates(scope), backward)
            for confidence, path in [
                (1.0, [end.name]),
                *zip(chains.confidences().tolist(), chains.paths(), strict=True),
            ]:
                found = path[0 if backward else -1]
                if name := end.frame.around(found) if end.frame else found:
                    walk = [name, *path, text] if backward else [text, *path, name]
                    walk = list(dict.fromkeys(walk))
                    rows.append((name, round(sureness * confidence, _DIGITS), IMPLIES, len(walk) - 1, walk))
    own = {reading.template.name for reading in predicate.readings if reading.loss.back == 1}
    best = {row[0]: row for row in sorted(rows, key=lambda row: (row[1], -row[3]))}
    kept = (row for name, row in best.items() if name not in own and name != text and row[1] >= scope.min_confidence)
    return sorted(kept, key=lambda row: (-row[1], row[0]))


def implied_participles(snapshot: Snapshot, word: str) -> list[str]:
    """What the verb of a phrase implies in one step, surest first: a novel that is "penned" is "written"."""
    terms = snapshot.names.find(Template(Parts(base_form(word), ACTIVE, "").predicate).name)
    edges = (edge for term in terms for edge in snapshot.forward.each(term) if edge.weight >= _IN_ANY_SENSE)
    implied = (named(snapshot.names[edge.far]) for edge in edges)
    plain = (each for each in implied if each and each == Template(each.predicate) and " " not in each.predicate)
    return [participle(base_form(template.predicate)) for template in plain]


def scores(store: Store, lhs: Sequence[str], rhs: Sequence[str], scope: Scope) -> dict[int, float]:
    """The confidence of each pair of templates, and of each pair of words that a chain joins as verbs, by its place."""
    return {place: route.confidence for place, route in _best_routes(store, lhs, rhs, scope).items()}


def steps(store: Store, lhs: str, rhs: str, scope: Scope) -> list[dict[str, Any]] | None:
    """The rules of the best chain, or None where `scores` has no answer. A step of mere wording is by `head`."""
    route = _best_routes(store, [lhs], [rhs], scope).get(0)
    if not route or not route.confidence:
        return [] if route else None
    rules = route.chain.snapshot.rules(route.chain.steps()[0].tolist()) if route.chain else []
    first, last = (
        [{"lhs": one, "rhs": other, "relation": IMPLIES, "weight": weight, "methods": [HEAD]}] * (one != other)
        for one, other, weight in (
            (lhs, route.start.name, route.start.loss.plainer),
            (route.goal.name, rhs, route.goal.loss.back),
        )
    )
    return [{"sentence": None, "source": None, **step} for step in (*first, *rules, *last)]


def _best_routes(store: Store, lhs: Sequence[str], rhs: Sequence[str], scope: Scope) -> dict[int, _Route]:
    best: dict[int, _Route] = {}

    def offer(place: int, route: _Route) -> None:
        if route.confidence >= scope.min_confidence and (
            place not in best or route.confidence > best[place].confidence
        ):
            best[place] = route._replace(confidence=round(route.confidence, _DIGITS))

    asked: list[tuple[int, _Route]] = []
    for place, is_slotted, routes in _pairs(store, lhs, rhs, _allows(scope)):
        if is_slotted:
            best[place] = _NO_ROUTE
        for route in routes if _allows(scope) else ():
            if route.start.name != route.goal.name:
                asked.append((place, route))
            elif is_slotted:  # two plain words that are spelt alike need be no verbs
                offer(place, route)
    names = list({end.name: None for _, route in asked for end in (route.start, route.goal)})
    if not names:
        return best
    snapshot = snapshot_for(store, names, _of_templates(scope))
    terms = {name: term for name in names for term in snapshot.names.find(name)}
    by_ends: dict[tuple[int, int], list[tuple[int, _Route]]] = {}
    for place, route in asked:
        is_promising = route.confidence > max(best.get(place, _NO_ROUTE).confidence, scope.min_confidence - 1e-9)
        if is_promising and route.start.name in terms and route.goal.name in terms:
            by_ends.setdefault((terms[route.start.name], terms[route.goal.name]), []).append((place, route))
    starts, goals = np.array(list(by_ends), int).reshape(-1, 2).T
    waiting = list(by_ends.values())
    for chains in search_many(snapshot, starts, _of_templates(scope), goals=goals):
        for at, (number, confidence) in enumerate(zip(chains.field(START), chains.confidences().tolist(), strict=True)):
            for place, route in waiting[number]:
                chain = chains[at : at + 1] if len(lhs) == 1 else None  # only `steps` reads it
                offer(place, route._replace(confidence=route.confidence * confidence, chain=chain))
    return best


def _pairs(
    store: Store, lhs: Sequence[str], rhs: Sequence[str], with_verbs: bool
) -> Iterator[tuple[int, bool, Iterator[_Route]]]:
    """The place of each pair of templates or of plain words, whether it has a template, and its routes."""
    lines = "\n".join([*lhs, *rhs])
    with_verbs = with_verbs and bool(_VERB_LINE.search(lines)) and _has_verbs(store)
    if not with_verbs and not _TEMPLATE_LINE.search(lines):  # a long list of other pairs costs next to nothing
        return
    is_slotted = cache(partial(is_template, store))
    for place, (one, other) in enumerate(zip(lhs, rhs, strict=True)):
        has_template = is_slotted(one) or is_slotted(other)
        if (has_template or with_verbs) and all(is_slotted(text) or _VERB.fullmatch(text) for text in (one, other)):
            premise, conclusion = _read(one, _VERB), _read(other, _VERB)
            if premise and conclusion:
                yield place, has_template, _routes(one, premise, other, conclusion)


def _has_verbs(store: Store) -> bool:
    info = store.info()
    return info is not None and any(source.kind in (LEXICON, CORPUS) for source in info.sources)


def _routes(lhs: str, premise: Predicate, rhs: str, conclusion: Predicate) -> Iterator[_Route]:
    """A denial entails nothing, and nothing entails one."""
    if not premise.is_denied and not conclusion.is_denied:
        for start, goal in product(_ends(lhs, premise), _ends(rhs, conclusion)):
            if start.frame == goal.frame:
                yield _Route(start, goal, start.loss.plainer * goal.loss.back)


def _ends(text: str, predicate: Predicate) -> list[_End]:
    """The text as it is typed is among them, since a user's own rules may be spelt so."""
    ends = [_End(template.name, loss) for template, loss in predicate.readings]
    if SLOTTED.fullmatch(text) and text != ends[0].name:
        ends.append(_End(text, Loss(1, 1)))
    link = predicate.readings[0].template.predicate.split()[-1]
    framed = (reading for reading in predicate.readings if reading.template.predicate.endswith(f" {link}"))
    return [*ends, *filter(None, map(_in_frame, framed))]


def _in_frame(reading: Reading) -> _End | None:
    word, form, rest = parts_of(reading.template.predicate)
    if not rest or not reading.template.has_object or (form == PASSIVE and word in _NO_PASSIVE):
        return None
    bare = Template(Parts(word, COPULA if form == COPULA else ACTIVE, "").predicate, has_object=form == PASSIVE)
    return _End(bare.name, reading.loss.then(_IN_FRAME), _Frame(form, rest, reading.template.is_swapped))


def _read(text: str, verb: re.Pattern[str] = _INFINITIVE) -> Predicate | None:
    return read_verb(match[1]) if (match := verb.fullmatch(text)) else read_template(text)


def _allows(scope: Scope) -> bool:
    scope.check()
    return not scope.relations or IMPLIES in scope.relations


def _of_templates(scope: Scope) -> Scope:
    return scope._replace(relations=(IMPLIES,), any_chain=False)
