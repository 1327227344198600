"""A page of a wiki or a row of a glossary, in the one form that the methods read."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

OPENING_CHARACTERS = 6_000  # the rest of a longer opening section is not read


class Link(NamedTuple):
    anchor: str
    title: str
    to_section: bool = False


class Field(NamedTuple):
    """A row of an infobox."""

    label: str  # in lower case, with spaces: "birth place"
    items: Sequence[str]  # plain text; several where the value is a list
    links: Sequence[Link] = ()


@dataclass(slots=True)
class Entry:
    title: str
    lead: str = ""  # the first paragraph of prose, as plain text
    english: bool = True
    redirect: Link | None = None  # where the page redirects to; it then has nothing else
    is_category: bool = False  # the page of a category, titled without "Category:"; it has only its own categories
    disambiguation: bool = False  # its markup says so
    aliases: Sequence[str] = ()  # those of a glossary, or the bold names in the first sentence of a page
    lead_links: Sequence[Link] = ()
    links: Sequence[Link] = ()  # to articles, from the whole page, the lead included
    short_description: str = ""
    categories: Sequence[str] = ()
    infoboxes: Sequence[str] = ()  # the template names less "Infobox", in lower case: "musical artist"
    opening: str = ""  # all the prose before the first heading, a paragraph to a line; empty where the lead is all
    opening_links: Sequence[Link] = ()
    fields: Sequence[Field] = ()
