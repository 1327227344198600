"""life-dates: whoever has dates of birth or death after the name is a person. Linking holds back wars and horses."""

from collections.abc import Iterator

from entailgraph.graph.evidence import Rule
from entailgraph.graph.relations import IS_A
from entailgraph.graph.wordlists import words
from entailgraph.loaders.english.definition import Definition
from entailgraph.loaders.english.subject import Subject
from entailgraph.loaders.entry import Entry


def rules(entry: Entry, definition: Definition) -> Iterator[Rule]:
    framed = definition.first.frame
    is_one_name = not (framed.plural or framed.mention.startswith("The ") or framed.subject is Subject.OTHER_THING)
    is_real = not any(kind.partition(" ")[0] in words("unreal") for kind in definition.types())
    if definition.life_dates and is_one_name and is_real and not definition.sentence.startswith("The "):
        yield Rule(entry.title, "person", "life-dates", IS_A, definition.sentence, named=False)
