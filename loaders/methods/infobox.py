"""infobox: a page with `{{Infobox musical artist}}` is about a musical artist."""

from collections.abc import Iterator

from entailgraph.graph.evidence import Rule
from entailgraph.graph.names import singular_phrase
from entailgraph.graph.relations import IS_A
from entailgraph.graph.wordlists import mapping
from entailgraph.loaders.english.definition import Definition
from entailgraph.loaders.entry import Entry

_NO_TYPE = "-"


def rules(entry: Entry, definition: Definition) -> Iterator[Rule]:
    # Later infoboxes describe a part of the page: a film's soundtrack, a city's airport.
    for name in entry.infoboxes[:1]:
        known = mapping("infoboxes")
        kind = known.get(name) or known.get(name.rpartition(" ")[2]) or singular_phrase(name)
        if kind != _NO_TYPE and kind.replace(" ", "").isalpha():
            yield Rule(entry.title, kind, "infobox", IS_A, f"Infobox {name}", named=False)
