"""Whether some letters are short for a name."""

import re

from entailgraph.graph.names import plain_words

_LETTERS = re.compile(r"(?=(?:.*[A-Z]){2})[A-Za-z][A-Za-z\d.&/-]{1,11}")


def abbreviates(short: str, name: str, loosely: bool = False) -> bool:
    """*FBI*, *U.S.* and *TV* do: each has the name's first letter, and its other letters stand in the name in order.

    `loosely`, as where the text says so, lets the short form be nearly as long as the name: *Deps*.
    """
    if not _LETTERS.fullmatch(short) or sum(map(str.islower, short)) > len(short) / 2:
        return False
    letters = "".join(plain_words(short.removesuffix("s")))
    spelt = " ".join(plain_words(name)).removeprefix("the ")
    if (
        not letters
        or letters[0] != spelt[:1]
        or len(spelt) < (1 if loosely else 2) * len(letters)
        or spelt.count(" ") > 2 * len(letters)
    ):
        return False
    rest = iter(spelt)
    return letters not in spelt.split() and all(letter in rest for letter in letters)
