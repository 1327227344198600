"""What suggests that one entry of a vocabulary stands under another: chains, spelling, and the words of definitions."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from entailgraph.graph import wordlists
from entailgraph.graph.certainty import DOUBTED
from entailgraph.graph.methods import MANUAL
from entailgraph.graph.relations import IS_A, TO_TYPES
from entailgraph.graph.search.chains import Scope
from entailgraph.graph.search.flags import IS_ARTICLE
from entailgraph.graph.search.kernel import START, TERM
from entailgraph.graph.search.traversal import search_many
from entailgraph.graph.stores.base import Store
from entailgraph.graph.word_vectors import topics
from entailgraph.queries.definitions import definitions_of
from entailgraph.queries.export.taxonomy.entries import Entry, Words, words_of
from entailgraph.queries.export.taxonomy.fields import WITHIN, is_field

Pair = tuple[Entry, Entry]  # a child and a parent
Clue = tuple[Entry, Entry, str, float]  # the same, with the name of a feature and its value

_WEAKEST_CHAIN = 0.2
_MANY_CHILDREN = 10
_PLAIN_CLUES = ("chain", "resolved", "head", "field")
_LONGEST_NAME = 6  # words
_SHORTEST_PART = 4  # letters at the end of a compound; its start has one less
_COPULA = re.compile(r"\b(?:is|are|was|were|refers? to|means)\b")
_SETTING = re.compile(r"(?:In|Within) [^,]+,")  # "In geometry, a circle is"
_END_OF_TYPE = re.compile(r"[,;:(]| (?:that|which|who|where|in|for|from|with|by|on|to|as|at|\w+ed (?:of|up))\b")
_OPENING = 1_500  # characters
_TYPE_IN_OPENING = re.compile(
    r"\b(?:(?:is|are) (?:also )?an?|(?:branch|field|discipline|part|area|type|kind|form) of) ([^.]+)"
)
_KINDS_IN_OPENING = re.compile(r"\b(?:includ(?:e|es|ing)|such as|divided into|branches|kinds|types)\b([^.]+)")


class Vocabulary:
    """Finds the entries by their names and their terms."""

    def __init__(self, store: Store, entries: Sequence[Entry], scope: Scope) -> None:
        self.entries = entries
        self._snapshot = snapshot = store.snapshot()
        self._by_name: dict[Words, list[Entry]] = defaultdict(list)
        self._by_term: dict[int, list[Entry]] = defaultdict(list)
        for entry in entries:
            for name in entry.names:
                self._by_name[name].append(entry)
            for term in entry.usual or entry.others:
                self._by_term[term].append(entry)
        terms = sorted({term for entry in entries for term in entry.terms})
        self._definitions = definitions_of(store, [snapshot.names[term] for term in terms])
        usual = sorted({term for entry in entries for term in entry.usual})
        self._openings = dict(zip(usual, snapshot.openings(usual), strict=True))
        self._fields = {entry for entry in entries if any(is_field(snapshot, term) for term in entry.usual)}
        self._types: dict[int, list[tuple[int, float]]] = {term: [(term, 1.0)] for term in terms}
        scope = scope._replace(min_confidence=_WEAKEST_CHAIN, relations=(IS_A,))
        for chains in search_many(snapshot, np.array(terms), scope):
            columns = chains.field(START), chains.field(TERM), chains.confidences()
            for start, term, confidence in zip(*(column.tolist() for column in columns), strict=True):
                self._types[terms[start]].append((term, confidence))

    def features(self) -> dict[Pair, dict[str, float]]:
        """Of each pair that anything speaks for."""
        found: dict[Pair, dict[str, float]] = defaultdict(dict)
        for entry in self.entries:
            for clues in (self._chains, self._spelling, self._wider_fields, self._mentions, self._opening):
                for child, parent, feature, value in clues(entry):
                    if not _are_alike(child, parent):
                        found[child, parent][feature] = max(value, found[child, parent].get(feature, 0))
        fields, above = self._fields, defaultdict(set)
        for (child, parent), its in found.items():
            if its.keys() & _PLAIN_CLUES:
                above[child].add(parent)
        children = Counter(parent for parents in above.values() for parent in parents)
        texts = [f"{entry.text.lower()} {self.definition(entry) or ''}" for entry in self.entries]
        topic = dict(zip(self.entries, topics(texts), strict=True))
        for (child, parent), its in found.items():
            reverse = found.get((parent, child), {})
            is_defined = bool(self.definition(child))
            many = math.log1p(min(children[parent], _MANY_CHILDREN))
            its |= {
                "on one topic": round(float(topic[child] @ topic[parent]), 3),
                "reverse": max(reverse.get(feature, 0) for feature in _PLAIN_CLUES),
                "under the same entry": not above[child].isdisjoint(above[parent]),
                "under other entries": bool(above[child] and above[parent])
                and above[child].isdisjoint({parent, *above[parent]}),
                "mention of a type": its.get("mention", 0) * many,
                "child has more children": children[child] > children[parent],
                "chain and head": min(its.get("chain", 0), its.get("head", 0)),
                "chain of the head alone": its.get("chain of the head", 0) * its.keys().isdisjoint(_PLAIN_CLUES),
                "head of an article": its.get("head", 0) * (is_defined and not its.keys() & {"chain", "mention"}),
                "other sense of an article": its.get("chain of another sense", 0) * is_defined,
                "resolved otherwise": its.get("chain of another sense", 0) * child.sureness * ("resolved" not in its),
                "parent is a field": parent in fields,
                "mention of a field": its.get("mention", 0) * (parent in fields),
                "field in the opening": its.get("in the opening", 0) * (parent in fields),
                "field in a field's opening": its.get("in the parent's opening", 0)
                * (child in fields and parent in fields),
                "type in the opening of many": its.get("in the opening", 0) * many,
                "in the opening of a type": its.get("in the parent's opening", 0) * many,
                "field within a field": its.get("field", 0) * (child in fields),
            }
        return found

    def verdicts(self) -> Iterator[tuple[Pair, float]]:
        """The user's own word on a pair: a path in the vocabulary, or a manual rule, which may be a rejection."""
        for entry in self.entries:
            for name in entry.path:
                yield from (((entry, parent), 1.0) for parent in self._by_name.get(name, ()))
            edges = self._snapshot.forward.of(np.array(entry.usual or entry.others[:1], np.int64))
            edges = edges[edges.are_rejections() | edges.have(*TO_TYPES) & edges.found_by(MANUAL)]
            for term, weight in zip(edges.far.tolist(), edges.weights.tolist(), strict=True):
                yield from (((entry, parent), weight) for parent in self._meaning(term))

    def definition(self, entry: Entry) -> str | None:
        return next(filter(None, (self._definitions.get(self._snapshot.names[term]) for term in entry.usual)), None)

    def _meaning(self, term: int) -> list[Entry]:
        """The entries that are spelt like a term, or else those that are other names of it."""
        entries = self._by_name.get(words_of(self._snapshot.keys[term])) or self._by_term.get(term, [])
        return [entry for entry in entries if not self._means_another(entry, term)]

    def _means_another(self, entry: Entry, term: int) -> bool:
        """Among instruments, "Organs" is the one article of that name and not the other."""
        if entry.meant is None or entry.meant == term or entry.sureness <= DOUBTED:
            return False
        flags, keys = self._snapshot.flags, self._snapshot.keys
        return bool(flags[term] & flags[entry.meant] & IS_ARTICLE) and keys[term] == keys[entry.meant]

    def _chains(self, entry: Entry) -> Iterator[Clue]:
        for feature, terms in (
            ("chain", entry.usual),
            ("chain of another sense", entry.others),
            ("chain of the head", entry.head_terms),
        ):
            for term in terms:
                for reached, confidence in self._types[term]:
                    if reached != term or terms is entry.head_terms:
                        yield from ((entry, parent, feature, confidence) for parent in self._meaning(reached))
        for reached, confidence in () if entry.meant is None else self._types[entry.meant][1:]:
            yield from ((entry, parent, "resolved", confidence * entry.sureness) for parent in self._meaning(reached))
        for term in entry.usual:  # a wiki redirects a narrow topic to the article that covers it
            title = words_of(self._snapshot.keys[term])
            yield from ((entry, parent, "redirect", 1) for parent in self._by_name.get(title, ()))

    def _spelling(self, entry: Entry) -> Iterator[Clue]:
        for words in entry.heads:
            is_changed = not wordlists.words("non_subsective").isdisjoint(words[:-1])
            for start in range(len(words)):
                for parent in self._by_name.get(words[start:], ()):
                    yield entry, parent, "modifier" if is_changed else "head", 1
            for start in range(_SHORTEST_PART - 1, len(words[-1]) - _SHORTEST_PART + 1):
                for parent in self._by_name.get((words[-1][start:],), ()):
                    yield entry, parent, "end of a compound", math.log(len(words[-1]) - start)
        for words, head in zip(entry.names[::-1], entry.heads[::-1], strict=False):
            for start, end, parent in self._named_in(words):
                if end != len(head):
                    is_numbered = start == 0 and (len(words[-1]) == 1 or not words[-1].isalpha())  # vitamin B6
                    yield entry, parent, "head" if is_numbered else "modifier", 1

    def _wider_fields(self, entry: Entry) -> Iterator[Clue]:
        for term in entry.usual:
            for edge in self._snapshot.forward.each(term):
                if edge.relation in WITHIN:
                    yield from ((entry, parent, "field", edge.weight) for parent in self._meaning(edge.far))

    def _mentions(self, entry: Entry) -> Iterator[Clue]:
        """A definition names its type soon after the verb. Later on it may name kinds: "such as oak and ash"."""
        if not (definition := self.definition(entry)):
            return
        setting, copula = _SETTING.match(definition), _COPULA.search(definition)
        said = definition[copula.end() if copula else 0 :]
        type_end = len(words_of(_END_OF_TYPE.split(said, maxsplit=1)[0]))
        for start, end, other in self._named_in(words_of(said)):
            yield entry, other, "mention", 1
            yield entry, other, "early mention", 1 / math.sqrt(1 + start)
            yield entry, other, "mention ends the type", end == type_end
            yield other, entry, "named by the parent", 1
        for _, _, other in self._named_in(words_of(setting[0]) if setting else ()):
            yield entry, other, "setting", 1

    def _opening(self, entry: Entry) -> Iterator[Clue]:
        """The sentences after the definition often give a second type, or list the kinds."""
        opening = max((self._openings[term] for term in entry.usual), key=len, default="")[:_OPENING]
        for start, _, other in self._named_in(words_of(opening)):
            yield entry, other, "in the opening", 1 / math.log(math.e + start / 10)
            yield other, entry, "in the parent's opening", 1
        for said in _TYPE_IN_OPENING.findall(opening):
            words = words_of(_END_OF_TYPE.split(said, maxsplit=1)[0])
            yield from (
                (entry, it, "type in the opening", 1) for _, end, it in self._named_in(words) if end == len(words)
            )
        for said in _KINDS_IN_OPENING.findall(opening):
            yield from ((other, entry, "listed by the parent", 1) for _, _, other in self._named_in(words_of(said)))

    def _named_in(self, words: Words) -> Iterator[tuple[int, int, Entry]]:
        for start in range(len(words)):
            for end in range(start + 1, min(start + _LONGEST_NAME, len(words)) + 1):
                yield from ((start, end, entry) for entry in self._by_name.get(words[start:end], ()))


def _are_alike(child: Entry, parent: Entry) -> bool:
    """Two spellings of one name stand side by side, and a list of names does not stand under one of them."""
    return child is parent or not set(parent.names[:1]).isdisjoint(child.names)
