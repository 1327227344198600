"""How the other entries of a glossary spell a title, which tells a name from a common noun where the title cannot."""

import re
from collections import Counter
from collections.abc import Iterable

from entailgraph.graph.plurals import singular

_SENTENCE_START = re.compile(r"(?:^|[.!?:]\s+|\n)\W*\w+")
_WORD = re.compile(r"\w+|[^\w\s]")
_MOST_WORDS = 4


def capitalised_in_use(names: Iterable[str], texts: Iterable[str]) -> dict[str, bool]:
    """For each name that stands within a sentence of the texts: whether it always has a capital there."""
    wanted = {_form(_WORD.findall(name.lower())): name for name in names}
    starts = {form[0] for form in wanted if form}
    uses: Counter[tuple[str, bool]] = Counter()
    for text in texts:
        tokens = _WORD.findall(_SENTENCE_START.sub(" . ", text))
        for index, token in enumerate(tokens):
            if (lower := token.lower()) not in starts and singular(lower) not in starts:
                continue
            for end in range(index + 1, index + _MOST_WORDS + 1):
                if name := wanted.get(_form([word.lower() for word in tokens[index:end]])):
                    uses[name, token != lower] += 1
    return {name: not uses[name, False] for name, _ in uses}


def _form(words: list[str]) -> tuple[str, ...]:
    return (*words[:-1], *map(singular, words[-1:]))
