"""The address of the page that a rule was read from."""

import re
from collections.abc import Mapping, Sequence
from typing import Any
from urllib.parse import quote

from entailgraph.graph import names
from entailgraph.graph.errors import InputError
from entailgraph.graph.methods import HEAD, MANUAL, TEXT_METHODS, WORDNET
from entailgraph.graph.relations import NAMES, SAME_AS
from entailgraph.graph.stores.base import Store
from entailgraph.queries.explore.browsing import articles_among

TITLE = "{title}"
_WEB_ADDRESS = re.compile(r"https?://[^/?#{]+[/?#].*", re.IGNORECASE)
# Extracts of Wikipedia keep the names of its dumps. Other prefixes prove nothing: "mywiki" is seldom Burmese.
_WIKIPEDIA = re.compile(r"(en|simple)wiki[-_.]")
_ON_NO_PAGE = {MANUAL, HEAD, "shared-members", WORDNET, *TEXT_METHODS}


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
    addresses = {source.name: source.pages or _by_name(source.name) for source in info.sources} | dict(links)
    articles = articles_among(store, tuple(rule[side] for rule in rules for side in ("lhs", "rhs")))

    def with_page(rule: Mapping[str, Any]) -> dict[str, Any]:
        sides = ("lhs", "rhs") if rule["relation"] in (NAMES, SAME_AS) else ("lhs",)
        page = next((rule[side] for side in sides if rule[side] in articles), None)
        if page is None or _ON_NO_PAGE.issuperset(rule["methods"]):
            return {**rule, "page": None, "url": None}
        base, qualifier = names.split_qualifier(page)
        title = quote(base if qualifier in info.qualifiers else page, safe="(),:")
        address = addresses.get(rule["source"]) or ""
        return {**rule, "page": page, "url": address.replace(TITLE, title) if _WEB_ADDRESS.fullmatch(address) else None}

    return list(map(with_page, rules))


def _by_name(source: str) -> str | None:
    match = _WIKIPEDIA.match(source)
    return f"https://{match[1]}.wikipedia.org/wiki/{TITLE}" if match else None
