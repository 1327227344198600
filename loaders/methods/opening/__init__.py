"""opening: the places, years, makers and memberships that the opening section gives its subject, found by patterns."""

import re
from collections.abc import Iterable, Iterator

from entailgraph.graph.evidence import Rule
from entailgraph.graph.relations import BORN_IN, DIED_IN, GENRE, TIME
from entailgraph.loaders.english.definition import Definition
from entailgraph.loaders.entry import Entry
from entailgraph.loaders.methods.opening import cues, lives, type_phrase
from entailgraph.loaders.methods.opening.clauses import clauses
from entailgraph.loaders.methods.opening.fact import Fact
from entailgraph.loaders.methods.topic import Topic, topic_of

_VERB = re.compile(r" (is|was) (?![^(]*\))")  # only brackets before it hold the dates of the subject


def rules(entry: Entry, definition: Definition) -> Iterator[Rule]:
    links = {link.anchor: link.title for link in entry.opening_links if not link.to_section}
    said: set[tuple[str, str]] = set()
    dated: set[str] = set()
    for sentence, facts in _facts(entry, definition):
        if not facts:
            continue
        # A thing begins once. Later dates are those of a reissue or a rebuilding.
        facts = [fact for fact in facts if not (fact.is_time and fact.relation in dated)]
        dated.update(fact.relation for fact in facts if fact.is_time and fact.relation in (TIME, BORN_IN, DIED_IN))
        for relation, rhs, target, is_time in facts:
            if (relation, rhs) not in said:
                said.add((relation, rhs))
                target = None if is_time else links.get(rhs, target)
                yield Rule(entry.title, rhs, "opening", relation, sentence, relation != GENRE, target)


def joined_with(parsed: Iterable[Rule], found: Iterable[Rule]) -> list[Rule]:
    """The rules of the parser and of the patterns. Both read the first sentence, so what both find counts once.

    It keeps the parser's method, and the pattern's target, which knows the wider place.
    """
    rest = {(rule.rhs, rule.relation): rule for rule in found}
    twins = [(rule, rest.pop((rule.rhs, rule.relation), None)) for rule in parsed]
    kept = [rule._replace(target=twin.target) if twin and twin.target else rule for rule, twin in twins]
    return [*kept, *rest.values()]


def _facts(entry: Entry, definition: Definition) -> Iterator[tuple[str, list[Fact]]]:
    topic = topic_of(entry, definition)
    if topic is Topic.PERSON:
        subject, *verb = _VERB.split(definition.sentence, maxsplit=1)
        asides = [aside for aside in definition.asides if aside[:20] in subject]
        yield definition.sentence, list(lives.facts(asides, is_alive=verb[:1] == ["is"]))
    yield definition.sentence, list(type_phrase.facts(definition, topic))
    for sentence, clause in clauses(entry, definition, topic):
        for facts in cues.facts(clause, topic):
            yield sentence, facts
