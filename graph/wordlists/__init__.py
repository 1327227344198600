"""Word lists, a text file each. The comment at the top of a file says why its words are there."""

from functools import cache
from pathlib import Path


def _lines(name: str) -> list[str]:
    text = Path(__file__).with_name(f"{name}.txt").read_text(encoding="utf-8")
    return [line for line in text.splitlines() if line and not line.startswith("#")]


@cache
def words(name: str) -> frozenset[str]:
    """The entries of a list, which commas or line ends separate."""
    return frozenset(word.strip() for line in _lines(name) for word in line.split(",") if word.strip())


@cache
def mapping(name: str) -> dict[str, str]:
    """A map from each word of `pairs` to its value."""
    return dict(pairs(name))


def pairs(name: str) -> list[tuple[str, str]]:
    """Each word with its value, in a list of `value: word, word; value: word` groups."""
    groups = (group.split(":") for line in _lines(name) for group in line.split(";") if group.strip())
    return [(word.strip(), value.strip()) for value, listed in groups for word in listed.split(",")]
