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
    r"|(?:(?P<fronted>in|on|at|to|for|from|through|with) (?=which|what))?"
    r"(?P<asks>which|what|who) (?:(?:are|is|was|were) )?)?"
    r"(?:(?:all(?: of)?|the|an?|some|every|any|(?:(?:full|complete) )?(?:lists?|examples|names) of) )*",
    re.IGNORECASE,
)
_NEVER_NAMES = ("of", "in", "by", "from", "with", "and", "for", "at", "on")
_PARTICIPLE = re.compile(r"[a-z-]{2,}[^e]ed|[a-z-]*[aeiouy][a-z]*ing|died")
_by_word = lru_cache(maxsize=1 << 16)  # a build asks these of the same words a million times


def split(text: str) -> tuple[list[str], bool]:
    """The words after the opener, and whether that opener asks which."""
    text = " ".join(text.replace("_", " ").split()).rstrip("?! ").removeprefix("Category:")
    if text.endswith(".") and not re.search(r"\b(?:\w|Inc|Ltd|Jr|Bros|Co)\.$", text):
        text = text.rstrip(".")
    text = _paraphrases().sub(lambda found: wordlists.mapping("paraphrases")[found[0]], text)
    opener = _OPENER.match(text)
    assert opener  # every part of it is optional
    # A word in capitals is a name: "WHO members".
    end = 0 if opener[0].strip().isupper() and len(opener[0]) > 2 and not text.isupper() else opener.end()
    words = [word.strip('"“”') or word for word in _TOKEN.findall(text[end:])]
    if end and len(words) > 1 and (asker := opener[0].lower().split())[0] == "who":
        is_predicate = is_participle(words[0]) or class_of(words[0]) == "preposition"
        if len(asker) == 1 or (len(asker) == 2 and is_predicate and class_of(words[is_participle(words[0])])):
            return ["people", *asker, *words], False
    words += [opener["fronted"].lower()] if words and opener["fronted"] else []
    return words, bool(end and opener["asks"])


@cache
def _paraphrases() -> re.Pattern[str]:
    longest_first = sorted(wordlists.mapping("paraphrases"), key=len, reverse=True)
    return re.compile(rf"(?<!\S)(?:{'|'.join(longest_first)})(?!\S)")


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
    ends_in_head = not small and len(words) > 2 and [*filter(is_plural, words)] == words[-1:] and words[-1].islower()

    def cased(at: int, word: str) -> str:
        lower = word.lower()
        if is_uniform and lower in grammar_words() and (is_shouted or not word.isupper()):
            return word.upper() if lower == "us" else lower
        if 0 < at < len(words) - 1 and class_of(words[at + 1].lower()) == "preposition" and is_participle(lower):
            return lower if is_plural(words[at - 1]) else word
        if (at and not is_uniform) or (not is_shouted and word[1:] != word[1:].lower() and "-" not in word):
            return word
        if (ends_in_head and at == len(words) - 1) or (is_name := lexicon.is_name(word)) is None:
            return word
        if not at and _is_type_before_name(words, lexicon):
            return word
        if not is_name and not (at and is_told):
            pairs = [words[max(at - 1, 0) : at + 1], words[at : at + 2]]
            pairs = [pair for pair in pairs if len(pair) == 2 and grammar_words().isdisjoint(map(str.lower, pair))]
            is_name = any(lexicon.is_name(" ".join(pair)) and not _is_in_type(pair, words, lexicon) for pair in pairs)
            is_name |= is_told and _opens_name(words, lexicon)
            is_name |= words[at + 1 : at + 2] == ["of"] and not is_plural(word) and word.istitle() and not is_title
        return word[0].upper() + word[1:] if is_name else lower

    return [cased(at, word) for at, word in enumerate(words)]


def _is_type_before_name(words: list[str], lexicon: Lexicon) -> bool:
    """Articles may give both words a capital, and still *universities uk* asks for universities."""
    is_plain = len(words) == 2 and words[0].islower() and is_plural(words[0])
    return bool(is_plain and lexicon.is_name(words[1]) and lexicon.is_type(words[0]))


def _is_in_type(pair: list[str], words: list[str], lexicon: Lexicon) -> bool:
    """Articles write *Prime Minister* and *National Park* with capitals, and still they are common nouns."""
    runs = (" ".join(words[at : at + size]) for size in (2, 3) for at in range(len(words) - size + 1))
    return any(lexicon.is_type(run.lower()) for run in runs if " ".join(pair) in run and is_plural(run.split()[-1]))


def _opens_name(words: list[str], lexicon: Lexicon) -> bool:
    """Whether the first word has its capital from a name that goes on: *Tour de France*."""
    ends = (end for end in range(2, min(len(words), 5)) if not words[end - 1].islower())
    return any(lexicon.is_compound(" ".join(words[:end])) for end in ends)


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
