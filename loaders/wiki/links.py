"""The links of a page."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from entailgraph.loaders import limits
from entailgraph.loaders.entry import Link
from entailgraph.loaders.wiki import markup, templates
from entailgraph.loaders.wiki.site import ARTICLE, CATEGORY, Site

_TARGET = r"[^\[\]|\n]++"
_LABEL = r"(?>(?:[^\[\]]++|\[[^\[\]]*+\])*)"
_TRAIL = r"[a-z]{0,30}+"  # the letters after the brackets belong to the anchor: [[bus]]es
LINK = re.compile(rf"\[\[({_TARGET})(?:\|({_LABEL}))?\]\]({_TRAIL})")

# Most links are words that need no cleaning. The pattern tells them apart, which saves most of their cost.
_WORD = r"[A-Za-z0-9À-ÖØ-öø-ž(),.–-]{1,24}+"
_WORDS = rf"{_WORD}(?>(?: {_WORD}){{0,9}})"
_PLAIN_OR_OTHER = re.compile(
    rf"\[\[(?:({_WORDS})(?:\|({_WORDS}))?|(?:Category:({_WORDS})|({_TARGET}))(?:\|({_LABEL}))?)\]\]({_TRAIL})"
)
_SHOWN = re.compile(rf"\[\[(?:{_TARGET}\|(?!\]\])({_LABEL})|(?=[^\[\]|\n])[: ]*+([^\[\]|\n]*+)\|?)\]\]")

_link: Callable[[tuple[str, str, bool]], Link] = partial(tuple.__new__, Link)  # in half the time of `Link()`


class Linked(NamedTuple):
    articles: list[Link]
    categories: list[str]


def find_links(text: str, site: Site) -> Linked:
    articles, categories = [], []
    for plain_target, plain_label, category, target, label, trail in _PLAIN_OR_OTHER.findall(text):
        if plain_target:
            title = plain_target if plain_target[0] < "a" else site.capitalised(plain_target)
            articles.append(_link(((plain_label or plain_target) + trail, title, False)))
            continue
        if category:
            categories.append(site.capitalised(category))
            continue
        namespace, title = site.resolve(target)
        if title and namespace == CATEGORY:
            categories.append(title)
        elif title and namespace == ARTICLE:
            anchor = markup.plain(templates.expand(label or target.lstrip(": ").replace("_", " ")) + trail)
            if 0 < len(anchor) <= limits.TERM_CHARACTERS and templates.SOUND not in anchor:
                articles.append(Link(anchor, title, leads_to_section(target)))
    return Linked(articles, list(dict.fromkeys(categories)))


def with_anchors(text: str) -> str:
    """The text with the words that each link shows in its place."""
    return "".join(filter(None, _SHOWN.split(text))) if "[[" in text else text


def leads_to_section(target: str) -> bool:
    return "#" in target and re.search(r"(?<!&)#\s*\S", target) is not None
