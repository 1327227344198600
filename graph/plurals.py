"""The singular of a noun: the rules of the library `inflection`, and a list of where they err."""

import re
from functools import cache, lru_cache

import inflection

from entailgraph.graph import wordlists

_DESPITE_WORDNET = {"media": "media", "men": "man", "metrics": "metric", "harmonics": "harmonic", "bikers": "biker"}


def by_rule(word: str) -> str:
    """The singular of a word in lower case. The library would also make Latin of any name: Russia, Russium."""
    if len(word) < 3 or not word.endswith(("s", "men")) or word.endswith(("ss", "us", "is", "'s", "’s", ".s")):
        return word
    if word.endswith(("ves", "bases", "viruses")):  # it makes an exclafe, a wheelbasis and a lentiviruse
        return word[:-2] if word.endswith("uses") else word[:-1]
    # It tries forty patterns in turn, and few words need any but the last, which takes an "s" off.
    is_special = word.endswith("men") or (word.endswith("es") and _special_endings().search(word))
    return inflection.singularize(word) if is_special else word[:-1]


@cache
def _special_endings() -> re.Pattern[str]:
    patterns = (pattern.removeprefix("(?i)") for pattern, _ in inflection.SINGULARS[:-1])
    return re.compile("|".join([*inflection.UNCOUNTABLES, *patterns]), re.IGNORECASE)


def plural_endings() -> list[str]:
    """In lower case. A word without any of them is its own singular."""
    irregular = (word for word, found in _exceptions().items() if word != found and not word.endswith(("s", "men")))
    return ["s", "men", *sorted(irregular)]


@cache
def _exceptions() -> dict[str, str]:
    singulars = wordlists.words("not_plurals") | wordlists.words("wordnet_not_plurals")
    return (
        wordlists.mapping("wordnet_plurals")
        | {word: word for word in singulars}
        | wordlists.mapping("irregular_plurals")
        | _DESPITE_WORDNET
    )


@lru_cache(maxsize=1 << 16)
def singular(word: str) -> str:
    """The singular of a noun, with its capitals. A word that is no plural comes back as it is."""
    start = word.rfind("-") + 1
    lower = word[start:].lower()
    if word.isupper() or (found := _exceptions().get(lower) or by_rule(lower)) == lower:
        return word
    if lower.startswith(found):
        return word[: len(word) - len(lower) + len(found)]
    return word[:start] + (found.capitalize() if word[start].isupper() else found)
