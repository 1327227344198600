"""How likely it is that a name, where it stands in a document, means a certain term."""

import math
import re
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from entailgraph.graph import names, wordlists
from entailgraph.graph.fitted import load_model
from entailgraph.graph.relations import BORN_IN, GENDER, LOCATED_IN, ORIGIN, TO_TYPES
from entailgraph.graph.search.array_files import Array
from entailgraph.graph.search.flags import NAMED
from entailgraph.graph.search.snapshot import Snapshot
from entailgraph.graph.stems import stem
from entailgraph.queries.apply.matching import Text
from entailgraph.queries.apply.name_use import BEGINS_NAMES, FOR_THE_TERM, OTHERWISE, use_of
from entailgraph.queries.apply.regions import is_elsewhere, region_codes, region_of
from entailgraph.queries.apply.surfaces import ordinary_words
from entailgraph.queries.lookup.candidates import Features, is_empty
from entailgraph.queries.lookup.choosing import weighed
from entailgraph.queries.lookup.spellings import with_legal_forms

WEIGHTS = Path(__file__).with_name("mentions.json")
THING, PERSON, PLACE = SORTS = ("thing", "person", "place")

_REMEMBERED = 1 << 16
_BEFORE_SENTENCE = frozenset('.!?:"“')
_BEFORE_PLACE = frozenset(["in", "at", "near", "from", "to", "of", "into", "across", "between"])
_BETWEEN_ITEMS = frozenset([",", "and", "or", "&", "/"])
_NO_SLIP = 2e-5  # a word that a smaller share of the nouns have may be a name that lost its capital
_LARGE = 1_000_000  # terms, as in the graph that the weights were fitted on
_FAMOUS = 6  # the logarithm of the rules to a famous term there
WELL_KNOWN = 30  # rules to a term
KNOWN = 5
_ALIKE = 0.85  # the chance that two neighbours in a list share a type
_INITIALS = re.compile(r"(?:[A-Z]\.? ?){2,3}")
_ABBREVIATION = re.compile(r"[A-Z]{2,4}")
_FEWEST_USES, _USUAL = 2, 0.25  # of an abbreviation for its term: in articles, and to each other use
_ADDRESS_WITHIN = 14  # tokens
_MOSTLY, _NEARLY_ALWAYS = 0.5, 0.95
_BY_LOOK_UP = "log-odds by look-up"
_LIKELIEST = 0.99  # keeps log-odds finite


class Mention(NamedTuple):
    """A stretch of tokens that may mean a term."""

    first: int
    stop: int
    term: int
    surface: str  # the term's name that it matches
    types: frozenset[str]
    is_ambiguous: bool
    is_known: bool  # enough rules point to the term that the name alone may bring it to mind
    is_surname: bool = False  # of a person whom the document has named in full


class Document:
    """What a text says about all its mentions."""

    def __init__(self, text: Text, mentions: Sequence[Mention]) -> None:
        self.text, self.tokens, self._mentions = text, text.tokens, mentions

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        return frozenset(self.tokens)

    @cached_property
    def named_in_full(self) -> set[int]:
        """The terms that have a name of several words here, which nothing else claims."""
        return {it.term for it in self._mentions if it.stop - it.first > 1 and not it.is_ambiguous}

    @cached_property
    def last_words(self) -> set[str]:
        """Of longer names, known or not: *Powell*, where the text has *Colin Powell*."""
        tokens, stop_words = self.tokens, wordlists.words("stop_words")
        wanted = {tokens[it.first] for it in self._mentions if it.stop - it.first == 1}
        places = (place for place, token in enumerate(tokens) if token in wanted and place)
        return {
            tokens[place]
            for place in places
            if tokens[place - 1].istitle()
            and self.text.gap_before(place) == " "
            and tokens[place - 1].lower() not in stop_words
        }

    @cached_property
    def _by_edge(self) -> tuple[dict[int, set[str]], dict[int, set[str]]]:
        starting, ending = dict[int, set[str]](), dict[int, set[str]]()
        for mention in self._mentions:
            if mention.is_known or not mention.is_ambiguous:
                starting.setdefault(mention.first, set()).update(mention.types)
                ending.setdefault(mention.stop, set()).update(mention.types)
        return starting, ending

    @cached_property
    def correspondents(self) -> set[int]:
        """The terms whose name stands with an e-mail address, as in a message's header."""
        if "@" not in self.text.text:
            return set()
        return {
            it.term
            for it in self._mentions
            if (self.token(it.first - 1) == "(" and "@" in self.tokens[max(it.first - _ADDRESS_WITHIN, 0) : it.first])
            or (self.token(it.stop) in ("<", "(", ",") and "@" in self.tokens[it.stop : it.stop + _ADDRESS_WITHIN // 2])
        }

    @cached_property
    def namesakes(self) -> dict[str, set[int]]:
        """The terms that each name here may mean."""
        terms = dict[str, set[int]]()
        for mention in self._mentions:
            terms.setdefault(mention.surface, set()).add(mention.term)
        return terms

    def names_of(self, term: int) -> list[str]:
        return [surface for surface, terms in self.namesakes.items() if term in terms]

    def region_code_after(self, mention: Mention) -> str | None:
        """*MA* in *Cambridge, MA*."""
        if self.token(mention.stop) != ",":
            return None
        code = self.token(mention.stop + 1)
        return code if len(code) == 2 and code.isalpha() and code.isupper() else None

    def name_after(self, mention: Mention) -> str:
        """*Ohio* in *Athens, Ohio*, unless a list goes on."""
        name, following = self.token(mention.stop + 1), self.token(mention.stop + 2)
        is_listed = following in _BETWEEN_ITEMS
        return name if self.token(mention.stop) == "," and name.istitle() and not is_listed else ""

    def is_listed_with_its_type(self, mention: Mention) -> bool:
        before, after = self.token(mention.first - 1), self.token(mention.stop)
        if before not in _BETWEEN_ITEMS and after not in _BETWEEN_ITEMS:
            return False
        starting, ending = self._by_edge
        earlier = ending.get(mention.first - 1, ()) if before in _BETWEEN_ITEMS else ()
        later = starting.get(mention.stop + 1, ()) if after in _BETWEEN_ITEMS else ()
        return not mention.types.isdisjoint([*earlier, *later])

    def listed_with(self, likely: Sequence[Mention], others: Sequence[Mention]) -> Iterator[Mention]:
        """Of some other mentions, those that are whole items of a list, beside a likely one of their type."""
        ending, starting = {it.stop: it for it in likely}, {it.first: it for it in likely}
        for it in others:
            sides = (
                (it.first - 1, ending.get(it.first - 1), it.stop),
                (it.stop, starting.get(it.stop + 1), it.first - 1),
            )
            for joint, other, beyond in sides:
                is_listed = other and self.token(joint) in _BETWEEN_ITEMS and not other.types.isdisjoint(it.types)
                if is_listed and not self.token(beyond).istitle():
                    yield it
                    break

    def token(self, place: int) -> str:
        return self.tokens[place] if 0 <= place < len(self.tokens) else ""

    def starts_sentence(self, place: int) -> bool:
        if not place or "\n" in self.text.gap_before(place):
            return True
        return self.tokens[place - 1] in _BEFORE_SENTENCE and not self.follows_address(place)

    def follows_address(self, place: int) -> bool:
        word = self.token(place - 1 - (self.token(place - 1) == "."))
        return word.istitle() and word.lower() in wordlists.words("forms_of_address")

    def is_joined(self, place: int) -> bool:
        """Whether only a space stands between a token and the one before it."""
        return 0 < place < len(self.tokens) and self.text.gap_before(place) == " "


class Weigher:
    """Knows what the graph says of the terms that a tagger looks for."""

    def __init__(self, snapshot: Snapshot, terms: Array) -> None:
        self._snapshot, self._model = snapshot, load_model(WEIGHTS)
        self._sorts = sorts_of(snapshot, terms)
        self._of_name = lru_cache(_REMEMBERED)(partial(_of_name, snapshot))
        self._region_codes = lru_cache(_REMEMBERED)(partial(region_codes, snapshot))
        self._region = lru_cache(_REMEMBERED)(partial(region_of, snapshot))
        self._capital_share = lru_cache(_REMEMBERED)(lambda word: snapshot.words.capital_share(stem(word.lower())))
        self._commonness = lru_cache(_REMEMBERED)(partial(_commonness, snapshot))
        self._is_elsewhere = lru_cache(_REMEMBERED)(partial(is_elsewhere, snapshot))
        self._clues = lru_cache(_REMEMBERED)(partial(_clues, snapshot))

    @cached_property
    def ordinary(self) -> frozenset[str]:
        words = ordinary_words(self._snapshot, self._snapshot.names.to_arrow(), _NO_SLIP)
        return wordlists.words("stop_words").union(words.to_pylist())

    def is_name_alone(self, word: str) -> bool:
        """Whether the graph's articles hardly ever write a word in lower case."""
        return (self._capital_share(word) or 0) >= _NEARLY_ALWAYS

    def _is_mostly_lower(self, word: str) -> bool:
        return (share := self._capital_share(word)) is not None and share < _MOSTLY

    def sort_of(self, term: int) -> str:
        return SORTS[self._sorts.data[term]]

    def is_ruled_out(self, document: Document, mention: Mention) -> bool:
        """*Cambridge, MA* is not in England, and whoever writes a message is seldom a namesake in an encyclopedia."""
        sort = self.sort_of(mention.term)
        if sort == PLACE and (code := document.region_code_after(mention)):
            return bool(codes := self._region_codes(mention.term)) and code not in codes
        if sort == PLACE and self._is_elsewhere(mention.term, document.name_after(mention)):
            return True
        if sort == PERSON and "." in mention.surface and _INITIALS.fullmatch(mention.surface):
            return len(document.names_of(mention.term)) == 1
        if self._is_unexplained_abbreviation(document, mention):
            return True
        is_correspondent = sort == PERSON and mention.term in document.correspondents
        return is_correspondent and _fame(self._snapshot, mention.term, mention.is_ambiguous) < math.log(WELL_KNOWN)

    def _is_unexplained_abbreviation(self, document: Document, mention: Mention) -> bool:
        """Every trade has its own abbreviations. So one that the document does not spell out must be in common use."""
        surface, term = mention.surface, mention.term
        if not _ABBREVIATION.fullmatch(surface) or self._snapshot.names[term] == surface:
            return False
        if len(self._snapshot.flags) < _LARGE / 10 or len(document.names_of(term)) > 1:
            return False
        use = self._of_name(surface, term, mention.is_ambiguous)
        return use.get(FOR_THE_TERM, 0) < max(math.log1p(_FEWEST_USES), use.get(OTHERWISE, 0) + math.log(_USUAL))

    def probability(self, document: Document, mention: Mention) -> float:
        return 1 / (1 + math.exp(-self._model.log_odds(self.features(document, mention))))

    def probability_in_list(self, mention: Mention, share: float) -> float:
        """By Bayes' rule, beside a member of a type that this `share` of the graph's terms have: *Apple and Amazon*."""
        alone = self._of_name(mention.surface, mention.term, True).get(_BY_LOOK_UP, _log_odds(0))
        return min(1 / (1 + math.exp(_log_odds(share) - _log_odds(_ALIKE) - alone)), _ALIKE)

    def features(self, document: Document, mention: Mention) -> Features:
        first, stop, term, surface, _, is_ambiguous, is_known, is_surname = mention
        sort, length = self.sort_of(term), "one word" if stop - first == 1 else "several words"
        cues = list(self._surroundings(document, mention, sort, length))
        if is_surname:
            return dict.fromkeys(["surname", *cues], 1)
        features = dict(self._of_name(surface, term, is_ambiguous or "ordinary word at a start" in cues))
        if "ordinary word at a start" in cues:  # look-up trusts the capital, which says nothing there
            features[_BY_LOOK_UP] = min(features.get(_BY_LOOK_UP, 0), 0)
        if sort == PERSON and length == "one word":
            features["first name"] = features.get(BEGINS_NAMES, 0) ** 2
        elif sort == PERSON:
            features["commonness of the surname"] = self._commonness(document.tokens[stop - 1])
        cues.append(f"{sort} of {length}")
        cues += [f"short name of a {sort}"] * ("short name" in features)
        features[f"rules to a {sort} of {length}"] = features["rules to it"]
        if features.get(_BY_LOOK_UP, 0) < _log_odds(1) or stop - first == 1:
            rules = [self._snapshot.rules_to(other) + 1 for other in document.namesakes[surface] - {term}]
            features["rules to its namesakes"] = math.log1p(sum(rules) / (self._snapshot.rules_to(term) + 1))
            places, kinds = self._clues(term)
            cues += ["its place in the document"] * (not document.vocabulary.isdisjoint(places))
            cues += ["its type in the document"] * (not document.vocabulary.isdisjoint(kinds))
            is_coded = sort == PLACE and document.region_code_after(mention) in self._region_codes(term)
            cues += [f"{sort} named in full elsewhere"] * (is_coded or term in document.named_in_full)
            if document.is_listed_with_its_type(mention):
                cues.append(f"{'known and ' * is_known}listed with its type")
            if is_coded or self._region(term) in document.vocabulary:
                cues.append("its region in the document")
            elif not document.vocabulary.isdisjoint(map(self._region, document.namesakes[surface])):
                cues.append("a namesake's region in the document")
        return features | dict.fromkeys(cues, 1)

    def _surroundings(self, document: Document, mention: Mention, sort: str, length: str) -> Iterator[str]:
        first, stop = mention.first, mention.stop
        word, before, after = document.tokens[first], document.token(first - 1), document.token(stop)
        if document.is_joined(stop) and after[0].isupper() and after != "I":
            yield f"{length} before a capital"
        elif after == "of" and document.token(stop + 1)[:1].isupper():
            yield f"{sort} before of and a capital"
        if document.follows_address(first):
            yield f"{sort} after a form of address"
        elif before.lower() in ("the", "a", "an"):
            yield f"{sort} after an article"
        elif before.lower() in _BEFORE_PLACE:
            yield f"{sort} after a preposition"
        elif before in _BETWEEN_ITEMS and document.token(first - 2)[:1].isupper():
            yield f"{sort} after another name in a list"
        elif document.is_joined(first) and before[0].isupper() and not document.starts_sentence(first - 1):
            yield f"{sort} after a title" if before.lower() in self.ordinary else f"{length} after a capital"
        if stop - first > 1:
            return
        if word.isupper():
            yield "capitals" if len(word) > 3 else "few capitals"
            yield from ["two capitals"] * (len(word) == 2)
        elif word.lower() in self.ordinary or self._is_mostly_lower(word):
            is_alone = document.starts_sentence(first) and not document.is_listed_with_its_type(mention)
            yield "ordinary word at a start" if is_alone else "ordinary word"
        if word.lower() in document.vocabulary:
            yield "in lower case elsewhere"
        if word in document.last_words:
            yield f"{sort} that ends a longer name elsewhere"


def sorts_of(snapshot: Snapshot, terms: Array) -> Array:
    """The place among SORTS of each of these terms, by the terms of the graph."""
    sorts, edges = np.zeros(len(snapshot.flags), np.uint8), snapshot.forward.of(terms)
    is_type = edges.have(*TO_TYPES)
    is_person = edges.have(BORN_IN, GENDER) | (is_type & np.isin(edges.far, snapshot.keys.find(PERSON)))
    places = [term for word in wordlists.words("places") for term in snapshot.keys.find(word)]
    sorts[terms[edges.places[is_type & np.isin(edges.far, places)]]] = SORTS.index(PLACE)
    sorts[terms[edges.places[is_person]]] = SORTS.index(PERSON)
    return sorts


def _log_odds(probability: float) -> float:
    return -math.log(1 / min(max(probability, 1 - _LIKELIEST), _LIKELIEST) - 1)


def _fame(snapshot: Snapshot, term: int, is_ambiguous: bool) -> float:
    """A small graph is about its user's own subject, so a name that is clear in it is as good as a famous one."""
    smallness = 0 if is_ambiguous else min(max(math.log(_LARGE / len(snapshot.flags)), 0), _FAMOUS)
    return max(math.log1p(snapshot.rules_to(term)), smallness)


def _of_name(snapshot: Snapshot, surface: str, term: int, is_ambiguous: bool) -> Features:
    """What speaks for a term wherever this name of it stands."""
    features = {"rules to it": _fame(snapshot, term, is_ambiguous), "ambiguous": float(is_ambiguous)}
    if " " in surface and snapshot.names[term].endswith(")"):  # so it has namesakes, though the graph may lack them
        features["full name with a qualifier"] = 1
    if is_ambiguous or " " not in surface:
        features |= use_of(snapshot, surface, term)
    if is_ambiguous:
        features["rules to an ambiguous one"] = features["rules to it"]
    elif surface == snapshot.names[term] or (" " in surface and not snapshot.names[term].startswith(f"{surface},")):
        return features | {_BY_LOOK_UP: _log_odds(1), "its own name": 1}
    senses = {meaning.term: probability for meaning, probability in weighed(snapshot, surface)}
    if snapshot.names[term] in with_legal_forms(surface):
        senses.pop(term, None)  # look-up weighs a word by itself, whose capital says less than one in a sentence
    if term in senses:
        features[_BY_LOOK_UP] = _log_odds(senses.pop(term))
    else:
        features |= {"short name": 1, "rules to a short name": features["rules to it"]}
    rivals = (other for other in senses if snapshot.flags[other] & NAMED and not is_empty(snapshot, other))
    claimed = sum(senses[other] for other in rivals)
    is_foremost = "short name" in features and snapshot.rules_to(term) >= WELL_KNOWN
    return features | {"claimed by another name": claimed, "well-known and unclaimed": is_foremost * (1 - claimed)}


def _commonness(snapshot: Snapshot, surname: str) -> float:
    """A *David Brown* has more namesakes outside the graph than a *Jari Kurri*."""
    return math.log1p(len(snapshot.words.postings(stem(surname.lower())))) / 2


def _clues(snapshot: Snapshot, term: int) -> tuple[frozenset[str], frozenset[str]]:
    """A word for each place that a term lies in or comes from, and for each of its types."""
    edges = snapshot.forward.of(np.array([term]))
    places, kinds = (snapshot.names.take(edges.far[edges.have(*its)]) for its in ((LOCATED_IN, ORIGIN), TO_TYPES))
    own = snapshot.names[term].partition(",")[0].split()
    words = frozenset(names.split_qualifier(place)[0].partition(",")[0].split()[-1] for place in places)
    return words.difference(own), frozenset(names.split_head(names.key(kind))[1] for kind in kinds) - {PERSON}
