"""redirect: *CPU* redirects to *Central processing unit*. Linking tells a name from a synonym or a field."""

from collections.abc import Iterator

from entailgraph.graph.evidence import Rule
from entailgraph.graph.relations import REFERS_TO
from entailgraph.loaders.entry import Entry


def rules(entry: Entry) -> Iterator[Rule]:
    if entry.redirect:
        # A section is about something that its article only covers.
        yield Rule(entry.title, entry.redirect.title, "redirect", REFERS_TO if entry.redirect.to_section else None)
