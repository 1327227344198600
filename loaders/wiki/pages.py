"""From a page's wikitext to the entry that the methods read."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from entailgraph.loaders import limits
from entailgraph.loaders.entry import Entry, Link
from entailgraph.loaders.wiki import infoboxes, markup, templates
from entailgraph.loaders.wiki.dump import Page
from entailgraph.loaders.wiki.lead import Lead, read_lead
from entailgraph.loaders.wiki.links import LINK, find_links, leads_to_section
from entailgraph.loaders.wiki.site import ARTICLE, CATEGORY, Site

_CHARACTERS_AT_A_TIME = 400_000
_REDIRECT = re.compile(r"\s*+#redirect\s*+:?\s*+\[\[", re.IGNORECASE)
# Editors mark the redirects whose title is one topic within the target, and no name for it.
_TO_A_PART = re.compile(
    r"\{\{\s*+r(?:edirect)? (?:to (?:section|anchor|list entry|related topic)"
    r"|from (?:subtopic|related topic|list topic|member|song|album|episode|(?:fictional )?character|person|relative))",
    re.IGNORECASE,
)
_DISAMBIGUATION = re.compile(
    r"\{\{\s*+(?:(?!italic)(?:[\w-]++ ){0,4}disambig(?:uation)?(?:[ -]cleanup)?|dab|disamb"
    r"|(?:hn|geo|number|road|school)dis"
    r"|mathdab|set index(?: article)?|sia|ship ?index|mountain ?index|[234]la|[234]cc|tladisambig)\s*+[|}]",
    re.IGNORECASE,
)


class _Article(NamedTuple):
    """An entry that is not finished yet, with what it is read from."""

    entry: Entry
    text: str
    lead: Lead


class _SkipError(Exception):
    """The page gives no entry, for the reason in the message."""


def entries(pages: Iterable[Page], site: Site, skipped: Counter[str]) -> Iterator[Entry]:
    """Each step takes several pages in turn, so that its code stays in the processor's cache."""
    for some in _several_at_a_time(pages):
        begun = list(_begun(some, site, skipped))
        for add in (_add_links, _add_templates):
            for article in begun:
                if isinstance(article, _Article):
                    add(article, site)
        yield from (each.entry if isinstance(each, _Article) else each for each in begun)


def _several_at_a_time(pages: Iterable[Page]) -> Iterator[list[Page]]:
    some, characters = [], 0
    for page in pages:
        some.append(page)
        characters += len(page.text) + len(page.title)
        if characters > _CHARACTERS_AT_A_TIME:
            yield some
            some, characters = [], 0
    yield some


def _begun(pages: Iterable[Page], site: Site, skipped: Counter[str]) -> Iterator[Entry | _Article]:
    for page in pages:
        if page.namespace == CATEGORY:
            parents = find_links(markup.active(page.text), site).categories
            yield Entry(page.title, english=site.english, is_category=True, categories=parents)
            continue
        try:
            is_redirect = page.redirect is not None or _REDIRECT.match(page.text)
            yield _redirect(page, site) if is_redirect else _article(page, site)
        except _SkipError as reason:
            skipped[str(reason)] += 1
        except markup.TooDeepError:
            skipped["pages nested too deeply"] += 1


def _redirect(page: Page, site: Site) -> Entry:
    link = LINK.search(page.text)
    written = link[1] if link else ""
    namespace, title = site.resolve(page.redirect or written)
    if namespace != ARTICLE or not title:
        raise _SkipError("redirects to no article")
    to_section = leads_to_section(written) or _TO_A_PART.search(page.text) is not None
    return Entry(page.title, english=site.english, redirect=Link(page.title, title, to_section))


def _article(page: Page, site: Site) -> _Article:
    text = markup.active(page.text)
    lead = read_lead(page.title, text, site)
    entry = Entry(page.title, lead.text, english=site.english, aliases=lead.bold_names, opening=lead.opening)
    return _Article(entry, text, lead)


def _add_links(article: _Article, site: Site) -> None:
    entry, text, lead = article
    entry.links, entry.categories = find_links(text, site)
    entry.lead_links = links = find_links(lead.wikitext, site).articles
    entry.opening_links = links + find_links(lead.opening_wikitext[len(lead.wikitext) :], site).articles


def _add_templates(article: _Article, site: Site) -> None:
    entry, text, lead = article
    entry.disambiguation = _is_disambiguation(text, entry.categories)
    entry.short_description = _short_description(lead.templates)
    entry.infoboxes, entry.fields = infoboxes.names(lead.templates), infoboxes.fields(lead.templates, site)


def _is_disambiguation(text: str, categories: Sequence[str]) -> bool:
    in_category = any(name.lower().endswith(("disambiguation", "disambiguation pages")) for name in categories)
    return in_category or "__DISAMBIG__" in text or _DISAMBIGUATION.search(text) is not None


def _short_description(seen: list[tuple[str, str]]) -> str:
    for name, source in seen:
        if name in ("short description", "short desc", "shortdesc"):
            description = markup.plain(
                templates.call_of(source).at(0).replace(templates.SOUND, "")[: limits.TERM_CHARACTERS]
            )
            return "" if description.lower() == "none" else description
    return ""
