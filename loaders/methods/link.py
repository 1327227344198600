"""link: `[[Domesticated animal|pet]]` gives pet ⇒ Domesticated animal."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain

from entailgraph.graph.evidence import LinkCount
from entailgraph.loaders.entry import Entry


def rules(entries: Sequence[Entry]) -> Iterator[LinkCount]:
    """Links that repeat their title count too: they tell how usual the anchor's other uses are."""
    uses = Counter(chain.from_iterable(dict.fromkeys(entry.links).keys() for entry in entries))
    for (anchor, title, to_section), count in uses.items():
        if not to_section:
            yield tuple.__new__(LinkCount, (anchor, title, count))  # in half the time of `LinkCount()`
