"""Lucero's patterns for opposites: "from hot to cold", "not hot but cold", "hot or cold"."""

from collections.abc import Iterator

from entailgraph.graph.evidence import OPPOSED, Observation
from entailgraph.graph.names import singular
from entailgraph.loaders.corpus.nouns import Sentence

_JOINING = frozenset("and or nor but to than versus vs.".split())
_OPENING = {"and": ("both", "between"), "or": ("either", "whether"), "nor": ("neither",), "to": ("from",)}
_CLASSES = {"JJ": "adjective", "JJR": "adjective", "RB": "adverb", "NN": "noun", "NNS": "noun", "VB": "verb"}
_SKIPPED = frozenset("a an the very too".split())


def matches(sentence: Sentence) -> Iterator[Observation]:
    """Two words of one class, as near as they can be. Antonyms come in pairs, so a longer list speaks against them."""
    for at, word in enumerate(sentence.lower):
        if word not in _JOINING or not at:
            continue
        left = at - 1 - (sentence.word(at - 1) in ("rather", ","))
        right = at + 1 + (sentence.word(at + 1) in ("rather", "not"))
        right += sentence.word(right) in _SKIPPED
        one, other = _plain_word(sentence, left), _plain_word(sentence, right)
        if not one or not other or one == other:
            continue
        if (word_class := _CLASSES[sentence.parse.tags[left]]) != _CLASSES[sentence.parse.tags[right]]:
            continue
        opening = sentence.word(left - 1 - (sentence.word(left - 1) in _SKIPPED))
        if opening in _OPENING.get(word, ()):
            pattern = f"{opening} X {word} Y"
        elif word in ("and", "or"):
            pattern = "list" if "," in (opening, sentence.word(at - 1)) else f"X {word} Y"
        elif word == "than" and left == at - 2:
            pattern = "X rather than Y"
        elif word == "but":
            pattern = "not X but Y" if opening == "not" or sentence.word(at + 1) in ("rather", "not") else "X but Y"
        elif word in ("versus", "vs."):
            pattern = "X versus Y"
        else:
            continue
        yield Observation(min(one, other), max(one, other), OPPOSED, feature=f"{word_class}: {pattern}", sureness=1)


def _plain_word(sentence: Sentence, at: int) -> str | None:
    parse = sentence.parse
    if parse.tag(at) not in _CLASSES or not (word := parse.words[at]).islower() or word != parse.seen[at]:
        return None
    return singular(word) if parse.tags[at] == "NNS" else word
