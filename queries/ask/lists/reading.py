"""Ties the type and the conditions of a phrase to the terms and the words of a graph."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from entailgraph.graph import names, relations, wordlists
from entailgraph.graph.phrases import GENDER, NAME, PLACE, TIME, WORD, Condition, Phrase, read_phrase
from entailgraph.graph.phrases.reader import relations_named
from entailgraph.graph.phrases.times import terms_within
from entailgraph.graph.phrases.tokens import class_of, is_plural
from entailgraph.graph.search.flags import IS_ARTICLE, NAMED
from entailgraph.queries.aliases import real_names
from entailgraph.queries.ask.lists.known import MEMBERS, NO_SORT, PERSON, SORT_NAMES, Known
from entailgraph.queries.ask.lists.lexicon import GraphLexicon
from entailgraph.queries.ask.lists.parts import GRADUATES, TYPE, Part, Reading
from entailgraph.queries.ask.lists.targets import group_called, targets_of
from entailgraph.queries.ask.lists.wordings import (
    OTHER_NAMES,
    adjectives,
    everyday,
    rewordings,
    spellings,
    synonyms,
    types_named,
    variants,
)
from entailgraph.queries.corpus.templates import implied_participles

_LONGEST = 24  # words; the work of reading grows with the square of them
_YEARS_AS_WORDS = 12  # a longer range is not looked for year by year
_PLAIN_TIES = (relations.ORIGIN, relations.LOCATED_IN, relations.CREATED_BY, relations.GENRE)
# Verbs whose date is the one that `time` rules give.
_STARTS = ("released", "published", "founded", "established", "formed", "opened", "built", "made", "held")
_CONTINENTS = ("Africa", "Asia", "Europe", "North America", "South America", "Oceania")
_LANGUAGE = re.compile(r"(.+)[- ](?:language|speaking)")
# Quantities are not compared, and an article with the same words says something else.
_COMPARISON = re.compile(r"\b(?:than|over|under|above|below|least|most) (?:a )?(?:\d|hundred|thousand|[mb]illion)")
_WHO_ARE = re.compile(r"who (?:are|were) (?:the )?(.+?)[?.]?", re.IGNORECASE)
_CLUB_ENDING = re.compile(r" (?:A\.?)?F\.?C\.?$|,? Inc\.?$| Records$")


def read(known: Known, text: str) -> Reading:
    lexicon = GraphLexicon(known)
    if len(text.split()) > _LONGEST:
        return Reading(Phrase(""), (), (), NO_SORT, {})
    text, corrections = lexicon.corrected(text)
    phrase = read_phrase(_with_members_asked(known, text), lexicon)
    phrase = phrase._replace(conditions=tuple(each for whole in phrase.conditions for each in _apart(known, whole)))
    if not names.plain_words(phrase.head):
        return Reading(phrase, (), (), NO_SORT, corrections)
    return _Reader(known, lexicon, phrase).reading(corrections)


def _with_members_asked(known: Known, text: str) -> str:
    """*Who are the* and the name of a band or a team asks for its members."""
    if asked := _WHO_ARE.fullmatch(text):
        terms = [*known.meanings(f"The {asked[1]}")[: known.has(f"The {asked[1]}")], *known.meanings(asked[1])[:1]]
        if terms and known.snapshot.flags[terms[0]] & NAMED and SORT_NAMES[known.sorts[terms[0]]] == "organization":
            return f"members of {names.split_qualifier(known.snapshot.names[terms[0]])[0]}"
    return text


def _apart(known: Known, condition: Condition) -> tuple[Condition, ...]:
    """Two names in a row, which no article has together, are two conditions: "passes Alps Switzerland"."""
    said = condition.text.split()
    if condition.kind != NAME or condition.cue or known.has(condition.text) or not all(map(str.istitle, said)):
        return (condition,)
    for at in range(1, len(said)):
        halves = " ".join(said[:at]), " ".join(said[at:])
        if all(map(known.has, halves)) and not _is_one_name(known, condition.text):
            return tuple(condition._replace(text=half, meant=half) for half in halves)
    return (condition,)


def _is_one_name(known: Known, text: str) -> bool:
    seconds = (known.postings(spellings([text])) >> 1) + 1
    return bool(known.snapshot.words.continue_names(seconds).any())


class _Reader:
    def __init__(self, known: Known, lexicon: GraphLexicon, phrase: Phrase) -> None:
        self._known, self._snapshot, self._lexicon, self._phrase = known, known.snapshot, lexicon, phrase
        heads = (head if head.isupper() else head.lower() for head in (phrase.head, *phrase.other_heads))
        self._heads = [re.sub("people$", "person", head) for head in heads]
        self._head = self._heads[0]
        self._modifiers = [each for each in phrase.modifiers if not each.is_negated]

    def reading(self, corrections: dict[str, str]) -> Reading:
        known, phrase = self._known, self._phrase
        kinds = [self._types_with(each) if each in self._modifiers else () for each in phrase.conditions]
        narrower = tuple(dict.fromkeys(term for types in kinds for term in types))
        types = [self._type(head, narrower * (not at), at > 0) for at, head in enumerate(self._heads)]
        self._members = known.reaching(types[0].types, MEMBERS)
        sure = self._members.terms[self._members.confidences >= 0.5]
        self._sort = known.sort_of(sure) if self._snapshot.words.size else NO_SORT
        if role := self._role():
            self._sort = PERSON if role == "person" else NO_SORT
            types = [replace(types[0], types=known.type_terms(role), is_understood=True)] if role == "person" else []
            self._members = self._members if types else known.reaching((), MEMBERS)
        conditions = [self._condition(*pair) for pair in zip(phrase.conditions, kinds, strict=True)]
        conditions = self._without_labels(conditions)
        wholes = self._wholes()
        if not types and self._snapshot.words.size:
            self._sort = self._sort_within(conditions[0])
        if self._sort == PERSON and not role:
            conditions = [self._as_office(part) for part in conditions]
        return Reading(phrase, (*types, *conditions), wholes, self._sort, corrections)

    def _sort_within(self, part: Part) -> int:
        """The members of a band are people, and those of the Senate are of the sort that rules put there."""
        if part.relations[:1] == (relations.BELONGS_TO,) and self._is_a(part, "band"):
            return PERSON
        scope = MEMBERS._replace(relations=part.relations[:1] or MEMBERS.relations)
        return self._known.sort_of(self._known.reaching(part.targets, scope).terms)

    def _without_labels(self, parts: list[Part]) -> list[Part]:
        """A noun that only says what the name beside it is, narrows nothing: *in the constellation Lyra*."""
        kept: list[Part] = []
        for part in parts:
            pair = {each.kind: each for each in (*kept[-1:], part)}
            is_one_clause = pair.keys() == {NAME, WORD} and kept[-1].cue == part.cue != "" and not part.is_alternative
            if is_one_clause and self._is_label(pair[WORD].text, pair[NAME], follows=part.kind == WORD):
                kept[-1] = replace(pair[NAME], text=f"{kept[-1].text} {part.text}")
            else:
                kept.append(part)
        return kept

    def _is_label(self, noun: str, name: Part, follows: bool) -> bool:
        return (follows and is_plural(noun)) or self._is_a(name, noun)

    def _is_a(self, name: Part, noun: str) -> bool:
        under = self._known.reaching(self._known.type_terms(noun), MEMBERS)
        return bool((under.places_of(np.array(name.targets, np.int64)) >= 0).any())

    def _role(self) -> str | None:
        """The type that a head such as *alumni* stands for, where the phrase says of what."""
        is_tied = any(each.kind in (NAME, TIME) or each.cue for each in self._phrase.conditions)
        return wordlists.mapping("roles").get(self._head) if is_tied and len(self._heads) == 1 else None

    def _type(self, head: str, narrower: tuple[int, ...], is_alternative: bool) -> Part:
        own = self._known.type_terms(head)
        own = own or next(filter(None, map(self._known.type_terms, synonyms(self._known, head))), ())
        types = tuple(dict.fromkeys([*own, *narrower]))
        said = [names.split_qualifier(self._snapshot.names[term])[0] for term in own[:1]]
        return self._checked(Part(head, TYPE, spellings([head, *said]), types, is_alternative=is_alternative))

    def _types_with(self, modifier: Condition) -> tuple[int, ...]:
        """The types of the graph that have this modifier and the head, with or without the modifiers between."""
        later = [each.text for each in self._modifiers[self._modifiers.index(modifier) + 1 :]]
        forms = [modifier.text, *adjectives(modifier.meant)[: 2 * (modifier.kind == PLACE)]]
        texts = {
            " ".join([form, *later[at:], head])
            for form in forms
            for at in range(len(later) + 1)
            for head in self._heads
        }
        if (modifier.kind == WORD or modifier.text.isupper()) and len(later) < 2:
            texts |= {*rewordings(self._known, [modifier.text, *later, self._head])}
        apart = [each.text for each in self._modifiers if each.text in wordlists.words("non_subsective")]
        texts |= {f"{word} {text}" for word in apart for text in texts if word != modifier.text}
        return tuple(term for text in sorted(texts) for term in types_named(self._known, text))

    def _wholes(self) -> tuple[int, ...]:
        """*Dog breed* and *breed of dog* say the same, and so do *French painter* and *painter from France*."""
        texts = [names.singular_phrase(self._phrase.words), self._phrase.words]
        if len(conditions := self._phrase.conditions) == 1 and not conditions[0].is_negated and len(self._heads) == 1:
            (only,) = conditions
            if only.kind == WORD and only.cue in ("", "of"):
                texts += [f"{names.singular(only.text)} {self._head}", f"{self._head} of {only.text}"]
        return tuple(dict.fromkeys(term for text in texts for term in types_named(self._known, text)))

    def _condition(self, condition: Condition, types: tuple[int, ...]) -> Part:
        condition = self._with_known_verb(condition)
        kind, wanted = condition.kind, condition.relations
        texts, targets = [condition.text], tuple[int, ...]()
        if kind == TIME and condition.years:
            texts, targets = self._time(condition, *condition.years)
        elif kind == GENDER:
            targets = tuple(self._known.meanings(condition.meant)[:1])
            texts = list(wordlists.mapping("gender_signs"))
            texts = [text for text in texts if wordlists.mapping("gender_signs")[text] == condition.meant]
        else:
            if condition.cue == "of" and self._sort == PERSON and kind == NAME and not self._role():
                wanted = (relations.OFFICE, relations.BELONGS_TO)  # a king of France is more than a king from there
            if kind == WORD and self._is_proper_name(condition.text):
                kind, wanted = NAME, wanted if condition.cue else _relations_of_names(self._head)
            if kind == NAME and self._role() and wanted[:1] == (relations.BELONGS_TO,):
                targets = group_called(self._known, condition.meant, self._head in GRADUATES)
            targets = targets or targets_of(self._known, condition.meant, kind, wanted, self._members, self._sort)
            texts += self._other_names(condition, kind, targets)
            types += self._types_from(condition, kind, targets, wanted)
        is_last = self._modifiers[-1:] == [condition]
        is_compound = is_last and kind == WORD and bool(types) and self._is_article(f"{condition.text} {self._head}")
        part = Part(
            condition.text,
            kind,
            spellings(texts),
            types,
            targets if wanted or kind != WORD else (),
            wanted,
            self._sure_among(wanted, condition, kind, bool(types)),
            condition.cue,
            condition.years,
            is_compound,
            is_negated=condition.is_negated,
            is_alternative=condition.is_alternative,
        )
        if part.is_negated and targets and self._snapshot.names[targets[0]] in _CONTINENTS:
            others = (term for name in _CONTINENTS for term in self._known.meanings(name)[:1])
            part = replace(part, rivals=tuple(term for term in others if term != targets[0]))
        if kind == WORD and _COMPARISON.search(f"{condition.cue} {condition.text}"):
            return replace(part, is_understood=False)
        return part if kind == TIME else self._checked(part)

    def _with_known_verb(self, condition: Condition) -> Condition:
        """A verb that is no cue may imply one that is: what was "penned" was written."""
        verb, _, rest = condition.cue.partition(" ")
        if condition.relations or not verb:
            return condition
        cues = wordlists.mapping("cues")
        for implied in filter(cues.__contains__, implied_participles(self._snapshot, verb)):
            return condition._replace(cue=f"{implied} {rest}".strip(), relations=relations_named(cues[implied]))
        return condition

    def _sure_among(self, wanted: tuple[str, ...], condition: Condition, kind: str, is_type: bool) -> tuple[str, ...]:
        """A relation settles a condition only if it says as much. One who made a film may not have *directed* it."""
        verbs = [word for word in condition.cue.split() if not class_of(word) or class_of(word) == "participle"]
        if kind == TIME:
            return wanted if not verbs or wanted != (relations.TIME,) or verbs[0] in _STARTS else ()
        if verbs and verbs != ["'s"]:
            return () if relations.CREATED_BY in wanted else wanted
        if self._role() and (self._head in GRADUATES or self._head not in wordlists.mapping("cues")):
            return ()
        if kind == WORD:
            return tuple(name for name in wanted if not (is_type and name == relations.FIELD))
        is_open = kind == NAME and not condition.cue and not self._role()
        return tuple(name for name in wanted if not is_open or name in _PLAIN_TIES)

    def _time(self, condition: Condition, first: int, last: int) -> tuple[list[str], tuple[int, ...]]:
        within = [condition.meant] if self._snapshot.names.find(condition.meant) else terms_within(first, last)
        years = map(str, range(first, last + 1)) if last - first < _YEARS_AS_WORDS and first > 0 else ()
        return [condition.meant, *years], tuple(term for name in within for term in self._snapshot.names.find(name))

    def _is_proper_name(self, text: str) -> bool:
        """Whether words in lower case are a name all the same: "new york"."""
        found = self._known.meanings(text)
        return " " in text and bool(found) and all(self._snapshot.flags[term] & NAMED for term in found)

    def _other_names(self, condition: Condition, kind: str, targets: Sequence[int]) -> list[str]:
        if language := _LANGUAGE.fullmatch(condition.text):
            return [language[1]]
        if kind == WORD:
            return [*filter(None, names.split_qualifier(condition.text)), *synonyms(self._known, condition.text)]
        snapshot = self._snapshot
        texts = [condition.meant, *snapshot.names.take(np.array(targets[:1], np.int64))]
        texts += synonyms(self._known, condition.text) if condition.text.isupper() else []
        texts += [adjective for text in texts for adjective in adjectives(text)]
        if kind == NAME and " " not in condition.text and condition.text.endswith(("a", "as")):
            texts.append(f"{condition.text.removesuffix('s')}n")  # "Bavarian", "Himalayan"
        if kind == NAME and targets:
            aliases = snapshot.names.take(real_names(snapshot, np.array(targets[:1]))[1][:50])
            texts += [alias for alias in aliases if alias.isupper() and len(alias) > 2][:OTHER_NAMES]
        plain = [_CLUB_ENDING.sub("", names.split_qualifier(text)[0]) for text in texts]
        # A comma brings the place that a town lies in, or a part of a name: "University of California, Davis".
        return [
            text.partition(", ")[0] if " of " not in text else text
            for text in plain
            if text not in ("US", "U.S.", "U.S")
        ]

    def _types_from(
        self, condition: Condition, kind: str, targets: Sequence[int], wanted: Sequence[str]
    ) -> tuple[int, ...]:
        """A painter from France is French, those *who are poets* are poets, and a *genus of birds* is birds."""
        is_sort_of = (
            kind == WORD and condition.cue == "of" and wordlists.mapping("transparent_heads").get(self._head) == "kind"
        )
        if relations.IS_A in wanted or is_sort_of:
            return self._known.type_terms(condition.text)
        if kind == WORD or condition.cue != "from" or not targets:
            return ()
        said = adjectives(self._snapshot.names[targets[0]])[:1]
        return tuple(term for adjective in said for term in types_named(self._known, f"{adjective} {self._head}"))

    def _as_office(self, part: Part) -> Part:
        """Where the graph knows the post, *US presidents* are its holders, and not Americans who preside."""
        if part.kind not in (NAME, PLACE) or part.cue not in ("", "of", "'s") or part.is_negated:
            return part
        snapshot = self._snapshot
        places = [part.text, *(names.split_qualifier(snapshot.names[term])[0] for term in part.targets[:1])]
        noun = " ".join([*(each.text for each in self._modifiers[-1:] if each.kind == WORD), self._head])
        texts = [f"{noun} of {the}{place}" for the in ("", "the ") for place in dict.fromkeys(places)]
        if fields := [each.text for each in self._phrase.conditions if (each.kind, each.cue) == (WORD, "of")]:
            noun = f"{noun} of {fields[0]}"  # "secretary of state"
            texts = [text for place in places for text in (f"{place} {noun}", f"{noun} of {place}")]
        found = dict.fromkeys(
            term for text in filter(self._known.has, texts) for term in self._known.meanings(text)[:1]
        )
        scope = MEMBERS._replace(relations=(relations.IS_A, relations.OFFICE), min_confidence=0.5)
        posts = tuple(term for term in found if snapshot.names[term].lower().startswith(noun) or fields)
        # Rules may end in a post's article or in the word that is spelt like it.
        alike = (each for post in posts for each in snapshot.keys.find(snapshot.keys[post]))
        named = (term for term in part.types if posts and snapshot.flags[term] & IS_ARTICLE)  # "Roman emperor"
        posts = tuple(dict.fromkeys([*posts, *filter(snapshot.rules_to, alike), *named]))
        if not posts or self._known.sort_of(self._known.reaching(posts, scope).terms) != PERSON:
            return replace(part, is_office=part.cue == "of")
        held = (relations.IS_A, relations.OFFICE)
        # An adjective counts only just before the noun: a "president of the American Bar" is no American president.
        titles = (
            f"{said} {noun}" for said in dict.fromkeys([part.text, *adjectives(places[-1])]) if said != places[-1]
        )
        part = replace(part, spellings=spellings([places[-1], *titles]), variants=0)
        return replace(part, types=(), targets=posts, relations=held, sure_relations=held, is_office=True)

    def _is_article(self, text: str) -> bool:
        flags = self._snapshot.flags
        return any(flags[term] & IS_ARTICLE and not flags[term] & NAMED for term in types_named(self._known, text))

    def _checked(self, part: Part) -> Part:
        """A part is understood if a rule leads to it, or if each of its words stands in some article."""
        words = self._snapshot.words
        is_written = any(all(len(words.postings(stem)) for stem in stems) for stems in part.spellings if stems)
        if not (part.types or part.targets or is_written):
            return replace(part, is_understood=False)
        more = variants(part.spellings[0]) if part.kind in (TYPE, WORD) or (part.kind == NAME and not part.cue) else ()
        more += spellings(everyday(part.text)) if part.kind == TYPE else ()
        more = tuple(run for run in more if run not in part.spellings)
        return replace(part, spellings=part.spellings + more, variants=len(more)) if more else part


def _relations_of_names(head: str) -> tuple[str, ...]:
    cues = wordlists.mapping("cues")
    return relations_named(cues.get(head, cues[f"({NAME})"]))
