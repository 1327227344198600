"""Marks the members of natural types in text."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import compress, count
from typing import Any, NamedTuple

import numpy as np

from entailgraph.graph import names
from entailgraph.graph.errors import InputError
from entailgraph.graph.progress import SILENT, Progress
from entailgraph.graph.search.chains import Scope
from entailgraph.graph.search.flags import COMMON, IS_ALIAS, IS_ARTICLE
from entailgraph.graph.search.snapshot import Snapshot
from entailgraph.graph.stores import open_store
from entailgraph.graph.stores.base import Store
from entailgraph.queries.apply.gazetteer import members_of
from entailgraph.queries.apply.matching import Matcher, Text, is_common_noun, longest_first, plain
from entailgraph.queries.apply.mentions import PERSON, PLACE, THING, Document, Mention, Weigher
from entailgraph.queries.apply.sought_names import names_of
from entailgraph.queries.apply.surfaces import is_everyday
from entailgraph.queries.lookup import named_by
from entailgraph.queries.results import Result

FIELDS = ("id", "start", "end", "text", "term", "type", "confidence")
_AROUND = 4  # tokens on each side that may make a longer name
_JOINING = frozenset(["of", "the", "de", "and", "&", ",", ".", "'", "s"])
_GOES_ON_AS_LIST = re.compile(r", (?:[A-Z]\w* )+(?:, )?and [A-Z]")  # "Paris, Texas and Rome" may be three
_LIKELY = 0.5  # a mention that is less likely than this hides no shorter one, and introduces no person


class Tag(NamedTuple):
    start: int
    end: int
    text: str
    term: str
    type: str
    confidence: float


class Tagger:
    """Call it with a text. It answers for the graph as it was when the tagger was made, or unpickled."""

    def __init__(
        self,
        store: Store,
        types: Sequence[str],
        scope: Scope,
        ambiguous: bool = False,
        ignore_case: bool = False,
        progress: Progress = SILENT,
    ) -> None:
        if not types:
            raise InputError("Name a type to mark with --type, such as --type 'film director'.")
        address = store.address if store.dialect == "neo4j" else os.path.realpath(store.address)
        self._settings = address, store.label, types, scope, ambiguous, ignore_case
        self._snapshot = snapshot = store.snapshot(progress=progress)
        members = members_of(store, snapshot, types, scope)
        self._types: dict[int, dict[str, float]] = {}
        for term, type, confidence in zip(
            *(it[np.argsort(-members.confidences, kind="stable")].tolist() for it in members), strict=True
        ):
            self._types.setdefault(term, {})[type] = confidence
        articles = max(int(np.count_nonzero(snapshot.flags & IS_ARTICLE)), 1)
        self._shares = {type: size / articles for type, size in Counter(members.types.tolist()).items()}
        self.notes = [
            f'"{text}" has no members at confidence {scope.min_confidence:g} or more.'
            for text in types
            if text not in self._shares
        ]
        terms = np.unique(members.terms)
        self.weigher = Weigher(snapshot, terms)
        self._names = names_of(snapshot, terms, self.weigher, with_hopeless=ambiguous)
        self._matcher = Matcher(zip(self._names.surfaces, self._names.are_common, strict=True), ignore_case)
        self._cut_off, self._is_lenient = scope.min_confidence, ambiguous
        self._is_wary = not ambiguous and not ignore_case
        self._meant_by = lru_cache(maxsize=1 << 16)(partial(_meant_by, snapshot))

    def __reduce__(self) -> tuple[Any, ...]:
        return _reopened, self._settings

    def __len__(self) -> int:
        """The number of names that it looks for."""
        return len(self._names.surfaces)

    def __call__(self, text: str) -> list[Tag]:
        """In the order of the text. A term of several of the types has a tag for each, the surest first."""
        document, mentions = self.mentions_in(text)
        weighed = [(mention, self._probability(document, mention)) for mention in mentions]
        likely = [mention for mention, chance in weighed if chance >= _LIKELY]
        weighed += [(it, self.weigher.probability(document, it)) for it in self.surnames(document, likely)]
        weighed += self._listed(document, mentions, likely)
        tags = []
        for (first, stop, term, *_), chance in self._chosen(weighed):
            (start, end), name = document.text.offsets(first, stop), self._snapshot.names[term]
            for type, membership in self._types[term].items():
                if self._is_lenient or membership * chance >= self._cut_off:
                    tags.append(Tag(start, end, text[start:end], name, type, round(membership * chance, 4)))
        return tags

    def mentions_in(self, text: str) -> tuple[Document, list[Mention]]:
        """Every name of a member, but for those that are plainly part of something else."""
        words, found = Text(text), []
        surfaces, terms, _, are_ambiguous, are_known = self._names
        for first, stop, places in self._matcher.find(words):
            for term, at in {terms[at]: at for at in places[::-1]}.items():
                types = frozenset(self._types[term])
                found.append(Mention(first, stop, term, surfaces[at], types, are_ambiguous[at], are_known[at]))
        document = Document(words, found)
        return document, [mention for mention in found if not self._is_barred(document, mention)]

    def _listed(
        self, document: Document, mentions: Sequence[Mention], likely: Sequence[Mention]
    ) -> Iterator[tuple[Mention, float]]:
        """Only things: the namesakes of a person or a place are of its own type, so no list tells those apart."""
        taken = {token for mention in likely for token in range(mention.first, mention.stop)}
        things = [it for it in mentions if it.first not in taken and self.weigher.sort_of(it.term) == THING]
        for mention in document.listed_with(likely, things) if things else ():
            may_be_name = mention.is_known or mention.surface.lower() not in self.weigher.ordinary
            if may_be_name and not self._is_noun(mention):
                share = min(self._shares[type] for type in mention.types)
                yield mention, self.weigher.probability_in_list(mention, share)

    def surnames(self, document: Document, mentions: Sequence[Mention]) -> Iterator[Mention]:
        """Where the last name of a person stands alone, it means the latest who was named in full."""
        people = [it for it in mentions if it.stop - it.first > 1 and self.weigher.sort_of(it.term) == PERSON]
        wanted = {name for it in people if (name := document.tokens[it.stop - 1]).istitle() and not is_everyday(name)}
        if not wanted:
            return
        ends, latest = {person.stop - 1: person for person in people}, dict[str, Mention]()
        for place in compress(count(), map(wanted.__contains__, document.tokens)):
            if place in ends:
                latest[document.tokens[place]] = ends[place]
            elif person := latest.get(document.tokens[place]):
                mention = person._replace(first=place, stop=place + 1, is_surname=True)
                if not self._is_in_unknown_name(document, mention):
                    yield mention

    def _probability(self, document: Document, mention: Mention) -> float:
        """A common noun that no other sense claims is taken at its word."""
        if self._is_noun(mention):
            return _LIKELY if mention.is_ambiguous else 1
        return self.weigher.probability(document, mention)

    def _is_noun(self, mention: Mention) -> bool:
        flags = self._snapshot.flags.data[mention.term]
        return bool(flags & COMMON) or is_common_noun(mention.surface, flags)

    def _chosen(self, weighed: Sequence[tuple[Mention, float]]) -> list[tuple[Mention, float]]:
        """The likeliest member of each stretch, and of stretches that overlap the longest likely one."""
        best: dict[tuple[int, int], tuple[Mention, float]] = {}
        for mention, chance in sorted(weighed, key=lambda it: -it[1] * max(self._types[it[0].term].values())):
            if self._is_lenient or chance >= self._cut_off:
                best.setdefault((mention.first, mention.stop), (mention, chance))
        return [best[first, stop] for first, stop, _ in longest_first([(*ends, []) for ends in best])]

    def _is_barred(self, document: Document, mention: Mention) -> bool:
        if self._is_in_longer_name(document.text, mention.first, mention.stop, mention.term):
            return True
        if self._is_noun(mention) and document.text.is_in_compound(mention.first, mention.stop):
            return True
        if not self._is_wary:
            return False
        word, is_alone = document.tokens[mention.first], mention.stop - mention.first == 1
        if document.text.is_in_address(mention.first, mention.stop) or self.weigher.is_ruled_out(document, mention):
            return True
        if not self._is_noun(mention) and document.text.between(mention.first, mention.stop).islower():
            return not self._snapshot.names[mention.term].islower()  # an alias from a source that keeps no case
        if word == "the" and self._has_stray_article(document.text, mention):
            return True
        if is_alone and word.istitle() and self._is_noun(mention) and not document.starts_sentence(mention.first):
            return names.singular(word.lower()) in self.weigher.ordinary  # "the Eagles" are no birds
        if is_alone and document.follows_address(mention.first) and self.weigher.sort_of(mention.term) == PLACE:
            return True
        return self._is_in_unknown_name(document, mention)

    def _has_stray_article(self, words: Text, mention: Mention) -> bool:
        """*The* may lose its capital in a well-known name, as in *the Beatles*, but not in *The Call*."""
        first, stop, term, surface, *_ = mention
        if surface.startswith("the ") and term in self._meant_by(words.between(first + 1, stop)):
            return True  # an alias that only repeats another, as "the USA" does
        is_ordinary = stop - first == 2 and words.tokens[first + 1].lower() in self.weigher.ordinary
        return (is_ordinary or self._snapshot.names[term].endswith(")")) and not self._is_noun(mention)

    def _is_in_unknown_name(self, document: Document, mention: Mention) -> bool:
        """One word with a capital beside another is part of a name, as in *Mary York*."""
        first, stop, tokens = mention.first, mention.stop, document.tokens
        if stop - first > 1 + (tokens[first].lower() == "the") or not tokens[stop - 1].istitle():
            return False
        if document.is_joined(stop) and _is_name_part(tokens[stop]):
            return True
        initial = document.token(first - 2)
        if (
            document.token(first - 1) == "."
            and len(initial) == 1
            and initial.isupper()
            and document.token(first - 3) != "."
        ):
            return True
        if not document.is_joined(first) or document.follows_address(first) or not _is_name_part(tokens[first - 1]):
            return False
        # A title is an ordinary word, and so is the first word of most sentences: "President Obama", "Visit Paris".
        is_first = document.starts_sentence(first - 1) and not self.weigher.is_name_alone(tokens[first - 1])
        is_plain = is_first or tokens[first - 1].lower() in self.weigher.ordinary
        return tokens[first].istitle() and (mention.is_surname or not is_plain)

    def _is_in_longer_name(self, words: Text, first: int, stop: int, term: int) -> bool:
        """*Paris* is no city in *Paris Hilton*, if the graph knows her."""
        tokens = words.tokens
        starts = _name_edges(tokens, range(first - 1, max(first - 1 - _AROUND, -1), -1), ",")
        ends = _name_edges(tokens, range(stop, min(stop + _AROUND, len(tokens))), "")
        if ends and _GOES_ON_AS_LIST.match(" ".join(tokens[stop : stop + 2 * _AROUND])):
            ends = []
        if not starts and not ends:
            return False
        for start in (first, *starts):
            for last in (stop - 1, *ends):
                if (start, last + 1) != (first, stop) and "\n\n" not in (name := words.between(start, last + 1)):
                    meant = self._meant_by(" ".join(name.split()))
                    if meant and term not in meant and not self._is_pair(name, meant):
                        return True
        return False

    def _is_pair(self, name: str, meant: Sequence[int]) -> bool:
        """*Spain and Portugal* still names both, if it is only an alias."""
        return " and " in name and not any(" and " in self._snapshot.names[term] for term in meant)


def tag(tagger: Tagger, documents: Iterable[tuple[str, str]], progress: Progress) -> Result:
    rows = []
    with progress.task("Tagging", unit="documents") as advance:
        for id, text in documents:
            rows += [(id, *found) for found in tagger(text)]
            advance(1)
    return Result.of(FIELDS, rows, tagger.notes)


def _reopened(
    address: str, label: str, types: Sequence[str], scope: Scope, ambiguous: bool, ignore_case: bool
) -> Tagger:
    store = open_store(address, label)
    try:
        return Tagger(store, types, scope, ambiguous, ignore_case)
    finally:
        store.close()


def _is_name_part(word: str) -> bool:
    return word.istitle() and not is_everyday(word)


def _name_edges(tokens: Sequence[str], outward: range, barrier: str) -> list[int]:
    """The capitalised words at which a longer name could end. *Texas* stays a state in *Paris, Texas*."""
    edges = []
    for place in outward:
        if (token := tokens[place])[0].isupper():
            edges.append(place)
        elif token not in _JOINING or token == barrier:
            break
    return edges


def _meant_by(snapshot: Snapshot, text: str) -> list[int]:
    """The entries that a text is the name of, with or without a qualifier."""
    text = plain(text)
    found = {*snapshot.names.find(text), *snapshot.keys.find(text.casefold())}
    return [next(named_by(snapshot, term)).term for term in found if snapshot.flags[term] & (IS_ARTICLE | IS_ALIAS)]
