"""be-complement: *Jim Carrey is a Canadian-American actor and comedian* gives Jim Carrey ⇒ actor, and two more."""

from collections.abc import Iterator

from entailgraph.graph.evidence import KIND_OF, Rule
from entailgraph.graph.names import key
from entailgraph.graph.relations import IS_A, REFERS_TO
from entailgraph.loaders.english.definition import Definition, Statement
from entailgraph.loaders.english.subject import Subject
from entailgraph.loaders.entry import Entry


def rules(entry: Entry, definition: Definition) -> Iterator[Rule]:
    subject = definition.first.frame.subject
    relation = REFERS_TO if subject is Subject.OTHER_THING else IS_A
    direct = subject in (Subject.TITLE, Subject.ABSENT)
    yield from typed(entry, definition.first, "be-complement" if direct else "be-complement-indirect", relation)
    for statement in definition.indirect:
        yield from typed(entry, statement, "be-complement-indirect", relation)


def typed(entry: Entry, statement: Statement, method: str, relation: str) -> Iterator[Rule]:
    """A rule for each type that the statement's complements spell."""
    links = [link for link in entry.lead_links if not link.to_section and link.anchor in statement.sentence]
    targets = {key(link.anchor): link.title for link in links}
    for complement in statement.complements:
        wording = complement.doubt or (None if complement.outer is None else KIND_OF)
        for kind in complement.types:
            target = targets.get(key(kind)) if targets else None
            yield Rule(entry.title, kind, method, relation, statement.sentence, False, target, wording=wording)
