"""A taxonomy as an indented tree and as SKOS."""

import json
from collections.abc import Iterator
from urllib.parse import quote

from entailgraph.queries.results import Result


def indented(rows: Result) -> Iterator[str]:
    """A line for the root, and one for each row."""
    last_child = {row.parent: row.child for row in rows}
    margins = {row.parent: "" for row in rows[:1]}
    yield from margins.copy()
    for child, parent, *_ in rows:
        is_last = last_child[parent] == child
        margins[child] = margins[parent] + ("   " if is_last else "│  ")
        yield f"{margins[parent]}{'└─' if is_last else '├─'} {child}"


def as_skos(rows: Result, base: str) -> Iterator[str]:
    """Lines of Turtle. A concept has the address that `entail export` gives its term."""

    def concept(name: str, statement: str) -> str:
        label = json.dumps(name, ensure_ascii=False)  # Turtle's escapes include JSON's
        return f"{address(name)} a skos:Concept ; skos:prefLabel {label}@en ; skos:inScheme scheme: ; {statement} ."

    def address(name: str) -> str:
        return f"<{base}{quote(name, safe='', errors='replace')}>"

    yield f"@prefix skos: <http://www.w3.org/2004/02/skos/core#> .\n@prefix scheme: <{base}> .\n"
    yield "scheme: a skos:ConceptScheme ."
    yield from (concept(row.parent, "skos:topConceptOf scheme:") for row in rows[:1])
    for child, parent, *_ in rows:
        yield concept(child, f"skos:broader {address(parent)}")
        yield f"{address(parent)} skos:narrower {address(child)} ."
