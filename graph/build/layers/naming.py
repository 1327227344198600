"""Which term each name in a manual rule means. A name that might be another thing's becomes a term of its own."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import NamedTuple

from entailgraph.graph import names
from entailgraph.graph.record import ALIAS, WORD

_LONGEST_ACRONYM = 5


class Use(NamedTuple):
    """A text, and the places where the manual rules have it."""

    text: str
    is_type: bool  # on the right of an is-a rule
    is_subject: bool  # on the left of a rule that says what it is
    is_only_rejected: bool
    is_only_alias: bool  # on the left of names rules, and nowhere else


class Candidate(NamedTuple):
    name: str
    kind: str
    named: bool | None
    term: str  # what it names if it is an alias, and else itself
    term_named: bool | None


class Meaning(NamedTuple):
    text: str
    name: str  # the term or alias that it matches
    term: str
    kind: str
    near: str | None = None  # of a new term: the one that it was not taken for

    @property
    def is_surprising(self) -> bool:
        """Only a wiki's capital at the start of a title goes without saying."""
        spelt = _spaced(self.text)
        return self.term not in (spelt, self.text, spelt[:1].upper() + spelt[1:])


def meanings(uses: Iterable[Use], candidates: Iterable[Candidate], qualifiers: Collection[str]) -> list[Meaning]:
    """`candidates` are the graph's terms. Spellings of one new term are merged by the same rules."""
    by_key: dict[str, list[Candidate]] = defaultdict(list)
    for candidate in candidates:
        by_key[names.key(candidate.name)].append(candidate)
    new_subjects: set[str] = set()
    found = []
    for use in sorted(uses, key=_plainest_first):
        alike = by_key[names.key(use.text)]
        ranked = sorted(alike, key=lambda candidate: _rank(use.text, candidate, qualifiers))
        # One who defines both "Turkey" and "turkey" means two things.
        taken = new_subjects if use.is_subject and not use.is_type and not use.text.islower() else ()
        fitting = (each for each in ranked if each.name not in taken and _fits(use, each, qualifiers))
        if match := next(fitting, None):
            found.append(Meaning(use.text, match.name, match.term, match.kind))
            continue
        found.append(Meaning(use.text, use.text, use.text, WORD, ranked[0].term if ranked else None))
        if not use.is_only_alias:
            named = not (use.text.islower() or use.is_type) or _is_acronym(use.text)
            alike.append(Candidate(use.text, WORD, named, use.text, named))
            new_subjects.update([use.text] * use.is_subject)
    return found


def _plainest_first(use: Use) -> tuple[bool, bool, bool, str]:
    return names.singular_phrase(use.text) != use.text, use.text != _spaced(use.text), not use.text.islower(), use.text


def _rank(text: str, candidate: Candidate, qualifiers: Collection[str]) -> tuple[object, ...]:
    base, qualifier = names.split_qualifier(candidate.name)
    return (
        candidate.name != text,
        qualifier not in qualifiers,
        qualifier is not None,
        bool(candidate.named) == text.islower(),
        base.casefold() != _spaced(text).casefold(),
        candidate.kind == ALIAS,
        candidate.kind == WORD,
        candidate.name,
    )


def _fits(use: Use, candidate: Candidate, qualifiers: Collection[str]) -> bool:
    text = _spaced(use.text)
    if candidate.kind == ALIAS and names.key(candidate.term) == names.key(text) and not candidate.term_named:
        # A redirect from "Planets" to "Planet" says no more than the spelling does.
        return _fits(use, Candidate(candidate.term, WORD, False, candidate.term, False), qualifiers)
    if candidate.name in (use.text, text):
        return True
    if names.split_qualifier(text)[1]:
        return text.casefold() == candidate.name.casefold()
    base, qualifier = names.split_qualifier(candidate.name)
    if use.is_only_rejected:  # a new term has nothing to reject
        return True
    if (qualifier and qualifier not in qualifiers) or (_is_acronym(text) and text != base):
        return False
    if candidate.named:
        return text.casefold() == base.casefold()
    differs_in_case = text.casefold() == base.casefold() and (text.isupper() or text[1:] == base[1:])
    return use.is_type or text.islower() or differs_in_case


def _is_acronym(text: str) -> bool:
    return text.isupper() and len(text) <= _LONGEST_ACRONYM


def _spaced(text: str) -> str:
    return " ".join(text.replace("_", " ").split())
