"""The links of a page."""

import re
from functools import lru_cache
from typing import NamedTuple

from entailgraph.loaders import limits
from entailgraph.loaders.entry import Link
from entailgraph.loaders.wiki import markup, templates
from entailgraph.loaders.wiki.site import ARTICLE, CATEGORY, Site

# The letters after the brackets belong to the anchor: [[bus]]es.
LINK = re.compile(r"\[\[([^\[\]|\n]++)(?:\|([^\[\]]*+))?\]\]([a-z]*+)")
_NEEDS_RENDERING = re.compile(r"[<&{'\n]|  |[^ -~]")


class Linked(NamedTuple):
    articles: list[Link]
    categories: list[str]


class LinkFinder:
    def __init__(self, site: Site) -> None:
        self.site = site
        # A few thousand links, such as [[United States]], make up much of any wiki.
        self._read = lru_cache(maxsize=1 << 16)(self._read_link)

    def find(self, text: str) -> Linked:
        found = list(map(self._read, LINK.findall(text)))
        return Linked(
            [link for link in found if type(link) is Link],
            list(dict.fromkeys(name for name in found if type(name) is str)),
        )

    def _read_link(self, parts: tuple[str, str, str]) -> Link | str | None:
        """A link to an article, the name of a category, or nothing."""
        target, label, trail = parts
        namespace, title = self.site.resolve(target)
        if namespace != ARTICLE or not title:
            return title or None if namespace == CATEGORY else None
        anchor = (label or target.lstrip(": ").replace("_", " ")) + trail
        anchor = markup.plain(templates.expand(anchor)) if _NEEDS_RENDERING.search(anchor) else anchor.strip()
        if not 0 < len(anchor) <= limits.TERM_CHARACTERS:
            return None
        return Link(anchor, title, leads_to_section(target))


def leads_to_section(target: str) -> bool:
    return "#" in target and re.search(r"(?<!&)#\s*\S", target) is not None
