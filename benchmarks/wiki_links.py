"""The links of Wikipedia's running text and lists, as labels for look-up and for tagging.

They come from a dump that is no source of the reference graph, under ENTAIL_DATA.
"""

import bz2
import html
import os
import re
from pathlib import Path
from typing import NamedTuple

DATA = Path(os.environ["ENTAIL_DATA"])
DUMP = DATA / "wiki" / "enwiki-timing-multistream.xml.bz2"
TEXT = re.compile(r"<text[^>]*>(.*?)</text>", re.DOTALL)
LINK = re.compile(r"\[\[([^\[\]|:]+)(?:\|([^\[\]|]+))?\]\]([a-z]*)")
MARKUP = re.compile(r"<ref[^>]*/>|<ref.*?</ref>|\{\{[^{}]*\}\}|''+|<[^<>]*>")


class Link(NamedTuple):
    start: int
    end: int
    anchor: str
    title: str


class Page(NamedTuple):
    text: str  # its paragraphs and lists without markup, with a blank line between two
    links: list[Link]


def pages(characters):
    with bz2.open(DUMP, "rt", encoding="utf-8") as dump:
        for wikitext in TEXT.findall(dump.read(characters)):
            yield _page(html.unescape(html.unescape(wikitext)))


def _page(wikitext):
    lines = [MARKUP.sub("", MARKUP.sub("", line)) for line in wikitext.splitlines()]
    is_prose = [(line[:1].isalpha() or line.startswith(("*", "[["))) and not _has_markup(line) for line in lines]
    kept = "\n".join(line.lstrip("* ") if is_so else "" for line, is_so in zip(lines, is_prose, strict=True))
    parts = LINK.split(re.sub(r"\n{3,}", "\n\n", kept).strip())
    text, links = parts[0], []
    for target, anchor, trail, after in zip(parts[1::4], parts[2::4], parts[3::4], parts[4::4], strict=True):
        anchor, title = (anchor or target) + trail, " ".join(target.replace("_", " ").split())
        if title and "#" not in title:
            links.append(Link(len(text), len(text) + len(anchor), anchor, title[0].upper() + title[1:]))
        text += anchor + after
    return Page(text, links)


def _has_markup(line):
    return bool(re.search(r"[\[\]{}|]", LINK.sub("", line)))


def linked_terms(snapshot, title):
    """The terms that a link to a title means: the article or word of that name, or what a redirect of it names."""
    from entailgraph.graph.search.flags import IS_ALIAS, IS_ARTICLE
    from entailgraph.queries.lookup import named_by

    exact = snapshot.names.find(title)
    if exact and snapshot.flags[exact[0]] & IS_ARTICLE:
        return set(exact)
    spelt = [term for spelling in {title, title.lower()} for term in snapshot.names.find(spelling)]
    aliases = [term for term in spelt if snapshot.flags[term] & IS_ALIAS]
    # An alias that linking made up, as a town's short name, does not tell where Wikipedia's title leads.
    redirects = [term for term in aliases if _is_vouched(snapshot, term, title)]
    return {next(named_by(snapshot, term)).term for term in redirects} or set(spelt) - set(aliases)


def _is_vouched(snapshot, alias, title):
    import numpy as np

    edges = snapshot.forward.of(np.array([alias]))[:1]
    return edges.found_by("redirect", "link", "alias").any() and not snapshot.names[edges.far[0]].startswith(
        f"{title},"
    )
