"""What is measured of a text. Each indicator grows as the text gets harder, and none needs a parser."""

import math
import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from statistics import fmean

from wordfreq import zipf_frequency

from entailgraph.graph.wordlists import mapping, words

# On the Zipf scale, where 3 is once in a million words and each step is a factor of ten.
_UNCOMMON, _RARE, _OBSCURE = 4.0, 3.0, 2.0
_LONG_WORD = 7  # letters

_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)?")
_SILENT_ENDING = re.compile(r"(?<=[^aeiouyl])e$|(?<=[aeiouy]l)e$|(?<=[^aeioutd])ed$|(?<=[^aeiouscgxzh])es$")
_VOWELS = re.compile("[aeiouyà-åè-ïò-öù-ü]+")
_ABSTRACT = re.compile(r"...(?:[st]ion|ment|ness|it(?:y|ie)|[ae]nce|ism)s?$")
_PASSIVE = re.compile(r"\b(?:is|are|was|were|be|been|being) (?:\w+ly )?\w+(?:ed|en)\b")
_BREAK = re.compile("[,;:(—]")


class Text:
    """A text's words by sentence. `paragraphs` gives each paragraph as its sentences."""

    def __init__(self, paragraphs: Iterable[Iterable[str]]) -> None:
        kept = [listed for paragraph in paragraphs if (listed := [*filter(_WORD.search, paragraph)])]
        written = [sentence for paragraph in kept for sentence in paragraph]
        self.paragraphs = len(kept)
        self.written = " ".join(written)
        self.sentences: list[list[str]] = [_WORD.findall(sentence) for sentence in written]
        self.words = [word.lower() for sentence in self.sentences for word in sentence]
        self.distinct = set(self.words)
        # The first word of a sentence may be a name or not, and is taken for none.
        plain = {word.lower() for each in self.sentences for at, word in enumerate(each) if not at or word.islower()}
        self.content = sorted(plain - words("stop_words") or self.distinct)

    def sentence_with(self, word: str) -> str:
        return " ".join(next(sentence for sentence in self.sentences if word in sentence))

    def density(self, count: float) -> float:
        """The root of a count per word, which spreads the many texts that have few."""
        return math.sqrt(count / len(self.words))

    def uses(self, kind: str) -> int:
        kinds = mapping("registers")
        return sum(kinds.get(word) == kind for word in self.words)


@lru_cache(maxsize=1 << 17)
def frequency(word: str) -> float:
    """In general English, on the Zipf scale."""
    return zipf_frequency(word, "en")


@lru_cache(maxsize=1 << 17)
def syllables(word: str) -> int:
    return max(1, len(_VOWELS.findall(_SILENT_ENDING.sub("", word))))


def flesch(text: Text) -> float:
    """Flesch's reading ease: about 100 for the easiest prose, and 0 for the hardest."""
    return 206.835 - 1.015 * len(text.words) / len(text.sentences) - 84.6 * fmean(map(syllables, text.words))


def hardest_words(text: Text, count: int) -> list[str]:
    """The rarest words that are no names, rarest first."""
    common_nouns = {word for sentence in text.sentences for word in sentence if word.islower()}
    hard = (word for word in common_nouns if word.isalpha() and frequency(word) < _UNCOMMON)
    return sorted(hard, key=lambda word: (frequency(word), word))[:count]


def _rarer_than(limit: float) -> Callable[[Text], float]:
    return lambda text: text.density(sum(frequency(word) < limit for word in text.distinct))


# A word is hard when it is first met, so the indicators of vocabulary count each word once.
INDICATORS: dict[str, Callable[[Text], float]] = {
    # Of the sentence that the average word stands in.
    "sentence_length": lambda text: math.log(sum(len(each) ** 2 for each in text.sentences) / len(text.words)),
    "paragraph_length": lambda text: math.log(len(text.words) / text.paragraphs),
    "clauses": lambda text: math.log1p(len(_BREAK.findall(text.written)) / len(text.sentences)),
    "semicolons": lambda text: text.density(text.written.count(";")),
    "syllables": lambda text: fmean(map(syllables, text.content)),
    "word_rarity": lambda text: -fmean(max(frequency(word), _OBSCURE) for word in text.content),
    "long_words": lambda text: text.density(
        sum(len(word) >= _LONG_WORD and frequency(word) < _UNCOMMON for word in text.distinct)
    ),
    "rare_words": _rarer_than(_RARE),
    "obscure_words": _rarer_than(_OBSCURE),
    "abstract_nouns": lambda text: text.density(sum(bool(_ABSTRACT.search(word)) for word in text.content)),
    "names": lambda text: sum(word[0].isupper() for each in text.sentences for word in each[1:]) / len(text.words),
    "noun_chains": lambda text: text.words.count("of") / len(text.words),
    "passives": lambda text: len(_PASSIVE.findall(text.written)) / len(text.words),
    "connectives": lambda text: text.density(text.uses("connective")),
    "qualifications": lambda text: text.density(text.uses("qualification")),
    "impersonality": lambda text: -text.density(text.uses("personal")),
}
