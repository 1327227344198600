"""What speaks for one part of a phrase, for each of some terms: chains, and where the words stand in their articles."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from entailgraph.graph import relations, wordlists
from entailgraph.graph.phrases import GENDER, NAME, PLACE, TIME, WORD
from entailgraph.graph.phrases.tokens import class_of
from entailgraph.graph.search import words
from entailgraph.graph.search.array_files import Array
from entailgraph.graph.search.kernel import RELATION
from entailgraph.graph.search.words import gaps, indexed_stems
from entailgraph.queries.ask.lists.known import NO_SORT, PERSON
from entailgraph.queries.ask.lists.likeness import greatest
from entailgraph.queries.ask.lists.parts import GRADUATES, TYPE, Part, Reading
from entailgraph.queries.ask.lists.placing import is_placed
from entailgraph.queries.ask.lists.signs import (
    chains_for,
    first_names,
    implications,
    named_by,
    sample_of,
    show,
    size_of,
)
from entailgraph.queries.ask.lists.subject import Subject
from entailgraph.queries.ask.lists.wordings import compounds_with, neighbours, verb_forms

_KINDS = (TYPE, WORD, NAME, PLACE, TIME, GENDER)
FEATURES = (
    *("chain", "chain to a type", "other chain", "rule to something else", "same sort", "other sort"),
    *("named by it", "named in the way asked", "implied", "implied by a type"),
    *("after preposition", "after own preposition", "after relative", "hedged", "nearness to cue"),
    *("only after direction", "verb of its own"),
    *("in title", "in first sentence", "in opening", "in link", "in field", "is link", "is field"),
    "is placed",
    *(
        "uses",
        "nearness to start",
        "in other case",
        "stands alone",
        "ends a name",
        "begins a name",
        "set apart",
        "after is",
    ),
    *("just before head", "before head", "just after head", "after head", "head anywhere"),
    *("just after cue", "after cue", "cue in label", "cue anywhere", "after like cue"),
    *("share of words", "share in first sentence", "all words", "rarest words", "pair of words"),
    *("first year", "second year", "lifetime", "near first year", "has year"),
    *("has article", "has fields", "length"),
    *(f"is {kind}" for kind in _KINDS),
    *(
        "has verb",
        "has cue",
        "words",
        "rarity",
        "is compound",
        "is office",
        "has terms",
        "of people",
        "span",
        "is life",
        "base rate",
    ),
)
COLUMN = {name: column for column, name in enumerate(FEATURES)}
_SIGNS = ("chain", "chain to a type", "other chain", "uses", "rarest words", "lifetime", "named by it")
_PLACE_COLUMNS = np.array([COLUMN[f"in {place}"] for place in ("title", "first sentence", "opening", "link", "field")])
# A category says as much of an article as its first sentence does.
_PLACE_COLUMNS = np.append(_PLACE_COLUMNS, COLUMN["in first sentence"])
_CLOSE, _NEAR, _APART = 1, 5, 99  # words apart
_TYPICAL_SIZE = 5_000_000  # words. In a smaller wiki, no word counts as common for that alone
_COPULAS = (("is",), ("was",), ("are",), ("were",))
_PREFIX = 5  # letters that a cue shares with a field's label: "directed", "director"
_ADULT, _LIFE = 20, 70  # years


class Tags(NamedTuple):
    """Evidence that goes by a name, such as the label of the field that has the words. A term can have several."""

    owners: Array
    numbers: Array
    names: Sequence[str]  # by number


class Evidence:
    def __init__(self, subject: Subject, part: Part) -> None:
        self._subject, self._part, self._known = subject, part, subject.known
        self._index, self._articles = subject.known.snapshot.words, subject.articles
        self.values = np.zeros((len(FEATURES), len(subject.terms)), np.float32)
        self.tags: list[Tags] = []
        self._head = tuple(dict.fromkeys(map(indexed_stems, (subject.reading.phrase.head, *_type_names(subject)))))
        self._has_verb = bool(part.verb)
        cues = verb_forms(part.verb) if part.verb else part.cue.split()[-1:]
        self._cue = tuple(filter(None, dict.fromkeys(map(indexed_stems, cues))))
        self._add_chains()
        self._add_rules()
        self._add_words()
        self._add_single_words()
        if part.years:
            self._add_years(*part.years)
        self._add_circumstances()
        self["is placed"][:] = self.has_any() & is_placed(self, part, subject.reading)

    @cached_property
    def keys(self) -> tuple[str, ...]:
        """What the weight of a tag depends on: the kind of part, the sort of members, and the words between."""
        part, head = self._part, self._subject.reading.phrase.head.lower()
        head = GRADUATES[0] if head in GRADUATES else head
        of_sort = f"{part.kind}, sort {self._subject.reading.sort}"
        return part.kind, of_sort, f"{part.kind} {head}", *([f"{part.kind}, {part.cue}"] if part.cue else [])

    def __getitem__(self, feature: str) -> Array:
        return self.values[COLUMN[feature]]

    def shows(self, *features: str) -> Array:
        """Which terms have one of these."""
        return np.count_nonzero(self.values[[COLUMN[feature] for feature in features]], axis=0) > 0

    def has_any(self) -> Array:
        """Which terms have some sign of the part."""
        return self.shows(*_SIGNS)

    def _mark(self, feature: str, owners: Array) -> None:
        self.values[COLUMN[feature], owners] = 1

    def _add_chains(self) -> None:
        part, terms = self._part, self._subject.terms
        found = chains_for(self._known, part, self._subject.scope)
        for feature, reached in zip(("chain to a type", "chain", "other chain"), found, strict=True):
            if len(reached):
                places = np.where(self["chain"] > 0, -1, reached.places_of(terms))
                self[feature][:] = reached.confidences_at(places)
                owners = np.flatnonzero(places >= 0)
                self.tags.append(Tags(owners, reached.chains[places[owners]].field(RELATION), relations.RELATIONS))
        tells_sort = part.kind == TYPE or self._subject.reading.parts[0].kind != TYPE
        if tells_sort and (sort := self._subject.reading.sort) != NO_SORT:
            sorts = self._known.sorts[terms]
            self["same sort"][:], self["other sort"][:] = sorts == sort, (sorts != sort) & (sorts != NO_SORT)

    def _add_rules(self) -> None:
        part, terms, rules = self._part, self._subject.terms, self._subject.rules
        if rivals := (relations.IS_A,) if part.kind == TYPE else part.relations[: 2 * (part.kind != WORD)]:
            self._mark("rule to something else", rules.places[rules.have(*rivals)])
            self["rule to something else"][self["chain"] + self["chain to a type"] > 0] = 0
        if part.kind == GENDER and part.targets:
            by_name = self._known.remembered(first_names, part.targets[0])
            self["implied"][:] = [
                by_name.get(name.partition(" ")[0], 0) for name in self._known.snapshot.names.take(terms)
            ]
        elif part.kind != TIME:
            shares = self._known.remembered(implications, part, self._subject.scope).at(rules.far)
            self["implied"][:] = greatest(rules.places, shares, len(terms))
            self["implied by a type"][:] = greatest(rules.places, shares * rules.have(relations.IS_A), len(terms))
        if len(terms) and len(from_name := named_by(self._known, part)):
            places = terms.searchsorted(from_name.far)
            is_ours = terms.take(places, mode="clip") == from_name.far
            self._mark("named by it", places[is_ours])
            self._mark("named in the way asked", places[is_ours & from_name.have(*part.relations[:1])])

    def _add_words(self) -> None:
        part, known = self._part, self._known
        owners, positions, is_capital = self._articles.hits(known.postings(part.spellings))
        if part.kind == WORD and (longer := compounds_with(part.spellings[0], self._subject.reading.phrase.words)):
            is_free = ~np.isin(positions, known.postings(longer) >> 1)
            owners, positions, is_capital = owners[is_free], positions[is_free], is_capital[is_free]
        if not len(owners):
            return
        passages = self._index.passages_at(positions)
        in_text = (passages.places == words.FIRST_SENTENCE) | (passages.places == words.OPENING)
        if part.kind in (NAME, WORD, TYPE):
            is_first = positions == passages.starts
            is_other = ~is_capital if part.kind == NAME else is_capital & in_text & ~is_first
            is_other &= part.kind != TYPE or self._subject.reading.phrase.head.islower()
            self._mark("in other case", owners[is_other])
            owners, positions, in_text = owners[~is_other], positions[~is_other], in_text[~is_other]
            passages = words.Passages(*(column[~is_other] for column in passages))
        self.values[_PLACE_COLUMNS[passages.places], owners] = 1
        sizes = [len(stems) for stems in part.spellings]
        is_whole = (positions == passages.starts) & (passages.sizes <= max(sizes) + (part.kind == NAME))
        self._mark("is link", owners[is_whole & (passages.places == words.LINK)])
        is_field = passages.places == words.FIELD
        self._mark("is field", owners[is_whole & is_field])
        if part.kind in (NAME, PLACE):
            self._add_neighbours(owners, positions, passages)
        self["uses"][:] = np.log1p(np.bincount(owners, minlength=self.values.shape[1]))
        nearness = 1 / (1 + (positions - self._articles.starts[owners])[in_text] / 25)
        self["nearness to start"][owners[in_text][::-1]] = nearness[::-1]  # the first use is written last
        self.tags.append(Tags(owners[is_field], passages.labels[is_field], self._index.label_texts))

        def distances(spellings: tuple[tuple[str, ...], ...]) -> tuple[Array, Array]:
            """To other words of the same passage."""
            before, after = gaps(known.postings(spellings), positions)
            is_inside = positions + after < passages.starts + passages.sizes
            return np.where(positions - before >= passages.starts, before, _APART), np.where(is_inside, after, _APART)

        if part.kind == TYPE:
            is_defined = passages.places == words.FIRST_SENTENCE
            self._mark("after is", owners[is_defined & (distances(_COPULAS)[0] <= _NEAR + 1)])
        else:
            before, after = distances(self._head)
            for feature, gap in (("before head", after - min(sizes) + 1), ("after head", before)):
                self._mark(f"just {feature}", owners[gap <= _CLOSE])
                self._mark(feature, owners[gap <= _NEAR])
        if part.kind == TYPE or part.is_office:
            is_apart = distances(_set_apart(self._subject.reading))[0] <= 3
            self._mark("set apart", owners[is_apart & in_text & (passages.places == words.FIRST_SENTENCE)])
        after_like = distances(_verbs_of(part.relations[0]) if part.relations else ())[0]
        self._mark("after like cue", owners[after_like <= _NEAR + 2])
        self._mark("after preposition", owners[distances(neighbours("preposition"))[0] <= _CLOSE + 1])
        self._mark("after relative", owners[distances(neighbours("relative"))[0] <= 3])
        if part.kind in (NAME, PLACE):
            is_beside = distances(neighbours("direction"))[0] <= _CLOSE
            self._mark("only after direction", owners[is_beside])
            self["only after direction"][owners[~is_beside]] = 0
        before, after = distances(neighbours("hedge"))
        self._mark("hedged", owners[(before <= 4) | (after <= max(sizes))])
        if self._has_verb and (preposition := indexed_stems(part.cue.rpartition(" ")[2])) not in self._cue:
            self._mark("after own preposition", owners[distances((preposition,))[0] <= 3])
        if self._cue:
            before, after = distances(self._cue)
            self["nearness to cue"][:] = greatest(owners, 1 / (1 + np.minimum(before, after) / 8), len(self["uses"]))
            if self._has_verb:
                before[after_like < before] = _APART  # "directed by Ada Neri and produced by Bo Lind"
            self._mark("just after cue", owners[before <= _CLOSE + self._has_verb])
            self._mark("after cue", owners[before <= _NEAR + 3 * self._has_verb])
        prefix = (self._cue if self._has_verb and self._cue else self._head)[0][-1:]
        labels, texts = passages.labels[is_field], self._index.label_texts
        fitting = [label for label in set(labels.tolist()) if prefix and prefix[0][:_PREFIX] in texts[label]]
        if fitting:
            self._mark("cue in label", owners[is_field][np.isin(labels, fitting)])

    def _add_neighbours(self, owners: Array, positions: Array, passages: words.Passages) -> None:
        """A name may be a mere part of another, *New Mexico*, or of the article's own, *Dancing Queen*."""
        index, sizes = self._index, {len(stems) for stems in self._part.spellings}
        ends_name = index.continue_names(positions)
        begins_name = np.all([index.continue_names(positions + size) for size in sizes], axis=0)
        title_sizes = index.passages_at(self._articles.starts[owners]).sizes
        is_own = (passages.places <= words.FIRST_SENTENCE) & (positions - passages.starts < title_sizes)
        self._mark("stands alone", owners[~ends_name & ~is_own])
        self._mark("ends a name", owners[ends_name])
        self._mark("begins a name", owners[begins_name])

    def _add_single_words(self) -> None:
        """The words of a longer part may stand apart, and the rarer ones count for more."""
        stems = self._part.spellings[0] if self._part.spellings else ()
        if len(stems) < 2 or self._part.kind in (TIME, GENDER, PLACE):
            self["share of words"][:] = self["all words"][:] = self["rarest words"][:] = self["uses"] > 0
            self["share in first sentence"][:] = self["in first sentence"]
            return
        lists = [self._index.postings(stem) for stem in stems]
        rarities = [rarity(self._index, len(postings)) for postings in lists]
        rarest = sorted(range(len(lists)), key=lambda at: len(lists[at]))[:2]
        for at, postings in enumerate(lists):
            owners, positions, _ = self._articles.hits(postings)
            is_first = self._index.passages_at(positions).places == words.FIRST_SENTENCE
            self["share of words"][owners] += rarities[at] / sum(rarities)  # once for each owner
            self["share in first sentence"][owners[is_first]] += rarities[at] / sum(rarities)
            self["rarest words"][owners] += (at in rarest) / 2
            if at + 1 < len(lists):
                paired = owners[gaps(lists[at + 1], positions)[1] == 1]
                self["pair of words"][paired] += (rarities[at] + rarities[at + 1]) / 2 / sum(rarities)
        self["all words"][:] = self["share of words"] > 0.999
        self["rarest words"][:] = self["rarest words"] == 1

    def _add_years(self, first: int, last: int) -> None:
        born, later = self._articles.years()
        self["has year"][:] = has_year = born != words.NO_YEAR
        self["first year"][:] = has_year & (first <= born) & (born <= last)
        self["second year"][:] = (later != words.NO_YEAR) & (first <= later) & (later <= last)
        self["near first year"][:] = has_year / (1 + np.maximum(first - born, born - last).clip(0) / 2)
        is_death = (later > born + _ADULT) & (later < born + 110)
        if self._part.relations == (relations.BORN_IN,):
            start = end = born
        elif self._part.relations == (relations.DIED_IN,):
            start, end, has_year = later, later, is_death
        elif self._subject.reading.sort == PERSON:
            start, end = born + _ADULT, np.where(is_death, later, born + _LIFE)
        else:
            start, end = born, np.maximum(born, later)
        overlap = (np.minimum(end, last) - np.maximum(start, first) + 1).clip(0)
        self["lifetime"][:] = has_year * overlap / np.minimum(end - start + 1, last - first + 1)

    def _add_circumstances(self) -> None:
        part, articles = self._part, self._articles
        if part.kind != TYPE:
            self._mark("head anywhere", articles.hits(self._known.postings(self._head[:1])).owners)
        if self._has_verb:
            self._mark("cue anywhere", articles.hits(self._known.postings(self._cue)).owners)
        self["has article"][:], self["has fields"][:] = articles.exist, articles.have(words.FIELD)
        self["length"][:] = np.log1p((articles.ends - articles.starts) / 50) / 2
        same_for_all = {
            f"is {part.kind}": 1,
            "has verb": self._has_verb,
            "verb of its own": self._has_verb and not part.relations,
            "has cue": bool(part.cue),
            "words": math.log(max(len(part.spellings[0]), 1)),
            "rarity": rarity(self._index, len(self._known.postings(part.spellings))) / 10,
            "base rate": math.log(self._base_rate() + 0.01) / 3,
            "is compound": part.is_compound,
            "is office": part.is_office,
            "has terms": bool(part.types or part.targets),
            "of people": self._subject.reading.sort == PERSON,
            "span": math.log10(min(part.years[1] - part.years[0] + 1, 200)) / 2 if part.years else 0,
            "is life": {(relations.BORN_IN,): 1, (relations.DIED_IN,): -1}.get(part.relations, 0),  # type: ignore[arg-type]
        }
        for feature, value in same_for_all.items():
            self[feature][:] = value

    def _base_rate(self) -> float:
        """How many of the terms with the rarest other part have this one: most pitchers play baseball."""
        known, scope = self._known, self._subject.scope
        others = [part for part in self._subject.reading.parts if part != self._part and not part.is_negated]
        if not others:
            return 0
        sample = known.remembered(sample_of, min(others, key=lambda part: size_of(known, part, scope)), scope).terms
        return float(show(known, self._part, scope, sample).sum()) / (len(sample) + 2)


def rarity(index: words.WordIndex, uses: int) -> float:
    return math.log((index.size + _TYPICAL_SIZE) / (uses + 5))


def _type_names(subject: Subject) -> list[str]:
    part = subject.reading.parts[0]
    return [" ".join(stems) for stems in part.spellings[1:]] if part.kind == TYPE else []


def _set_apart(reading: Reading) -> tuple[tuple[str, ...], ...]:
    """The words after which a type's word means something else. A former actor is still listed among actors."""
    return _set_apart_from(reading.sort == PERSON, frozenset(indexed_stems(reading.phrase.words)))


@cache
def _verbs_of(relation: str) -> tuple[tuple[str, ...], ...]:
    cues = (cue for cue, named in wordlists.mapping("cues").items() if named.split()[0] == relation and cue[0] != "(")
    return tuple(
        sorted({stems[:1] for cue in cues if class_of(cue) != "preposition" and (stems := indexed_stems(cue))})
    )


def _set_apart_from(is_person: bool, asked: frozenset[str]) -> tuple[tuple[str, ...], ...]:
    listed = wordlists.words("non_subsective") - ({"former", "formerly", "ex"} if is_person else set())
    return tuple(sorted(stems for word in listed if not asked.issuperset(stems := indexed_stems(word))))
