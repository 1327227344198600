"""The one stemmer: what is left of a word when its case, accents and ending are taken off."""

from functools import lru_cache

import Stemmer

from entailgraph.graph import names, wordlists

_ENGLISH = Stemmer.Stemmer("english", 0)  # it holds the interpreter's lock while it works, so threads may share it


@lru_cache(maxsize=1 << 16)
def stem(word: str) -> str:
    """The Snowball stem of one of `names.plain_words`. An irregular plural has the stem of its singular."""
    if word.endswith("men") or word in wordlists.mapping("irregular_plurals"):
        word = names.singular(word)
    return _ENGLISH.stemWord(word)


def stems(text: str) -> list[str]:
    """The stem of each word of a text, in order."""
    return [stem(word) for word in names.plain_words(text)]
