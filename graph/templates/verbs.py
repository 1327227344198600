"""The forms of English verbs."""

import re
from functools import cache, lru_cache

from entailgraph.graph.wordlists import mapping

_HISSING = re.compile("(?:s|sh|ch|x|z|[^aeiou]o)$")
_CONSONANT_Y = re.compile("(?<=[^aeiou])y$")
# Such a stem doubles its last letter before an ending, so "hoped" is no form of "hop".
_SHORT_STEM = re.compile("(?:qu|[^aeiouy])*[aeiou][^aeiouwxy]")
_NEEDS_E = re.compile("(?:[^eo]at|i[sz]|[cuv])$")
_ENDING = re.compile("(.*[aeiouy].*?|.)(?:ed|ing)")


@lru_cache(maxsize=1 << 16)
def base_form(word: str) -> str:
    """Of a verb in lower case. Where spelling leaves a choice, as "visit" or "visite", usage makes it."""
    if irregular := mapping("irregular_verbs").get(word):
        return irregular
    if word.endswith(("ies", "ied")) and len(word) > len("dies"):
        return f"{word[:-3]}y"
    if word.endswith("s"):
        return re.sub(r"(ss|sh|ch|x|zz|[^aeiou]o)es$|(?<![su])s$", r"\1", word)
    if word in _participles() or not (match := _ENDING.fullmatch(word)):
        return word
    from wordfreq import word_frequency

    stem = match[1]
    options = [f"{stem}e"] if _SHORT_STEM.fullmatch(stem) else [stem, f"{stem}e"]
    if _NEEDS_E.search(stem):  # the first option stands for a verb that is too rare to be counted
        options.reverse()
    if len(stem) > len("add") and stem[-1] == stem[-2]:
        options.append(stem[:-1])
    if word.endswith(("eed", "bed")):
        options.append(word)
    return max(options, key=lambda base: (word_frequency(third_person(base), "en"), word_frequency(base, "en")))


def third_person(base: str) -> str:
    if base in ("be", "have"):
        return "is" if base == "be" else "has"
    return f"{base}es" if _HISSING.search(base) else f"{_CONSONANT_Y.sub('ie', base)}s"


@lru_cache(maxsize=1 << 16)
def participle(base: str) -> str:
    if irregular := _participles().get(base):
        return irregular
    from wordfreq import word_frequency

    plain, doubled = f"{_CONSONANT_Y.sub('i', base).removesuffix('e')}ed", f"{base}{base[-1]}ed"
    return doubled if _SHORT_STEM.fullmatch(base) else max(plain, doubled, key=lambda form: word_frequency(form, "en"))


def is_participle(word: str) -> bool:
    """A past tense counts as one, since most are spelt alike."""
    if word in mapping("irregular_verbs"):
        return not word.endswith(("s", "ing"))
    return word.endswith("ed") and base_form(word) != word


@cache
def _participles() -> dict[str, str]:
    return {base: form for form, base in mapping("irregular_verbs").items()}
