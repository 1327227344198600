"""be-complement: *Jim Carrey is a Canadian-American actor and comedian* gives Jim Carrey ⇒ actor, and two more."""

from collections.abc import Iterator

from entailgraph.graph.evidence import KIND_OF, Rule
from entailgraph.graph.names import key, split_head
from entailgraph.graph.relations import IS_A, REFERS_TO
from entailgraph.graph.wordlists import words
from entailgraph.loaders.english.complements import USED_AS
from entailgraph.loaders.english.definition import Definition, Statement
from entailgraph.loaders.english.subject import Subject
from entailgraph.loaders.entry import Entry

_INDIRECT = "be-complement-indirect"
LATER = "later sentence"  # the wordings of types that the first sentence did not give
IN_NAME = "in name"


def rules(entry: Entry, definition: Definition) -> Iterator[Rule]:
    first = definition.first
    direct = first.frame.subject in (Subject.TITLE, Subject.ABSENT)
    stated = list(typed(entry, first, "be-complement" if direct else _INDIRECT, _relation(first)))
    yield from stated
    known = {rule.rhs for rule in stated if rule.relation == IS_A and rule.wording in (None, KIND_OF)}
    for statement in definition.indirect:
        for rule in typed(entry, statement, _INDIRECT, _relation(statement)):
            is_later = statement.sentence != first.sentence
            is_extra = is_later or rule.wording == USED_AS
            if rule.rhs not in known and not (is_extra and _is_said_in_passing(rule.rhs, known)):
                yield rule._replace(wording=LATER) if is_later and rule.wording in (None, KIND_OF) else rule
    if definition.named_type:
        yield Rule(entry.title, definition.named_type, _INDIRECT, IS_A, definition.sentence, False, wording=IN_NAME)


def _relation(statement: Statement) -> str:
    return REFERS_TO if statement.frame.subject is Subject.OTHER_THING else IS_A


def _is_said_in_passing(kind: str, known: set[str]) -> bool:
    """Once a thing has a type, "it is a symbol" or "a source" adds none; nor does anything if it is fictional."""
    head = split_head(kind)[1]
    is_unreal = any(other.partition(" ")[0] in words("non_subsective") for other in known)
    return bool(known) and (
        is_unreal or head in words("relational_nouns") or head in words("vague_types") or head == "place"
    )


def typed(entry: Entry, statement: Statement, method: str, relation: str) -> Iterator[Rule]:
    """A rule for each type that the statement's complements spell."""
    links = [link for link in entry.lead_links if not link.to_section and link.anchor in statement.sentence]
    targets = {key(link.anchor): link.title for link in links}
    for complement in statement.complements:
        wording = complement.doubt or (None if complement.outer is None else KIND_OF)
        for kind in complement.types:
            target = targets.get(key(kind)) if targets else None
            yield Rule(entry.title, kind, method, relation, statement.sentence, False, target, wording=wording)
