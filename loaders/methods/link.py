"""link: `[[Domesticated animal|pet]]` gives pet ⇒ Domesticated animal."""

from collections import Counter
from collections.abc import Iterator, Sequence

from entailgraph.graph.evidence import Evidence
from entailgraph.loaders.entry import Entry


def rules(entries: Sequence[Entry]) -> Iterator[Evidence]:
    """Links that repeat their title count too: they tell how usual the anchor's other uses are."""
    uses = Counter(link for entry in entries for link in dict.fromkeys(entry.links) if not link.to_section)
    for link, count in uses.items():
        yield Evidence(link.anchor, link.title, "link", count=count)
