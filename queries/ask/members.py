"""The members of a natural type, and the natural types of a graph."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from entailgraph.graph import names
from entailgraph.graph.errors import UnknownTermError
from entailgraph.graph.methods import HEAD, WORDNET
from entailgraph.graph.relations import IS_A
from entailgraph.graph.search.array_files import Array
from entailgraph.graph.search.chains import Scope
from entailgraph.graph.search.flags import COMMON, IS_ALIAS, IS_ARTICLE, NAMED
from entailgraph.graph.search.kernel import CERTAIN, CONFIDENCE, HOPS, START, TERM
from entailgraph.graph.search.snapshot import Snapshot
from entailgraph.graph.search.traversal import Chains, engine, search, search_many
from entailgraph.graph.stores.base import Store
from entailgraph.queries.aliases import aliases
from entailgraph.queries.ask import phrases
from entailgraph.queries.ask.entailment import chain_column
from entailgraph.queries.ask.phrases import Part, Reading
from entailgraph.queries.lookup import common_senses, explain, look_up, named_by, senses, snapshot_for
from entailgraph.queries.results import Result

FIELDS = ("term", "confidence", "hops", "path", "aliases")
MIN_MEMBERS = 10
MIN_NAMED_SHARE = 0.5
_STEPS_PER_RULE = 5  # of a search, for each rule that ends in its type
_SET_APART = ("former", "fictional")
_MANY_MORE = 0.1  # of the answer


def members(store: Store, text: str, scope: Scope, subtypes: bool, limit: int) -> Result:
    scope = membership(scope)
    looked_up = snapshot_for(store, phrases.texts_in(text))
    readings = _readings(looked_up, text, scope)
    if not readings:
        raise UnknownTermError(text, store.suggest(text))
    parts = [part for reading in readings for part in reading]
    apart = [f"{word} {text}" for word in _SET_APART]
    relations = tuple(dict.fromkeys(relation for part in parts for relation in part.relations))
    snapshot = snapshot_for(store, [*(part.text for part in parts), *apart], scope._replace(relations=relations), True)
    finder = _Finder(snapshot, scope)
    chains = finder.everything_under(readings)
    is_subtype = ~are_members(chains)
    chosen = chains[is_subtype if subtypes else ~is_subtype]
    total, chosen = len(chosen), chosen[: limit or None]

    def column(field: str, rows: slice) -> list[Any]:
        return aliases(snapshot, chosen[rows].field(TERM)) if field == "aliases" else chain_column(chosen, field, rows)

    def notes() -> Iterator[str]:
        yield from finder.explain(text, readings)
        if not subtypes and not total and len(chains):
            yield f"Only {len(chains):,} subtypes stand under it; --subtypes lists them."
        for phrase in apart if not subtypes else ():
            if look_up(snapshot, phrase) and (more := len(finder.members_of(phrase))) > total * _MANY_MORE:
                yield f'"{phrase}" is a type of its own, with {more:,} more.'

    return Result(FIELDS, len(chosen), column, notes)


def natural_types(snapshot: Snapshot, scope: Scope, min_members: int, min_named_share: float, limit: int) -> Result:
    """The terms with a long list of members, most of which are proper names."""
    scope = membership(scope)
    candidates = snapshot.terms_with(snapshot.backward)
    sizes = np.zeros(len(candidates), np.int64)
    for chains in search_many(snapshot, candidates, scope, backward=True):
        np.add.at(sizes, chains.field(START), 1)
    finder, rows = _Finder(snapshot, scope), []
    for term in candidates[sizes >= max(min_members, 1)].tolist():
        name = snapshot.names[term]
        is_named = snapshot.flags[finder.members_of(name, term)] & NAMED > 0
        if len(is_named) >= max(min_members, 1) and is_named.mean() >= min_named_share:
            rows.append((name, len(is_named), round(float(is_named.mean()), 4)))
    rows.sort(key=lambda row: -row[1])
    return Result.of(("term", "members", "named_share"), rows[: limit or None])


def everything_under(store: Store, snapshot: Snapshot, text: str, scope: Scope) -> Array:
    """A type's own term, its members and its subtypes."""
    scope = membership(scope)
    if not (readings := _readings(snapshot, text, scope)):
        raise UnknownTermError(text, store.suggest(text))
    terms = _Finder(snapshot, scope).everything_under(readings).field(TERM)
    return np.append(terms, type_meant(snapshot, readings[0][0].text, scope)[0])


def member_chains(store: Store, snapshot: Snapshot, text: str, scope: Scope) -> Chains:
    """The chains of a type's members, in a snapshot that holds them all."""
    scope = membership(scope)
    if not (readings := _readings(snapshot, text, scope)):
        raise UnknownTermError(text, store.suggest(text))
    chains = _Finder(snapshot, scope).everything_under(readings)
    return chains[are_members(chains)]


def membership(scope: Scope) -> Scope:
    """Members have an `is-a` chain, unless the user asks for others."""
    return scope if scope.relations or scope.any_chain else scope._replace(relations=(IS_A,))


def are_phrases(chains: Chains, flags: Array) -> Array:
    """Which chains start at a term, of these flags, that only adds modifiers to a type."""
    doubted = np.flatnonzero(flags & (NAMED | IS_ARTICLE) != NAMED | IS_ARTICLE)
    its, is_phrase = chains[doubted], np.zeros(len(chains), bool)
    # A word that `head` leads on from is a mere phrase. An article is one only where `head` leads all the way.
    is_phrase[doubted] = np.where(flags[doubted] & IS_ARTICLE, its.found_by(HEAD), its.first_edges().found_by(HEAD))
    return is_phrase


def votes(flags: Array) -> Array:
    """1 for a proper name and -1 for any other. Where a list's sum is below 0, its common nouns are its members."""
    return np.where(flags & NAMED, 1, -1)


def are_members(chains: Chains) -> Array:
    """Which chains to one type start at a member, and not at a subtype."""
    flags = chains.snapshot.flags[chains.field(TERM)]
    is_listed = ~are_phrases(chains, flags)
    return is_listed if votes(flags[is_listed]).sum() < 0 else is_listed & (flags & COMMON == 0)


def type_meant(snapshot: Snapshot, text: str, scope: Scope) -> tuple[int, Chains]:
    """The term that a text means as a type, and the chains to it.

    A name that is typed as an article spells it means that article. Else it is the sense with most members, where the
    exact word, which collects the members of all its senses, competes only with the article that is spelt alike.
    """
    if not (matches := senses(snapshot, text)):
        raise UnknownTermError(text)
    meant = list(dict.fromkeys(next(named_by(snapshot, match)).term for match in matches))
    offsets = snapshot.backward.offsets
    entailed = [term for term in meant if offsets[term] < offsets[term + 1]] or meant
    entailed = [term for term in entailed if term == meant[0] or not _is_wordnets(snapshot, term)] or entailed
    spellings = {text, names.singular_phrase(text)}
    if any(snapshot.names[term] in spellings for term in common_senses(snapshot, text)):
        alike = {spelling.casefold() for spelling in spellings}
        entailed = [term for term in entailed if term == meant[0] or snapshot.names[term].casefold() in alike] or meant

    engine.expect(_STEPS_PER_RULE * int(max(offsets[term + 1] - offsets[term] for term in entailed)))

    def rank(found: tuple[int, Chains]) -> tuple[bool, int]:
        name, size = snapshot.names[found[0]], len(found[1])
        is_asked = (name == text and not text.islower()) or names.split_qualifier(name)[1] in snapshot.qualifiers
        return size > 0 and is_asked and found[0] == meant[0], size

    return max(((term, search(snapshot, term, scope, backward=True)) for term in entailed), key=rank)


def _is_wordnets(snapshot: Snapshot, term: int) -> bool:
    """Whether only WordNet leads to a sense. It has rare ones with many members: every town is a "country (region)"."""
    return bool(snapshot.backward.of(np.array([term])).found_only_by(WORDNET).all())


def _readings(snapshot: Snapshot, text: str, scope: Scope) -> list[Reading]:
    def is_article(name: str) -> bool:
        return any(snapshot.flags[term] & IS_ARTICLE for term in senses(snapshot, name))

    def is_common_noun(name: str) -> bool:
        return any(not snapshot.flags[next(named_by(snapshot, term)).term] & NAMED for term in senses(snapshot, name))

    if scope.relations != (IS_A,):
        return [(Part(text, scope.relations),)] if look_up(snapshot, text) else []
    return phrases.readings(text, lambda name: look_up(snapshot, name) is not None, is_common_noun, is_article)


class _Finder:
    """Answers the readings of phrases, and searches only once for a part that several of them share."""

    def __init__(self, snapshot: Snapshot, scope: Scope) -> None:
        self._snapshot = snapshot
        self._scope = scope
        self._found: dict[Part, tuple[int, Chains]] = {}
        self._conditions: dict[Part, tuple[Array, Chains]] = {}

    def members_of(self, text: str, term: int | None = None) -> Array:
        """The members of a text, or of the very term that has this name."""
        if term is not None:
            self._found = {Part(text, self._scope.relations): (term, search(self._snapshot, term, self._scope, True))}
        chains = self.everything_under(_readings(self._snapshot, text, self._scope))
        return chains.field(TERM)[are_members(chains)]

    def everything_under(self, readings: Sequence[Reading]) -> Chains:
        """Members and subtypes, each by its surest reading."""
        if len(readings) == 1 and len(readings[0]) == 1:
            return self._find(readings[0][0])[1]
        own = [self._find(reading[0])[0] for reading in readings if len(reading) == 1]
        return self._unite([self._intersect(reading) for reading in readings], own)

    def explain(self, text: str, readings: Sequence[Reading]) -> Iterator[str]:
        if len(readings) > 1 and len(readings[0]) == 1 and not self._find(readings[0][0])[1]:
            readings = readings[1:]
        for main, *others in readings:
            if not others:
                yield from explain(self._snapshot, text, self._find(main)[0])
                continue
            parts = ", and ".join(map(self._describe, (main, *others)))
            yield f'"{text}" is {"also " * (len(readings[0]) == 1)}read as: {parts}.'

    def _describe(self, part: Part) -> str:
        return f'{" or ".join(part.relations)} "{self._snapshot.names[self._find(part)[0]]}"'

    def _find(self, part: Part) -> tuple[int, Chains]:
        if part not in self._found:
            snapshot, scope = self._snapshot, self._scope._replace(relations=part.relations)
            term, chains = type_meant(snapshot, part.text, scope)
            # What a source calls a band is a band, even where most bands were linked to an article.
            for word in snapshot.names.find(names.singular_phrase(part.text)):
                if (
                    word != term
                    and not snapshot.flags[word] & (IS_ARTICLE | IS_ALIAS | NAMED)
                    and not snapshot.qualifiers
                ):
                    chains = self._unite([chains, search(snapshot, word, scope, backward=True)], [term, word])
            self._found[part] = term, chains
        return self._found[part]

    def _unite(self, lists: Sequence[Chains], types: Sequence[int]) -> Chains:
        """The surest chain of each term that none of the types bars."""
        chains = Chains.join(lists)
        chains = chains[np.lexsort((chains.field(TERM), -chains.field(CONFIDENCE)))]
        chains = chains[np.sort(np.unique(chains.field(TERM), return_index=True)[1])]
        return chains[~np.isin(chains.field(TERM), np.concatenate([[], *map(self._barred, types)]))]

    def _barred(self, term: int) -> Array:
        """The terms that a manual rule rejects for a type, and the type itself unless it is only a namesake."""
        edges = self._snapshot.backward.of(np.array([term]))
        rejected = edges.far[edges.are_rejections()]
        return rejected if self._snapshot.flags[term] & NAMED else np.append(rejected, term)

    def _condition(self, part: Part) -> tuple[Array, Chains]:
        if part not in self._conditions:
            chains = self._find(part)[1]
            chains = chains[chains.field(TERM).argsort()]
            self._conditions[part] = chains.field(TERM), chains
        return self._conditions[part]

    def _intersect(self, reading: Reading) -> Chains:
        """The chains to the first part of the terms that have all parts, as sure as the distinct rules used."""
        main, conditions = self._find(reading[0])[1], [self._condition(part) for part in reading[1:]]
        for terms, _ in conditions:
            wanted = main.field(TERM)
            main = main[terms.searchsorted(wanted, "right") > terms.searchsorted(wanted)]
        if not conditions or not len(main):
            return main
        used, costs = [], []
        for chains in (main, *(others[terms.searchsorted(main.field(TERM))] for terms, others in conditions)):
            rules, weights = chains.steps()
            used.append(np.repeat(np.arange(len(main)), chains.field(HOPS)) << 32 | rules)
            costs.append(np.log(weights))
        distinct, places = np.unique(np.concatenate(used), return_index=True)
        confidences = np.exp(np.bincount(distinct >> 32, np.concatenate(costs)[places])).round(12)
        main.labels = main.labels.copy()  # another reading may start from the same search
        main.labels[main.picks, CONFIDENCE] = (confidences * CERTAIN).round()
        return main[confidences >= self._scope.min_confidence]
