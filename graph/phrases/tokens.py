"""The words of a phrase, and what their spelling says of them."""

import re
from functools import cache, lru_cache

from entailgraph.graph import names, wordlists
from entailgraph.graph.phrases.form import Lexicon

# A parenthesis stays with the word before it, and a comma is a word.
_TOKEN = re.compile(r"[^\s,]+(?:,\d{3})*(?: \([^()]*\))?|,")
_OPENER = re.compile(
    r"(?:please |(?:can|could) you )*(?:(?:give|show|tell|find|get) (?:me|us) |i (?:want|need) "
    r"|(?:list|name|find|show) (?=(?:all|every|some|the) )|list (?!of )(?=\S)"
    r"|(?P<asks>which|what|who) (?:(?:are|is|was|were) )?)?"
    r"(?:(?:all(?: of)?|the|an?|some|every|any|(?:(?:full|complete) )?(?:lists?|examples|names) of) )*",
    re.IGNORECASE,
)
_NEVER_NAMES = ("of", "in", "by", "from", "with", "and", "for", "at", "on", "who", "that")
_PARTICIPLE = re.compile(r"[a-z-]{2,}[^e]ed|[a-z-]*[aeiouy][a-z]*ing|died")
_by_word = lru_cache(maxsize=1 << 16)  # a build asks these of the same words a million times


def split(text: str) -> tuple[list[str], bool]:
    """The words after the opener, and whether that opener asks which."""
    text = " ".join(text.replace("_", " ").split()).rstrip("?! ").removeprefix("Category:")
    if not re.search(r"\b(?:\w|Inc|Ltd|Jr|Bros|Co)\.$", text):
        text = text.rstrip(".")
    opener = _OPENER.match(text)
    assert opener  # every part of it is optional
    # A word in capitals is a name: "WHO members".
    end = 0 if opener[0].strip().isupper() and len(opener[0]) > 2 and not text.isupper() else opener.end()
    words = [word.strip('"“”') or word for word in _TOKEN.findall(text[end:])]
    if end and opener[0].lower() == "who " and len(words) > 1:
        return ["people", "who", *words], False
    return words, bool(end and opener["asks"])


def recased(words: list[str], lexicon: Lexicon) -> list[str]:
    """Capitals where the words are names. Those that the text has are kept, wherever they can have been chosen."""
    lettered = [word for word in words if word[0].isalpha()]
    is_shouted = all(map(str.isupper, lettered)) and len(" ".join(lettered)) > 5
    small = [word for word in lettered[1:] if word.lower() in grammar_words()]
    is_title = all(map(is_capitalised, lettered)) or any(
        word.istitle() and word.lower() in _NEVER_NAMES for word in small
    )
    is_uniform = is_title or not any(map(is_capitalised, lettered[1:]))
    is_told = not is_title and any(map(is_capitalised, lettered[:1])) and len(lettered) > 1

    def cased(at: int, word: str) -> str:
        lower, pairs = word.lower(), [words[max(at - 1, 0) : at + 1], words[at : at + 2]]
        if lower in grammar_words() and is_uniform and (is_shouted or not word.isupper()):
            return word.upper() if lower == "us" else lower
        if at and is_participle(lower) and words[at + 1 :] and class_of(words[at + 1].lower()) == "preposition":
            return lower if is_plural(words[at - 1]) else word
        if (at and not is_uniform) or (not is_shouted and word[1:] != word[1:].lower() and "-" not in word):
            return word
        if (is_name := lexicon.is_name(word)) is None:
            return word
        if not is_name and not (at and is_told):
            pairs = [pair for pair in pairs if len(pair) == 2 and grammar_words().isdisjoint(map(str.lower, pair))]
            is_name = any(lexicon.is_name(" ".join(pair)) for pair in pairs)
            is_name |= words[at + 1 : at + 2] == ["of"] and not is_plural(word) and word.istitle() and not is_title
        return word[0].upper() + word[1:] if is_name else lower

    return [cased(at, word) for at, word in enumerate(words)]


@cache
def grammar_words() -> frozenset[str]:
    return frozenset([*wordlists.mapping("phrase_grammar"), "the", "a", "an", "us"])


@_by_word
def class_of(word: str) -> str | None:
    """The class of a word of grammar, as phrase_grammar.txt has it."""
    return wordlists.mapping("phrase_grammar").get(word)


@_by_word
def is_capitalised(word: str) -> bool:
    return word != word.lower() and not word.endswith(")") if word[0].islower() else word[0].isupper()


@_by_word
def is_plural(word: str) -> bool:
    word = names.split_qualifier(word)[0]
    if class_of(word) or word.endswith(("'s", "’s")) or not word[0].isalpha():
        return False
    return names.singular(word) != word or word.lower() in wordlists.words("collective_nouns")


@_by_word
def is_participle(word: str) -> bool:
    return bool(_PARTICIPLE.fullmatch(word)) or class_of(word) == "participle"
