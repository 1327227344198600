"""link: `[[Domesticated animal|pet]]` gives pet ⇒ Domesticated animal."""

from collections import Counter
from collections.abc import Iterator, Sequence

from entailgraph.graph.evidence import LinkCount
from entailgraph.loaders.entry import Entry


def rules(entries: Sequence[Entry]) -> Iterator[LinkCount]:
    """Links that repeat their title count too: they tell how usual the anchor's other uses are."""
    uses = Counter(link for entry in entries for link in dict.fromkeys(entry.links) if not link.to_section)
    for link, count in uses.items():
        yield LinkCount(link.anchor, link.title, count)
