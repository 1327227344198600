"""The terms of a search query, each with the terms that entail it."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from entailgraph.graph import names
from entailgraph.graph.errors import InputError
from entailgraph.graph.progress import Progress
from entailgraph.graph.relations import NAMES
from entailgraph.graph.search.array_files import Array
from entailgraph.graph.search.chains import Scope
from entailgraph.graph.search.flags import IS_ALIAS, IS_ARTICLE, NAMED
from entailgraph.graph.search.kernel import HOPS, TERM
from entailgraph.graph.search.snapshot import Snapshot
from entailgraph.graph.search.traversal import Chains, search
from entailgraph.graph.stores.base import Store
from entailgraph.queries.aliases import VOUCHED
from entailgraph.queries.apply.matching import folded, is_common_noun, longest_first
from entailgraph.queries.apply.surfaces import is_everyday
from entailgraph.queries.ask.in_context import KINDRED, are_in_place, describe_chains
from entailgraph.queries.ask.members import are_phrases
from entailgraph.queries.context import Sense, Words, around, context_words, fit, likely, senses_in, usual_senses
from entailgraph.queries.lookup import listed, look_up, snapshot_for
from entailgraph.queries.results import Result

FIELDS = ("text", "surface", "term", "score", "confidence", "relation")
MOST_WORDS = 64
_LONGEST_TERM = 6  # words
_QUERY_PART = re.compile(r'["“]([^"“”]+)["”]|([^\s"“”]+)')
_AROUND_WORD = ".,;:!?()[]{}"
_BLOCK = 256  # chains that are weighed at a time
_DOUBTFUL = 0.5  # the factor for each reason to think less of an expansion
_RARELY_MEANT = 0.2  # a surface that means its term less often than this would mostly find other things


class Alternative(NamedTuple):
    surface: str
    term: str
    score: float
    confidence: float
    relation: str
    is_common: bool


class Clause(NamedTuple):
    """A term or a word of the query, as it was typed."""

    text: str
    alternatives: list[Alternative]


class Expansion(NamedTuple):
    clauses: list[Clause]
    notes: list[str]

    def rows(self) -> Result:
        rows = [(text, *alternative[:-1]) for text, alternatives in self.clauses for alternative in alternatives]
        return Result.of(FIELDS, rows, self.notes)


def expand(store: Store, query: str, scope: Scope, context: str, limit: int, progress: Progress) -> Expansion:
    """`limit` holds for each term of the query."""
    scope.check()
    store.snapshot(progress=progress)  # a query looks up so much that Neo4j's graph is better read whole, once
    texts, clauses, notes = terms_in(store, query), [], []
    for text in dict.fromkeys(texts):
        candidates = [] if is_everyday(text) else usual_senses(around(store, [text]), text)
        around_it = " ".join([context, *texts])
        words = context_words(store, around_it, text) if candidates else {}
        found = likely(senses_in(store, candidates, words))
        best = _Ranking(store, text, found, scope, words, context, around_it).best(limit and limit + 1)
        clauses.append(Clause(text, best[: limit or None]))
        if not found:
            notes.append(f'No term is named "{text}", so it stays as it is.')
        elif [sense.name.casefold() for sense in found] != [text.casefold()]:
            notes.append(f'"{text}" is taken as {listed([sense.name for sense in found])}.')
        if found and not best:
            where = "in this context " * bool(context)
            notes.append(f'Nothing {where}entails "{text}" at confidence {scope.min_confidence:g} or more.')
        if limit and len(best) > limit:
            notes.append(f'"{text}" has more expansions than {limit:,}; --limit 0 gives all.')
    return Expansion(clauses, notes)


def terms_in(store: Store, query: str) -> list[str]:
    """The longest terms of a query and its other words, without those of grammar. Quotation marks hold a phrase."""
    parts = [(quoted.strip() or word.strip(_AROUND_WORD), bool(quoted)) for quoted, word in _QUERY_PART.findall(query)]
    parts = [(text, is_quoted) for text, is_quoted in parts if names.plain_words(text)]
    if not parts or len(parts) > MOST_WORDS:
        raise InputError(f"A query has from 1 to {MOST_WORDS} words, and this one has {len(parts):,}.")
    phrases = {
        (first, stop): " ".join(text for text, _ in parts[first:stop])
        for first in range(len(parts))
        for stop in range(first + 2, min(first + _LONGEST_TERM, len(parts)) + 1)
        if not any(is_quoted for _, is_quoted in parts[first:stop])
    }
    snapshot = around(store, list(phrases.values()))
    matches = [(first, stop, [0]) for (first, stop), text in phrases.items() if _is_one_term(snapshot, text)]
    singles = [(at, at + 1, [0]) for at, (text, is_quoted) in enumerate(parts) if is_quoted or not _is_grammar(text)]
    found = [phrases.get((first, stop), parts[first][0]) for first, stop, _ in longest_first(matches + singles)]
    return found or [" ".join(text for text, _ in parts)]


def _is_grammar(word: str) -> bool:
    return word.isalpha() and is_everyday(word) and word.islower() and word not in ("no", "not", "without")


def _is_one_term(snapshot: Snapshot, phrase: str) -> bool:
    """A phrase that hardly anything entails does better word by word, and *the car* is no band."""
    if not (meaning := look_up(snapshot, phrase)):
        return False
    words, offsets = phrase.split(), snapshot.backward.offsets
    if _is_grammar(words[0]) or _is_grammar(words[-1]):
        return False
    return bool(
        snapshot.flags[meaning.term] & (IS_ARTICLE | NAMED) or offsets[meaning.term + 1] - offsets[meaning.term] > 2
    )


class _Ranking:
    """Weighs the chains to some senses. What is dear to know is found out only for those that can be among the best."""

    def __init__(
        self, store: Store, text: str, found: Sequence[Sense], scope: Scope, words: Words, given: str, context: str
    ) -> None:
        self._store, self._text, self._found, self._scope = store, text, found, scope
        self._words, self._is_strict, self._context = words, bool(given), given or context
        self._key = folded(names.key(text))

    def best(self, limit: int) -> list[Alternative]:
        if not self._found:
            return []
        texts = [sense.name for sense in self._found]
        snapshot = snapshot_for(self._store, texts, self._scope, backward=True)
        goals = [snapshot.names.find(text)[0] for text in texts]
        parts = [search(snapshot, goal, self._scope, backward=True, aliases=True) for goal in goals]
        shares = np.repeat([sense.share for sense in self._found], list(map(len, parts)))
        chains = Chains.join(parts)
        bounds = shares * chains.confidences() * _familiarity(chains)
        order = np.lexsort((chains.field(TERM), -bounds))

        # What was typed may be an alias, and then the term's own name is the first thing to search for.
        own = [
            ([sense.name], NAMES, 1.0, sense.share, snapshot.flags[goal])
            for sense, goal in zip(self._found, goals, strict=True)
        ]
        best: dict[str, Alternative] = {}
        self._keep(own, best)
        for start in range(0, len(order), _BLOCK):
            scores = sorted((alternative.score for alternative in best.values()), reverse=True)
            if limit and len(scores) >= limit and scores[limit - 1] > bounds[order[start]] + 1e-4:
                break
            places = order[start : start + _BLOCK]
            block = chains[places]
            flags = snapshot.flags[block.field(TERM)]
            columns = block.paths(), block.relations(), block.confidences().tolist(), bounds[places].tolist(), flags
            self._keep(list(zip(*columns, strict=True)), best)
        return sorted(best.values(), key=lambda it: (-it.score, it.surface))[: limit or None]

    def _keep(self, rows: Sequence[tuple[list[str], str, float, float, int]], best: dict[str, Alternative]) -> None:
        """The best alternative of each spelling, since a search engine forgives case."""
        paths, relations = [row[0] for row in rows], [row[1] for row in rows]
        surfaces = [names.split_qualifier(path[0])[0] for path in paths]
        rivals = around(self._store, surfaces)
        in_context = self._in_context(paths, relations)
        for (path, relation, confidence, bound, flags), surface, factor in zip(rows, surfaces, in_context, strict=True):
            key, term = folded(names.key(surface)), path[1] if flags & IS_ALIAS else path[0]
            if not factor or key == self._key or is_everyday(surface) or not names.plain_words(surface):
                continue
            meant = {term.casefold(), surface.casefold(), *(name.casefold() for name in path if relation == NAMES)}
            usual = sum(sense.share for sense in usual_senses(rivals, surface) if sense.name.casefold() in meant)
            if surface != path[0]:  # a qualifier tells of other senses, also where the graph lacks them
                usual = min(usual, _DOUBTFUL if " " in surface else _DOUBTFUL**2)
            if usual < _RARELY_MEANT:
                continue
            if f" {self._key} " in f" {key} ":
                factor *= _DOUBTFUL  # the query finds "sports car" already
            score = round(bound * factor * usual, 4)
            if score and (key not in best or score > best[key].score):
                best[key] = Alternative(surface, term, score, confidence, relation, is_common_noun(surface, flags))

    def _in_context(self, paths: Sequence[list[str]], relations: Sequence[str]) -> Iterator[float]:
        """A factor for each chain, and 0 for one that is out of place."""
        store, words = self._store, self._words
        if not words or all(len(path) == 1 for path in paths):
            yield from [1.0] * len(paths)
            return
        goals = around(store, [sense.name for sense in self._found])
        is_kept = are_in_place(store, paths, relations, self._text, self._context)
        for path, relation, stays, stems in zip(paths, relations, is_kept, describe_chains(store, paths), strict=True):
            # The other words of a query seldom describe a term, so they bar only loose rules to a word of any sense.
            is_defined = goals.flags[goals.names.find(path[-1])[0]] & IS_ARTICLE
            if not stays and (self._is_strict or not (is_defined or relation in KINDRED)):
                yield 0
            else:
                yield 1 if relation == NAMES else _DOUBTFUL + (1 - _DOUBTFUL) * min(fit(words, stems), 1)


def _familiarity(chains: Chains) -> Array:
    """From a half for a term that no rule points to, towards 1. Less for a mere phrase and a possible misspelling."""
    snapshot, terms = chains.snapshot, chains.field(TERM)
    pointed_to = snapshot.backward.offsets[terms + 1] - snapshot.backward.offsets[terms]
    familiarity = 1 - _DOUBTFUL / (1 + np.log1p(pointed_to))
    is_alias = snapshot.flags[terms] & IS_ALIAS > 0
    is_real = (snapshot.flags[terms] & NAMED > 0) | chains.first_edges().found_by(*VOUCHED)
    familiarity[is_alias & is_real & (chains.field(HOPS) == 1)] = 1
    is_phrase = (snapshot.flags[terms] & IS_ARTICLE == 0) & are_phrases(chains, snapshot.flags[terms])
    familiarity[(is_alias & ~is_real) | is_phrase] *= _DOUBTFUL
    return familiarity
