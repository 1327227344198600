"""The ways to read a type's phrase as parts that the graph knows."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from entailgraph.graph import names, wordlists
from entailgraph.graph.relations import CREATED_BY, FIELD, IS_A, LOCATED_IN, ORIGIN, PART_OF

_LONGEST = 8  # words; the readings of a phrase multiply with its length
_FROM = (ORIGIN, LOCATED_IN)
_PREPOSITIONS = {"from": _FROM, "in": (LOCATED_IN,), "of": (LOCATED_IN, PART_OF), "by": (CREATED_BY,)}


class Part(NamedTuple):
    """The terms that have a chain of one of these relations to what the text means."""

    text: str
    relations: tuple[str, ...] = (IS_A,)


Test = Callable[[str], bool]
Reading = tuple[Part, ...]  # a type, and what its members must be besides


def readings(phrase: str, is_term: Test, is_common_noun: Test, is_article: Test) -> list[Reading]:
    """*American film director* is that term, and also a *film director* who comes from the *United States*."""
    known: dict[str, list[Reading]] = {}

    def read(text: str) -> list[Reading]:
        if text not in known:
            found: list[Reading] = [(Part(text),)] if is_term(text) else []
            for rest, parts in _splits(text, is_common_noun(text), is_article):
                if part := next((part for part in parts if is_term(part.text)), None):
                    found += [(*reading, part) for reading in read(rest)]
            known[text] = list({frozenset(reading): reading for reading in found}.values())
        return known[text]

    return read(phrase)


def texts_in(phrase: str) -> list[str]:
    """Every text that `readings` may ask about."""
    texts = {phrase: None}

    def note(text: str) -> bool:
        texts[text] = None
        return False

    pending = [phrase]
    for text in pending:
        for rest, parts in _splits(text, False, note):
            texts.update(dict.fromkeys([rest, *(part.text for part in parts)]))
            pending += [rest] * (rest not in pending)
    return list(texts)


def _splits(phrase: str, is_common_noun: bool, is_article: Test) -> Iterator[tuple[str, list[Part]]]:
    """Each shorter phrase, with what stands for the words that it lacks: the first of these parts that is a term."""
    before, head, after = names.split_head(" ".join(phrase.replace("_", " ").split()))
    modifiers, tail = before.split(), after.split()
    if len(modifiers) + len(tail) >= _LONGEST:
        return
    if len(tail) > 1 and (relations := _PREPOSITIONS.get(tail[0])):
        place = " ".join(tail[1:])
        yield before + head, [Part(place, relations), Part(place.removeprefix("the "), relations)]
    if tail:
        return
    blocking = wordlists.words("non_subsective")
    if found := _nationality(modifiers):
        start, end, place = found
        words = [*modifiers, head]
        # An American football player need not be American, nor a French horn French.
        is_compound = any(is_article(" ".join(words[start:stop])) for stop in range(end + 1, len(words) + 1))
        if not is_compound:
            yield " ".join(words[:start] + words[end:]), [Part(place, _FROM)]
    elif modifiers and blocking.isdisjoint(map(str.lower, modifiers)):
        if len(modifiers) > 1:
            yield " ".join([*modifiers[1:], head]), [Part(f"{modifiers[0]} {head}")]
        # A guess, so only where the graph has no such type: a music director is not any musician who directs.
        for cut in range(1, len(modifiers) + 1) if not is_common_noun else ():
            topic = " ".join(modifiers[:cut])
            if topic.islower():
                parts = [Part(topic, (FIELD,))]
            else:
                parts = [Part(name, (*_FROM, CREATED_BY, FIELD)) for name in (topic, f"The {topic}")]
            yield " ".join([*modifiers[cut:], head]), parts


def _nationality(modifiers: list[str]) -> tuple[int, int, str] | None:
    """Where the first adjective of origin stands among the modifiers, at its longest, and its place."""
    places = wordlists.mapping("nationalities")
    for start in range(len(modifiers)):
        for end in range(len(modifiers), start, -1):
            adjective = " ".join(modifiers[start:end])
            if place := places.get(adjective) or places.get(adjective.title()):
                return start, end, place
    return None
