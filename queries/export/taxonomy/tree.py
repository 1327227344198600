"""From links between names to a tree: one root, and for each name the narrowest parent that is likely right."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from math import prod
from typing import NamedTuple


class Link(NamedTuple):
    child: str
    parent: str
    confidence: float  # that the child stands under the parent, directly or not


def choose_parents(links: Iterable[Link], root: str) -> dict[str, Link]:
    """The link of each child to its parent. No cycle is left, but not every child need lead up to the root."""
    parents: dict[str, dict[str, Link]] = defaultdict(dict)
    for link in sorted(links, key=lambda link: (-link.confidence, link)):
        if link.child != root and link.child not in _above(link.parent, parents) | {link.parent}:
            parents[link.child].setdefault(link.parent, link)
    above = {name: _above(name, parents) for name in {parent for its in parents.values() for parent in its}}

    def rank(link: Link) -> tuple[bool, float, int]:
        """A parent within the tree comes first; then the one that is likeliest to be right with none right below it."""
        lower = (other for other in parents[link.child].values() if link.parent in above[other.parent])
        is_nearest = link.confidence * prod(1 - other.confidence for other in lower)
        return link.parent == root or root in above[link.parent], is_nearest, len(above[link.parent])

    return {child: max(its.values(), key=rank) for child, its in parents.items()}


def _above(name: str, parents: Mapping[str, Iterable[str]]) -> set[str]:
    found: set[str] = set()
    level = {name}
    while level := {parent for each in level for parent in parents.get(each, ())} - found:
        found |= level
    return found


def walk(links: Iterable[Link], root: str) -> Iterator[tuple[int, Link]]:
    """The links under the root with their depths, each child right after its parent, and siblings by name."""
    children: dict[str, list[Link]] = defaultdict(list)
    for link in sorted(links, key=lambda link: (link.child.casefold(), link.child), reverse=True):
        children[link.parent].append(link)
    waiting = [(1, link) for link in children[root]]
    while waiting:
        yield (step := waiting.pop())
        waiting += [(step[0] + 1, link) for link in children[step[1].child]]
