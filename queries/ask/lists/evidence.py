"""What speaks for one part of a phrase, for each of some terms: chains, and what the articles say."""

from __future__ import annotations

import math
from functools import cached_property

import numpy as np

from entailgraph.graph import names, relations
from entailgraph.graph.phrases import GENDER, NAME, PLACE, TIME, WORD
from entailgraph.graph.search import words
from entailgraph.graph.search.array_files import Array
from entailgraph.graph.search.flags import NAMED
from entailgraph.graph.search.kernel import HOPS, RELATION
from entailgraph.graph.search.words_text import STEM_SHIFT
from entailgraph.graph.stems import stems
from entailgraph.queries.ask.lists import sheet
from entailgraph.queries.ask.lists.known import NO_SORT, PERSON, SORT_NAMES, Known
from entailgraph.queries.ask.lists.likeness import greatest, places_in
from entailgraph.queries.ask.lists.mentions import add_mentions, mentions_for
from entailgraph.queries.ask.lists.parts import GRADUATES, TYPE, Part
from entailgraph.queries.ask.lists.rivals import add_rivals
from entailgraph.queries.ask.lists.roles import cues_of, heads_of, roles_for
from entailgraph.queries.ask.lists.signs import (
    chains_for,
    first_names,
    implications,
    named_by,
    sample_of,
    show,
    size_of,
    sorts_within,
)
from entailgraph.queries.ask.lists.subject import Subject
from entailgraph.queries.ask.lists.uses import add_uses
from entailgraph.queries.ask.lists.wordings import kindred, spellings

_SIGNS = ("chain", "chain to a type", "other chain", "uses", "rarest words", "lifetime", "named by it", "mentioned")
_TYPICAL_SIZE = 100_000  # words. In a smaller wiki, no word counts as common for that alone
_ADULT, _LIFE = 20, 70  # years


def tag_codes(known: Known) -> sheet.TagCodes:
    return sheet.TagCodes(known.snapshot.words)


class Evidence(sheet.Sheet):
    def __init__(self, subject: Subject, part: Part) -> None:
        super().__init__(len(subject.terms), subject.known.remembered(tag_codes))
        self._subject, self._part, self.known = subject, part, subject.known
        self._index, self._articles = subject.known.snapshot.words, subject.articles
        self._add_chains()
        self._add_rules()
        role_of = roles_for(self.known, subject.reading, part)
        add_uses(self, subject, part, role_of)
        self._said = mentions_for(self.known, part)
        add_mentions(self, self.known, subject.terms, self._said, role_of)
        self._add_single_words()
        if part.years:
            self._add_years(*part.years)
        self._add_circumstances()

    @cached_property
    def keys(self) -> tuple[str, ...]:
        """What the weight of a tag depends on: the kind of part, the sort of members, and the words between."""
        part, head = self._part, self._subject.reading.phrase.head.lower()
        head = GRADUATES[0] if head in GRADUATES else head
        of_sort = f"{part.kind}, sort {self._subject.reading.sort}"
        cue = " ".join(stems(part.cue))
        keys = [part.kind, of_sort, f"{part.kind} {head}", *([f"{part.kind}, {cue}"] if cue else [])]
        if part.kind == TYPE and all(each.kind != WORD for each in self._subject.reading.parts):
            keys.append(f"plain {head}")  # "capitals" are those of nations, and "state capitals" are not
        return tuple(keys)

    def has_any(self) -> Array:
        """Which terms have some sign of the part."""
        return self.shows(*_SIGNS)

    def _add_chains(self) -> None:
        part, terms = self._part, self._subject.terms
        found = chains_for(self.known, part, self._subject.scope)
        for feature, reached in zip(("chain to a type", "chain", "other chain"), found, strict=True):
            if len(reached):
                places = reached.places_of(terms)
                owners = ((places >= 0) & (self["chain"] == 0)).nonzero()[0]
                chains = reached.chains[places[owners]]
                self[feature][owners] = reached.confidences[places[owners]]
                self["hops"][owners] = np.log(chains.field(HOPS))
                self.tag(sheet.RELATION, owners, chains.field(RELATION))
        add_rivals(self, self._subject, part, found[:2])  # a place that only refers to Texas is still a rival
        sorts = self.known.sorts[terms]
        its_sort = int(self.known.sorts[part.targets[0]]) if part.targets else NO_SORT
        self.tag(sheet.SORTS, np.arange(len(terms)), its_sort * len(SORT_NAMES) + sorts)
        if part.kind == TYPE and len(found[0]):
            counts = self.known.remembered(sorts_within, part.types)
            shares = counts[sorts] / (counts.sum() + 1)
            self["sort in type"] = np.sqrt(shares) * (sorts != NO_SORT)
            self["sort not in type"] = (sorts != NO_SORT) * np.exp(-counts[sorts] / 3) * min(counts.sum() / 20, 1)
        tells_sort = part.kind == TYPE or self._subject.reading.parts[0].kind != TYPE
        if tells_sort and (sort := self._subject.reading.sort) != NO_SORT:
            self["same sort"], self["other sort"] = sorts == sort, (sorts != sort) & (sorts != NO_SORT)

    def _add_rules(self) -> None:
        part, terms, rules = self._part, self._subject.terms, self._subject.rules
        if rivals := part.rival_relations:
            self.mark("rule to something else", rules.places[rules.have(*rivals)])
            self["rule to something else"][self.shows("chain", "chain to a type")] = 0
        if part.is_office:
            self.mark("other office", rules.places[rules.have(relations.OFFICE)])
            self["other office"][self.shows("chain")] = 0
        if part.kind == NAME:  # a Super Bowl is no winner of one
            alike = np.array(sorted({*part.targets, *self.known.snapshot.keys.find(names.key(part.text))}), np.int64)
            self.mark(
                "instance of it", rules.places[self._subject.are_types & (places_in(alike, self._subject.far) >= 0)]
            )
            self["instance of it"] *= not part.is_office
        if part.kind == GENDER and part.targets:
            by_name = self.known.remembered(first_names, part.targets[0])
            firsts = (name.partition(" ")[0] for name in self.known.snapshot.names.take(terms))
            self["implied"][:] = [by_name.get(first, 0) for first in firsts]
        elif part.kind != TIME:
            shares = self.known.remembered(implications, part, self._subject.scope).at(self._subject.far)
            self["implied"] = greatest(rules.places, shares, len(terms))
            self["implied by a type"] = greatest(rules.places, shares * self._subject.are_types, len(terms))
        if len(from_name := named_by(self.known, part)):
            places = places_in(terms, from_name.far)
            self.mark("named by it", places[places >= 0])
            self.mark("named in the way asked", places[(places >= 0) & from_name.have(*part.relations[:1])])

    def _add_single_words(self) -> None:
        """The words of a longer part may stand apart, and the rarer ones count for more."""
        run = self._part.spellings[0] if self._part.spellings else ()
        if len(run) < 2 or self._part.kind in (TIME, GENDER, PLACE):
            self["share of words"] = self["all words"] = self["rarest words"] = self["uses"] > 0
            self["share in first sentence"] = self["in first sentence"]
            return
        lists = [self._index.postings(stem) for stem in run]
        rarities = [rarity(self._index, len(postings)) for postings in lists]
        rarest = sorted(range(len(lists)), key=lambda at: len(lists[at]))[:2]
        for at, postings in enumerate(lists):
            owners, positions, _ = self._articles.hits(postings)
            is_first = self._index.places_at(positions) == words.FIRST_SENTENCE
            self["share of words"][owners] += rarities[at] / sum(rarities)  # once for each owner
            self["share in first sentence"][owners[is_first]] += rarities[at] / sum(rarities)
            self["rarest words"][owners] += (at in rarest) / 2
            if at + 1 < len(lists):
                paired = owners[self._index.text[positions + 1] >> STEM_SHIFT == self._index.number_of(run[at + 1])]
                self["pair of words"][paired] += (rarities[at] + rarities[at + 1]) / 2 / sum(rarities)
        self["all words"] = self["share of words"] > 0.999
        self["rarest words"] = self["rarest words"] == 1

    def _add_years(self, first: int, last: int) -> None:
        born, later = self._articles.years()
        self["has year"] = has_year = born != words.NO_YEAR
        self["first year"] = has_year & (first <= born) & (born <= last)
        self["second year"] = (later != words.NO_YEAR) & (first <= later) & (later <= last)
        self["near first year"] = has_year / (1 + np.maximum(first - born, born - last).clip(0) / 2)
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
        self["lifetime"] = has_year * overlap / np.minimum(end - start + 1, last - first + 1)
        self["is dated"] = self.shows("lifetime", "chain")
        if relations.TIME in self._part.relations:  # a birth or a death has one year, and it stands first
            self["is dated"] = self.shows("is dated", "in field", "after cue")

    def _add_circumstances(self) -> None:
        part, articles, reading = self._part, self._articles, self._subject.reading
        if part.kind != TYPE:
            self.mark("head anywhere", articles.hits(self.known.postings(heads_of(reading)[:1])).owners)
        said = spellings(kindred(part.verb or reading.phrase.head)) * (part.kind != TYPE)
        if cues := (cues_of(part) if part.verb else ()) + said:
            has_cue = np.bincount(articles.hits(self.known.postings(cues)).owners, minlength=len(articles.exist)) > 0
            self["cue anywhere"], self["no cue anywhere"] = has_cue, ~has_cue
        self["has article"], self["has fields"] = articles.exist, articles.have(words.FIELD)
        self["length"] = np.log1p((articles.ends - articles.starts) / 50) / 2
        self["is named"] = self.known.snapshot.flags[self._subject.terms] & NAMED > 0
        uses = len(self.known.postings(part.spellings))
        chains = sum(map(len, chains_for(self.known, part, self._subject.scope)[:2]))
        same_for_all = {
            f"is {part.kind}": 1,
            "has verb": bool(part.verb),
            "verb of its own": bool(part.verb) and not part.relations,
            "has cue": bool(part.cue),
            "words": math.log(max(len(part.spellings[0]), 1)),
            "rarity": rarity(self._index, uses) / 10,
            "base rate": math.log(self._base_rate() + 0.01) / 3,
            "is compound": part.is_compound,
            "is office": part.is_office,
            "has terms": bool(part.types or part.targets),
            "of people": reading.sort == PERSON,
            "span": math.log10(min(part.years[1] - part.years[0] + 1, 200)) / 2 if part.years else 0,
            "is life": {(relations.BORN_IN,): 1, (relations.DIED_IN,): -1}.get(part.relations, 0),  # type: ignore[arg-type]
            "mentions": math.log1p(len(self._said.terms)) / 5,
            "parts": min(len(reading.parts), 5) / 3,
            "has no type": reading.parts[0].kind != TYPE,
            "chains for each use": math.log((chains + 3) / (uses + 3)) / 4,
        }
        self.values[-len(sheet.OF_PART) :] = np.array([same_for_all.get(name, 0) for name in sheet.OF_PART])[:, None]

    def _base_rate(self) -> float:
        """How many of the terms with the rarest other part have this one: most pitchers play baseball."""
        known, scope = self.known, self._subject.scope
        others = [part for part in self._subject.reading.parts if part is not self._part and not part.is_negated]
        if not others:
            return 0
        sample = known.remembered(sample_of, min(others, key=lambda part: size_of(known, part, scope)), scope).terms
        return float(show(known, self._part, scope, sample).sum()) / (len(sample) + 2)


def rarity(index: words.WordIndex, uses: int) -> float:
    return math.log((index.size + _TYPICAL_SIZE) / (uses + 5))
