"""The terms of a search query, each with its other names and its narrower kinds."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from entailgraph.graph import names, wordlists
from entailgraph.graph.methods import MANUAL, WORDNET
from entailgraph.graph.progress import Progress
from entailgraph.graph.relations import IS_A, NAMES, REFERS_TO, SAME_AS
from entailgraph.graph.search.array_files import Array
from entailgraph.graph.search.chains import Scope
from entailgraph.graph.search.flags import IS_ALIAS, IS_ARTICLE, NAMED
from entailgraph.graph.search.kernel import HOPS, TERM
from entailgraph.graph.search.traversal import Chains, search
from entailgraph.graph.stores.base import Store
from entailgraph.queries.apply.fitness import FIT, LIKELY, POINTERS, SURELY_FIT, Found, Judge, Place
from entailgraph.queries.apply.kinship import are_kindred, are_mere_phrases, are_real_names
from entailgraph.queries.apply.matching import is_common_noun
from entailgraph.queries.apply.query_terms import may_be_name, terms_in
from entailgraph.queries.apply.surfaces import is_everyday, needs_its_marks
from entailgraph.queries.ask.in_context import KINDRED, are_in_place, describe_chains
from entailgraph.queries.lookup import listed
from entailgraph.queries.lookup.candidates import article_for
from entailgraph.queries.lookup.choosing import UNLIKELY, weighed
from entailgraph.queries.lookup.context import Fitting, context_words, fit, likely, senses_in, without_facets
from entailgraph.queries.results import Result

FIELDS = ("text", "surface", "term", "score", "confidence", "relation")
_TOPIC = re.compile(r" (?:and|or) |/")  # in a redirect: "clocks and watches"
_VERB = " (verb"  # in the names of WordNet's verbs
_BLOCK = 256  # chains that are weighed at a time
_DOUBTFUL = 0.5  # the factor for each reason to think less of an expansion
_MEMBER = 0.7  # the factor for a named member, which finds less than a kind does
_NEAR = 0.2  # with `loose`, a sense is expanded if it is this likely beside the likeliest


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


def expand(
    store: Store, query: str, scope: Scope, context: str, limit: int, progress: Progress, loose: bool = False
) -> Expansion:
    """`limit` holds for each term of the query. `loose` follows every relation, to every likely sense."""
    scope.check()
    snapshot = store.snapshot(progress=progress)  # a query looks up so much that Neo4j's graph is better read whole
    scope = without_facets(scope) if loose or scope.any_chain else scope._replace(relations=scope.relations or KINDRED)
    texts, clauses, notes = terms_in(snapshot, query), [], []
    rankings = {text: _Ranking(store, text, scope, context, texts, loose) for text in texts if not is_everyday(text)}
    bests = {text: ranking.best(limit and limit + 1) for text, ranking in rankings.items()}
    runners_up = [(*other, text) for text, ranking in rankings.items() for other in ranking.runners_up]
    if runners_up and not any(bests.values()):
        _, other, text = max(runners_up)
        bests[text] = [other]
    for text in dict.fromkeys(texts):
        clauses.append(Clause(text, (best := bests.get(text, []))[: limit or None]))
        if text not in rankings:
            continue
        found = [sense.name for sense in rankings[text].senses]
        if not found:
            notes.append(f'No term is named "{text}", so it stays as it is.')
        elif [name.casefold() for name in found] != [text.casefold()]:
            notes.append(f'"{text}" is taken as {listed(found)}.')
        if found and not best:
            where, wider = " in this context" * bool(context), "; --loose looks further" * (not loose)
            notes.append(f'"{text}" has no expansion{where} at confidence {scope.min_confidence:g} or more{wider}.')
        if limit and len(best) > limit:
            notes.append(f'"{text}" has more expansions than {limit:,}; --limit 0 gives all.')
    return Expansion(clauses, notes)


class _Ranking:
    """Weighs the chains to a text's senses. What is dear to know is found out only for those that can be the best."""

    def __init__(self, store: Store, text: str, scope: Scope, context: str, terms: list[str], loose: bool) -> None:
        query, place = " ".join(terms), terms.index(text)
        before, after = (
            "".join(word for word in words if not is_everyday(word))
            for words in (terms[:place][-1:], terms[place + 1 : place + 2])
        )
        if place > 1 and terms[place - 1].lower() in wordlists.words("prepositions"):
            after = after or terms[place - 2]  # "shoes for men" are men's shoes
        self._place = Place(text, before, after, " ".join([*terms[:place], *terms[place + 1 :], context]))
        # A toy car is no car, and its "toy" is no kind of toy.
        self._has_kinds = loose or wordlists.words("non_subsective").isdisjoint(
            [before.lower(), *[text.lower()] * (place + 1 < len(terms))]
        )
        self._store, self._snapshot, self._text, self._scope = store, store.snapshot(), text, scope
        self._is_strict, self._context, self._is_loose = bool(context), context or query, loose
        self._words = context_words(store, f"{context} {query}", text)
        self.runners_up: list[tuple[float, Alternative]] = []  # each with its chance of being fit
        self._key, self._query = _key(text), _key(query)
        self.senses = self._meant(senses_in(store, text, self._words, f"{context} {query}", is_chosen=True))

    def _meant(self, found: Sequence[Fitting]) -> list[Fitting]:
        """A word of a query is seldom a verb, or the band or the film that is called so."""
        found = [sense for sense in found if _VERB not in sense.name]
        if not found or not self._is_plausible(found[0]):
            return []
        return list(map(self._spelt_out, likely(found, _NEAR)[: None if self._is_loose else 1]))

    def _spelt_out(self, sense: Fitting) -> Fitting:
        """The names and kinds of an abbreviation are those of its article."""
        article = article_for(self._snapshot, self._snapshot.names.find(sense.name)[0])
        return sense._replace(name=self._snapshot.names[article]) if sense.name.isupper() else sense

    def _is_plausible(self, sense: Fitting) -> bool:
        if not self._flags(sense.name) & NAMED:
            return sense.fits or sense.probability >= _DOUBTFUL or self._is_loose or not sense.name.endswith(")")
        return (sense.fits or sense.probability >= UNLIKELY) and may_be_name(self._snapshot, self._text, sense.name)

    def _flags(self, name: str) -> int:
        return int(self._snapshot.flags[self._snapshot.names.find(name)[0]])

    def best(self, limit: int) -> list[Alternative]:
        if not self.senses:
            return []
        snapshot, best = self._snapshot, dict[str, Alternative]()
        goals = [snapshot.names.find(sense.name)[0] for sense in self.senses]
        parts = [search(snapshot, goal, self._scope, backward=True, aliases=True) for goal in goals]
        if not self._is_loose:
            kinds = np.count_nonzero(snapshot.flags[parts[0].field(TERM)] & IS_ALIAS == 0)
            self._judge = Judge(self._store, self._place, self.senses[0], int(kinds))
            parts = [part[are_kindred(part, goal)] for part, goal in zip(parts, goals, strict=True)]
        shares = np.repeat([sense.probability for sense in self.senses], list(map(len, parts)))
        chains = Chains.join(parts)
        bounds = shares * chains.confidences() * _familiarity(chains)
        order = np.lexsort((chains.field(TERM), -bounds))

        # What was typed may be an alias, and then the term's own name is the first thing to search for.
        self._keep([Found([name], NAMES, 1, share, self._flags(name)) for name, share, _ in self.senses], best)
        if not self._is_loose and NAMES in self._scope.relations and not self._scope.methods:
            self._keep(list(self._redirected_words(goals[0])), best)
        for start in range(0, len(order), _BLOCK):
            scores = sorted((alternative.score for alternative in best.values()), reverse=True)
            if limit and len(scores) >= limit and scores[limit - 1] > bounds[order[start]] + 1e-4:
                break
            places = order[start : start + _BLOCK]
            block = chains[places]
            flags = snapshot.flags[block.field(TERM)].tolist()
            columns = block.paths(), block.relations(), block.confidences().tolist(), bounds[places].tolist(), flags
            firsts = block.first_edges()
            signs = (
                are_real_names(block),
                firsts.found_by(WORDNET),
                firsts.found_by(MANUAL) | ~np.isin(columns[1], KINDRED),
            )
            self._keep(list(map(Found, *columns, *(sign.tolist() for sign in signs))), best)
        return sorted(best.values(), key=lambda it: (-it.score, it.surface))[: limit or None]

    def _redirected_words(self, goal: int) -> Iterator[Found]:
        """A redirect from a word of the graph is only a rule of topic there, though it may be a name: *drape*."""
        snapshot, sense = self._snapshot, self.senses[0].name
        article = np.array([article_for(snapshot, goal)])
        for edges, is_wider in ((snapshot.backward.of(article), False), (snapshot.forward.of(np.array([goal])), True)):
            edges = edges[edges.found_by("redirect", "alias") & edges.have(REFERS_TO, *[IS_A] * is_wider)]
            for name, weight, is_real in zip(
                snapshot.names.take(edges.far), edges.weights.tolist(), edges.found_by("alias").tolist(), strict=True
            ):
                if weight >= self._scope.min_confidence:
                    flags = self._flags(name) | IS_ALIAS
                    bound = weight * _DOUBTFUL
                    yield Found([name, sense], NAMES, weight, bound, flags, is_real, pointer=POINTERS[is_wider])

    def _keep(self, rows: Sequence[Found], best: dict[str, Alternative]) -> None:
        """The best alternative of each spelling, since a search engine forgives case."""
        spelt = [(row, share) for row in filter(self._can_stand, rows) if (share := self._usualness(row))]
        chances = [1.0] * len(spelt) if self._is_loose or not spelt else self._judge.chances(*zip(*spelt, strict=True))
        useful = [(row, share, chance) for (row, share), chance in zip(spelt, chances, strict=True) if chance >= LIKELY]
        for (row, share, chance), factor in zip(useful, self._in_context([it[0] for it in useful]), strict=True):
            key, is_sure = _key(row.surface), chance >= FIT
            if f" {self._key} " in f" {key} ":
                factor *= _DOUBTFUL  # the query finds "sports car" already
                is_sure = chance >= SURELY_FIT and (self._is_loose or row.is_real or self._judge.is_in_use(row.surface))
            score = round(row.bound * factor * share * chance, 4)
            is_common = is_common_noun(row.surface, row.flags)
            found = Alternative(row.surface, row.term, score, row.confidence, row.relation, is_common)
            if score and not is_sure:
                self.runners_up.append((chance, found))
            elif score and (key not in best or score > best[key].score):
                best[key] = found

    def _can_stand(self, row: Found) -> bool:
        key = _key(row.surface)
        is_wider = f" {self._key}".endswith(f" {key}") or key == self._query  # "wooden table" may lead to Table
        is_wanted = self._has_kinds or row.relation in (NAMES, SAME_AS)
        is_wanted &= row.is_real or self._is_loose or not _TOPIC.search(row.surface)
        return is_wanted and not (is_wider or is_everyday(row.surface.lower()) or needs_its_marks(row.surface))

    def _usualness(self, row: Found) -> float:
        """The share of a spelling's senses that its chain has, in a search engine that knows no capitals."""
        surface, meant = row.surface, row.path if row.relation in (NAMES, SAME_AS) else [row.term]
        spelt = surface if surface.isupper() else surface.lower()
        senses = [(self._snapshot.names[it.term], chance) for it, chance in weighed(self._snapshot, spelt)]
        alike = {name.casefold() for name in (*meant, surface)}
        own = sum(chance for name, chance in senses if name.casefold() in alike)
        share = own / (sum(chance for _, chance in senses) or 1)
        if meant[0] != surface and meant[0].startswith(f"{surface} ("):  # the graph may lack the other senses
            share *= _DOUBTFUL if " " in surface else _DOUBTFUL**2
        return share if share >= _NEAR else 0

    def _in_context(self, rows: Sequence[Found]) -> Iterator[float]:
        """A factor for each chain, and 0 for one that is out of place."""
        store, words = self._store, self._words
        paths, relations = [row.path for row in rows], [row.relation for row in rows]
        if not words or all(len(path) == 1 for path in paths):
            yield from [1.0] * len(paths)
            return
        is_kept = are_in_place(store, paths, relations, self._text, self._context)
        for path, relation, stays, stems in zip(paths, relations, is_kept, describe_chains(store, paths), strict=True):
            # The other words of a query seldom describe a term, so they bar only loose rules to a word of any sense.
            if not stays and (self._is_strict or not (self._flags(path[-1]) & IS_ARTICLE or relation in KINDRED)):
                yield 0
            else:
                yield 1 if relation == NAMES else _DOUBTFUL + (1 - _DOUBTFUL) * min(fit(words, stems), 1)


def _key(surface: str) -> str:
    """What a search engine makes of a spelling."""
    return " ".join(names.plain_words(names.key(surface)))


def _familiarity(chains: Chains) -> Array:
    """From a half for a term that no rule points to, towards 1. Less for a mere phrase, a redirect and a member."""
    snapshot, terms = chains.snapshot, chains.field(TERM)
    flags, is_real = snapshot.flags[terms], are_real_names(chains)
    familiarity = 1 - _DOUBTFUL / (1 + np.log1p(snapshot.backward.degrees(terms)))
    familiarity[flags & (IS_ALIAS | NAMED) == NAMED] *= _MEMBER
    familiarity[(flags & IS_ALIAS > 0) & is_real & (chains.field(HOPS) == 1)] = 1
    familiarity[~is_real | are_mere_phrases(chains)] *= _DOUBTFUL
    return familiarity
