"""short-description: `{{Short description|American film director}}` is a definition without subject or verb."""

from collections.abc import Iterator

from entailgraph.graph.evidence import Rule
from entailgraph.graph.relations import IS_A
from entailgraph.loaders.english.definition import Definition
from entailgraph.loaders.entry import Entry
from entailgraph.loaders.methods.be_complement import typed


def rules(entry: Entry, definition: Definition) -> Iterator[Rule]:
    if definition.short_description and entry.short_description.lower() != "none":
        yield from typed(entry, definition.short_description, "short-description", IS_A)
