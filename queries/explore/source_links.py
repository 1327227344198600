"""The address of the page that a rule was read from."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from entailgraph.graph import names
from entailgraph.graph.errors import InputError
from entailgraph.graph.relations import NAMES, SAME_AS
from entailgraph.graph.stores.addresses import ON_NO_PAGE, TITLE, pages_of, url_of
from entailgraph.graph.stores.base import Store
from entailgraph.queries.explore.browsing import articles_among

_WEB_ADDRESS = re.compile(r"https?://[^/?#{]+[/?#].*", re.IGNORECASE)
_LISTED_KIND = "listed-kind"  # read from the article of the right side


def check_links(store: Store, links: Mapping[str, str]) -> None:
    info = store.info()
    known = [source.name for source in info.sources] if info else []
    for source, address in links.items():
        if not _WEB_ADDRESS.fullmatch(address) or TITLE not in address:
            raise InputError(
                f'A link is a web address with {TITLE} in it, as in https://example.org/{TITLE}, not "{address}".'
            )
        if source not in known:
            raise InputError(f'The store has no source "{source}" to link to; it has {", ".join(known) or "none"}.')


def with_pages(store: Store, rules: Sequence[Mapping[str, Any]], links: Mapping[str, str]) -> list[dict[str, Any]]:
    """Rules with `page`, the article that each was read from, and its `url`. `links` gives addresses by source."""
    info = store.info()
    if not rules or not info:
        return [{**rule, "page": None, "url": None} for rule in rules]
    addresses = {source.name: pages_of(source) for source in info.sources} | dict(links)
    articles = articles_among(store, tuple(rule[side] for rule in rules for side in ("lhs", "rhs")))

    def with_page(rule: Mapping[str, Any]) -> dict[str, Any]:
        is_either = rule["relation"] in (NAMES, SAME_AS) or _LISTED_KIND in rule["methods"]
        sides = [rule[side] for side in (("lhs", "rhs") if is_either else ("lhs",)) if rule[side] in articles]
        page = min(sides, key=lambda title: _place_in(rule["sentence"] or "", title), default=None)
        if page is None or set(rule["methods"]) <= set(ON_NO_PAGE):
            return {**rule, "page": None, "url": None}
        address = addresses.get(rule["source"]) or ""
        return {**rule, "page": page, "url": url_of(page, address, info) if _WEB_ADDRESS.fullmatch(address) else None}

    return list(map(with_page, rules))


def _place_in(sentence: str, title: str) -> int:
    """An article's sentence names its own subject first."""
    name = names.key(title)
    place = sentence.casefold().find(name.removesuffix("y"))
    return place if place >= 0 else len(sentence)
