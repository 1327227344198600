"""The shorter phrases of which a phrase is a kind: a *wooden garden bench* is a *bench*, but a *sea lion* no *lion*."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from entailgraph.graph import names, wordlists
from entailgraph.graph.fitted import load_model
from entailgraph.queries.lookup.spellings import spaced

WEIGHTS = Path(__file__).with_name("heads.json")
_LONGEST = 12  # words; a longer text is a sentence
_KIND_OF = re.compile(r"(?i)(?:\w+ )?(\w+) of (?:an? )?(.+)")
_CAPITALISED = re.compile(r"\b[A-Z](?:[a-z]+\b|(?=-))")
_COORDINATORS = frozenset(["and", "or", "&", "/", "not", "no", "without"])
_SUREST = 0.95  # a reading is never as sure as a definition
_ENDING = 3  # letters, which tell an adjective from a noun and a name


class Shorter(NamedTuple):
    text: str
    dropped: tuple[str, ...]  # the modifiers that it lacks
    preposition: str | None  # that starts the tail which it lacks


def shorter_phrases(text: str) -> Iterator[Shorter]:
    """Longest first, in lower case. None of them lacks a modifier that changes the kind, as *toy* does."""
    phrase = spaced(text)
    if (kind := _KIND_OF.fullmatch(phrase)) and _is_transparent(kind[1]):
        yield Shorter(as_noun(phrase := kind[2]), (), None)
    before, head, after = names.split_head(phrase)
    words = [*before.split(), head] if before or after else head.split("-")
    if len(words) + len(after.split()) > _LONGEST or after.startswith(" ("):
        return
    blocking = wordlists.words("non_subsective") | _COORDINATORS
    blocked = next((at for at, word in enumerate(words[:-1]) if not blocking.isdisjoint(_parts(word))), len(words) - 1)
    for tail in dict.fromkeys([after, ""]):
        for cut in range(tail == after, blocked + 1):
            preposition = after.split()[0] if tail != after else None
            yield Shorter(as_noun(" ".join(words[cut:]) + tail), tuple(words[:cut]), preposition)


def _is_transparent(word: str) -> bool:
    return wordlists.mapping("transparent_heads").get(names.singular(word.lower())) == "kind"


def _parts(word: str) -> list[str]:
    """A modifier, and a prefix that a hyphen joins to it."""
    return [word.lower(), word.lower().partition("-")[0]]


def as_noun(phrase: str) -> str:
    """Without the capitals of a heading. An abbreviation keeps its own."""
    return _CAPITALISED.sub(lambda word: word[0].lower(), phrase)


def keeps_kind(text: str, shorter: Shorter) -> float:
    """The chance that what a text names is a kind, or a case, of one of its shorter phrases."""
    return _SUREST * float(load_model(WEIGHTS).probability(head_features(text, shorter)))


def head_features(text: str, shorter: Shorter) -> dict[str, float]:
    """They come from the words alone, so that a small glossary judges a phrase as Wikipedia does."""
    head = names.singular(names.split_head(shorter.text)[1])
    typed = names.split_head(spaced(text))[1]
    style = "phrase" if typed[:1].islower() else "title"
    features = [
        style,
        f"head {head}",
        f"head {head} in a {style}",
        f"{min(len(shorter.dropped), 3)} dropped in a {style}",
    ]
    if " " in shorter.text:
        features.append(f"several kept in a {style}")
    if typed != names.singular(typed):
        features.append(f"plural {style}")
    if shorter.preposition:
        features += [f"tail with {shorter.preposition} in a {style}", f"head {head} with a tail"]
    features += [f"first word {word.lower()}" for word in shorter.dropped[:1]]
    for word in shorter.dropped[-1:]:
        features += [f"modifier {word.lower()}", f"modifier in -{word[-_ENDING:].lower()}"]
        features += [f"modifier with a capital in a {style}"] * word[0].isupper()
        features += ["modifier with a mark or a digit"] * (not word.isalpha())
    return dict.fromkeys(features, 1.0)
