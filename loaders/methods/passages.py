"""An article's own words, kept so that a phrase can find it where no rule does."""

from collections.abc import Iterator

from entailgraph.graph.evidence import CATEGORY, FIELD, LINK, OPENING, Passage
from entailgraph.loaders.entry import Entry


def of(entry: Entry) -> Iterator[Passage]:
    if opening := entry.opening or entry.lead:
        yield Passage(entry.title, OPENING, opening)
    links = [*entry.opening_links, *(link for field in entry.fields for link in field.links)]
    for title in dict.fromkeys(link.title for link in links):
        yield Passage(entry.title, LINK, title)
    if entry.short_description:
        yield Passage(entry.title, FIELD, entry.short_description, "short description")
    for name in entry.infoboxes[:1]:
        yield Passage(entry.title, FIELD, name, "infobox")
    for field in entry.fields:
        yield Passage(entry.title, FIELD, "; ".join(field.items), field.label)
    for category in entry.categories:
        yield Passage(entry.title, CATEGORY, category)
