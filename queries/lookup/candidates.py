"""What a text may mean, and what speaks for each meaning."""

import math
import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from entailgraph.graph import names
from entailgraph.graph.methods import MANUAL
from entailgraph.graph.relations import DEFINED_AS, IS_A, NAMES, SAME_AS
from entailgraph.graph.search.flags import IS_ALIAS, IS_ARTICLE, NAMED
from entailgraph.graph.search.snapshot import Snapshot
from entailgraph.queries.lookup import spellings
from entailgraph.queries.lookup.short_names import full_names, shortening
from entailgraph.queries.lookup.spellings import (
    ARTICLE_ADDED,
    DIRECT,
    GUESSES,
    INITIALS,
    LEGAL_FORM,
    PART,
    REWORDED,
    SHORTENED,
    UNQUALIFIED,
)

Features = dict[str, float]

TELLING = 0.5  # a word whose rules are all less sure than this entails nothing
_IN_USE = 3  # rules to a noun
_BY_REDIRECT = "alias by a redirect"
_SUREST_ALIAS = 0.99  # keeps the log-odds of a weight finite


class Meaning(NamedTuple):
    term: int
    matched: int  # the term itself, or the alias that names it
    weight: float = 1.0  # of that alias


class Candidate(NamedTuple):
    meaning: Meaning
    way: str  # in which the text led to the match
    features: Features


def named_by(snapshot: Snapshot, term: int) -> Iterator[Meaning]:
    """What an alias names, likeliest first. Any other term means itself."""
    is_followed = False
    if snapshot.flags.data[term] & IS_ALIAS:
        for edge in snapshot.forward.each(term):
            if edge.relation == NAMES:
                is_followed = True
                yield Meaning(edge.far, term, edge.weight)
    if not is_followed:
        yield Meaning(term, term)


def is_empty(snapshot: Snapshot, term: int) -> bool:
    """Whether a term is a mere word that entails nothing."""
    if snapshot.flags.data[term] & (IS_ARTICLE | IS_ALIAS):
        return False
    surest = next(snapshot.forward.each(term), None)
    return surest is None or surest.weight < TELLING


def article_for(snapshot: Snapshot, term: int) -> int:
    """The article that a word is the same as or short for: *Gasoline* for *petrol*, *Television* for *TV*.

    Any other term stands for itself.
    """
    if snapshot.flags.data[term] & (IS_ARTICLE | IS_ALIAS):
        return term
    same = [edge.far for edge in snapshot.forward.each(term) if edge.relation == SAME_AS and edge.weight >= TELLING]
    if snapshot.names[term].isupper():
        edges = snapshot.forward.of(np.array([term]))
        same = edges.far[edges.have(DEFINED_AS) & edges.found_by("alias")].tolist() + same
    return next((other for other in same if snapshot.flags.data[other] & IS_ARTICLE), term)


def direct_matches(snapshot: Snapshot, text: str) -> list[int]:
    """The terms and aliases with the name or the key of a text. A qualifier that was typed must match."""
    plain = text.removesuffix(UNQUALIFIED)
    key = names.key(plain)
    found = sorted({*snapshot.names.find(plain), *(snapshot.keys.find(key) if key else ())})
    if qualifier := found and names.split_qualifier(spellings.spaced(text).casefold())[1]:
        return [term for term in found if snapshot.names[term].casefold().endswith(f"({qualifier})")]
    return found


def candidates_of(snapshot: Snapshot, text: str) -> list[Candidate]:
    found = _by_spelling(snapshot, text)
    is_open = _may_be_short(snapshot, text, found)
    known = {meaning.term for meaning, _, _ in found}
    for spelling in spellings.with_legal_forms(text):
        companies = (term for term in snapshot.keys.find(spelling.casefold()) if snapshot.flags[term] & IS_ARTICLE)
        found += [(Meaning(term, term), LEGAL_FORM, spelling) for term in companies if term not in known]
    if is_open:
        known = {meaning.matched for meaning, _, _ in found}
        found += [(Meaning(term, term), PART, text) for term in full_names(snapshot, text) if term not in known]
    return _described(snapshot, found)


def _by_spelling(snapshot: Snapshot, text: str) -> list[tuple[Meaning, str, str]]:
    found = _meanings(snapshot, [(match, DIRECT, text) for match in direct_matches(snapshot, text)])
    if all(is_unexplained(snapshot, meaning) for meaning, _, _ in found):
        known = {meaning.matched for meaning, _, _ in found}
        others = {it[0]: it for it in _indirect_matches(snapshot, text, is_used=bool(found)) if it[0] not in known}
        found += _meanings(snapshot, list(others.values()))
    return found


def is_open_to_full_names(snapshot: Snapshot, text: str) -> bool:
    return _may_be_short(snapshot, text, _by_spelling(snapshot, text))


def _may_be_short(snapshot: Snapshot, text: str, found: Sequence[tuple[Meaning, str, str]]) -> bool:
    """Whether a text may be a part of a name: it is no title, no redirect to a name, and no noun in common use."""
    for (term, matched, _), _, _ in found:
        flags, is_plain = snapshot.flags.data[term], not snapshot.names[matched].endswith(")")
        if term == matched:
            is_noun = not flags & NAMED and text.islower() and snapshot.rules_to(term) >= _IN_USE
            if is_noun or (is_plain and flags & IS_ARTICLE and not _is_about_a_surname(snapshot, term)):
                return False
        elif names.plain_words(snapshot.names[term]) == names.plain_words(text):
            return False  # the title without its accents
        elif (flags & NAMED or " " in text) and _alias_features(snapshot, Meaning(term, matched))[_BY_REDIRECT]:
            return False
    return True


def _is_about_a_surname(snapshot: Snapshot, term: int) -> bool:
    edges = snapshot.forward.each(term) if " " not in snapshot.names[term] else ()
    return any(edge.relation == IS_A and snapshot.keys[edge.far] in ("surname", "family name") for edge in edges)


def guesses_for(snapshot: Snapshot, text: str) -> list[Candidate]:
    """The candidates that a text would have by guessing, in a graph that used it without explaining it."""
    matches = [match for match in _indirect_matches(snapshot, text, is_used=True) if match[1] in GUESSES]
    parts = [(Meaning(term, term), PART, text) for term in full_names(snapshot, text)]
    return _described(snapshot, _meanings(snapshot, matches) + parts)


def _described(snapshot: Snapshot, found: list[tuple[Meaning, str, str]]) -> list[Candidate]:
    direct = [meaning for meaning, way, _ in found if way == DIRECT]
    written = {spelling: _Written(snapshot, spelling, direct) for spelling in {it[2] for it in found}}
    return [Candidate(it, way, _features(snapshot, written[spelling], it, way)) for it, way, spelling in found]


def is_unexplained(snapshot: Snapshot, meaning: Meaning) -> bool:
    """Whether a match leaves open what the plain name means. So does an abbreviation that only a link explains."""
    spelling = snapshot.names[meaning.matched]
    if spelling.isupper() and meaning.matched != meaning.term:
        return bool(snapshot.forward.of(np.array([meaning.matched])).found_only_by("link").all())
    return is_empty(snapshot, meaning.term) or spelling.endswith(")")


def _meanings(snapshot: Snapshot, matches: list[tuple[int, str, str]]) -> list[tuple[Meaning, str, str]]:
    return [
        (meaning, way, spelling)
        for match, way, spelling in matches
        for meaning in named_by(snapshot, match)
        if way == INITIALS or not _is_false_number(snapshot, meaning, spelling)
    ]


def _is_false_number(snapshot: Snapshot, meaning: Meaning, text: str) -> bool:
    """A proper name in the plural has no singular: *Amazon* does not mean the *Amazons*.

    And an abbreviation has no plural but that in -s: *fries* does not mean *FRY*.
    """
    written = names.split_qualifier(snapshot.names[meaning.matched])[0]
    spelling, typed = written.casefold(), names.split_qualifier(spellings.spaced(text))[0].casefold()
    if written.isupper() and written.isalpha() and len(typed) > len(spelling) + 1 and names.key(typed) == spelling:
        return True
    return bool(snapshot.flags[meaning.term] & NAMED) and typed == names.key(typed) != spelling


def _indirect_matches(snapshot: Snapshot, text: str, is_used: bool) -> Iterator[tuple[int, str, str]]:
    """Each with its way, and the spelling that led to it."""
    for spelling, way in spellings.other_spellings(text):
        for term in direct_matches(snapshot, spelling):
            is_name = bool(snapshot.flags[next(named_by(snapshot, term)).term] & NAMED)
            # Miami University is not the University of Miami, and only a proper name gains or loses a part.
            if way == REWORDED:
                is_allowed = not is_name
            else:
                is_allowed = way not in (ARTICLE_ADDED, SHORTENED) or (is_name and snapshot.names[term] == spelling)
            if is_allowed:
                yield term, way, spelling
    if is_used and (initials := spellings.initials_in(text)):
        yield from ((term, INITIALS, text) for term in _with_initials(snapshot, initials))


def _with_initials(snapshot: Snapshot, initials: str) -> list[int]:
    """The articles with these initials that some rule points to."""
    first, end = (
        bisect_left(range(len(snapshot.names)), letter, key=snapshot.names.__getitem__)
        for letter in (initials[0], chr(ord(initials[0]) + 1))
    )
    terms = first + np.flatnonzero(snapshot.flags[first:end] & (IS_ARTICLE | NAMED) == IS_ARTICLE | NAMED)
    terms = terms if snapshot.incoming else terms[snapshot.backward.degrees(terms) > 0]
    pattern = re.compile(spellings.spelt_out(initials))
    spelt = zip(terms.tolist(), snapshot.names.take(terms), strict=True)
    return [term for term, name in spelt if pattern.fullmatch(name) and snapshot.rules_to(term)]


class _Written:
    """What the spelling of a text shows, and how the graph uses it."""

    def __init__(self, snapshot: Snapshot, text: str, meanings: list[Meaning]) -> None:
        self.base, qualifier = names.split_qualifier(spellings.spaced(text))
        self.is_qualified = qualifier is not None
        self.case = _case_of(self.base)
        self.is_plural = names.key(self.base) != self.base.casefold()
        self.has_several_words = " " in self.base
        words = [term for term, _, _ in meanings if not snapshot.flags[term] & IS_ARTICLE]
        self.uses_as_noun = sum(snapshot.rules_to(term) for term in words if not snapshot.flags[term] & NAMED)
        self.uses_as_name = sum(snapshot.rules_to(term) for term in words if snapshot.flags[term] & NAMED)
        self.is_defined_noun = any(
            term == matched and snapshot.flags[term] & (IS_ARTICLE | NAMED) == IS_ARTICLE
            for term, matched, _ in meanings
        )


def _case_of(text: str) -> str:
    if text.islower():
        return "lower case"
    return "capitals" if text.isupper() else "one capital" if text[1:].islower() else "several capitals"


def _features(snapshot: Snapshot, text: _Written, meaning: Meaning, way: str) -> Features:
    term, matched, weight = meaning
    if way == PART:
        return _of_part(snapshot, text, term)
    flags, name = snapshot.flags[term], snapshot.names[term]
    spelling, qualifier = names.split_qualifier(snapshot.names[matched])
    sort = "name" if flags & NAMED else "noun"
    kind = "alias" if matched != term else "article" if flags & IS_ARTICLE else "word"
    uses, is_qualified = math.log1p(snapshot.rules_to(term)), qualifier is not None and not text.is_qualified
    is_as_typed = spelling.casefold() == text.base.casefold()
    features: Features = {
        f"{kind}, {sort}": 1,
        f"{sort} in {text.case}": 1,
        way: way != DIRECT,
        _difference(text.base, spelling, sort): way != INITIALS,
        f"rules to the {kind}, {sort}": uses,
        "rules to a guess": uses * (way in GUESSES),
        f"{sort} in the plural": text.is_plural,
        f"{sort} of several words": text.has_several_words,
        f"{sort} with a qualifier": is_qualified,
        "rules to a sense with a qualifier": uses * is_qualified,
        "short text": len(text.base) <= 3,
        "word in the plural": kind == "word" and sort == "noun" and text.is_plural,
        "word that entails nothing": kind == "word" and is_empty(snapshot, term),
        "name, where a noun is defined": sort == "name" and text.is_defined_noun,
        "name, where a plural noun is defined": sort == "name" and text.is_defined_noun and text.is_plural,
        f"{sort} with a qualifier that no rule points to": is_qualified and not uses,
        "word that is the same as an article": kind == "word" and article_for(snapshot, term) != term,
        "rules to an abbreviation": uses * (spelling.isupper() and is_as_typed),
        "rules to a name in lower case": uses * (sort == "name" and kind != "word" and text.case == "lower case"),
    }
    if sort == "name" and text.uses_as_noun > snapshot.rules_to(term):
        features["name that is less used than the noun"] = math.log1p(text.uses_as_noun) - uses
        features["name in lower case that is less used than the noun"] = (text.case == "lower case") * (
            math.log1p(text.uses_as_noun) - uses
        )
    if kind != "word":
        features[f"{sort}, by uses of the bare noun"] = math.log1p(text.uses_as_noun)
        features[f"{sort}, by uses of the bare name"] = math.log1p(text.uses_as_name)
    if kind == "alias":
        features |= _alias_features(snapshot, meaning)
        features["log-odds of the alias"] = -math.log(1 / min(max(weight, 0.01), _SUREST_ALIAS) - 1)
        features["alias of a sense with a qualifier"] = name.endswith(")") or ", " in name
        features["alias that is a part of the name"] = f" {spelling.casefold()} " in f" {name.casefold()} "
        features["alias that is the initials"] = spelling.casefold() == _initials(name)
    return {feature: float(value) for feature, value in features.items() if value}


def _of_part(snapshot: Snapshot, text: _Written, term: int) -> Features:
    features = shortening(snapshot, text.base, term) | {
        PART: 1,
        "short name in the plural": text.is_plural,
        "short name, by uses of the bare noun": math.log1p(text.uses_as_noun),
        "short name, by uses of the bare name": math.log1p(text.uses_as_name),
        "short name, where a noun is defined": text.is_defined_noun,
    }
    return {feature: float(value) for feature, value in features.items() if value}


def _initials(name: str) -> str:
    return "".join(word[0] for word in names.plain_words(name) if word not in ("of", "the", "and", "for"))


def _difference(text: str, spelling: str, sort: str) -> str:
    if text.casefold() != spelling.casefold():
        return f"{sort} in another number, {'longer' if len(spelling) > len(text) else 'shorter'}"
    if text[1:] == spelling[1:]:
        return f"{sort} as typed" if text == spelling else f"{sort} but for the first letter"
    return f"{sort} that is spelt in {'capitals' if spelling.isupper() else 'another case'}"


def _alias_features(snapshot: Snapshot, meaning: Meaning) -> Features:
    edges = snapshot.forward.of(np.array([meaning.matched]))
    edges = edges[edges.far == meaning.term]
    return {
        _BY_REDIRECT: bool(edges.found_by("redirect", MANUAL).any()),
        "alias by links": bool(edges.found_by("link").any()),
        "alias in the article": bool(edges.found_by("alias", MANUAL).any()),
        "alias that is a real name": bool(snapshot.flags[meaning.matched] & NAMED),
    }
