"""What a gloss says that its word implies: "inhabit or live in; be an inhabitant of"."""

import re
from collections.abc import Container, Iterator
from typing import NamedTuple

from entailgraph.graph.templates.reading import is_adverb, read_template, role
from entailgraph.graph.templates.template import ACTIVE, Parts, Template, parts_of
from entailgraph.graph.templates.verbs import base_form
from entailgraph.graph.wordlists import words

_BRACKETS = re.compile(r"\s*\([^()]*\)")
_ASIDE = re.compile(rf"{_BRACKETS.pattern}|,.*|\s(?:something|someone|somebody)\b.*")
_MOST_WORDS = 6  # of a clause that is a template as it stands
_MANNER = frozenset(("by", "with", "without", "through", "as"))
# The object of a role's gloss is the other slot where any thing may fill it.
_ROLE = re.compile(
    r"(?:\w+ ){0,2}(?:person|someone|somebody|one|anyone) who (?P<words>(?:\w+ ){0,4}?\w+)"
    r"(?: something| someone| another| others| you| an? (?:particular|specific|specified|given|certain) \w+)\b.*"
)


class Glossed(NamedTuple):
    template: Template
    sureness: float
    is_definition: bool = False  # it also implies the verb


def read_gloss(gloss: str, has_object: bool, verbs: Container[str]) -> Iterator[Glossed]:
    for clause in gloss.lower().split(";"):
        for tokens in _alternatives(_ASIDE.sub("", clause).strip().removeprefix("to ").split()):
            starts_with_verb = tokens and (tokens[0] in verbs or role(tokens[0]) == "light")
            if starts_with_verb and not any(role(word) in ("denial", "refusing") for word in tokens):
                yield from _read_clause(tokens, has_object)


def read_noun_gloss(gloss: str, verbs: Container[str]) -> Iterator[Template]:
    """What one does who has a role: a tenant is "someone who rents something"."""
    for clause in _BRACKETS.sub("", gloss.lower()).split(";"):
        for tokens in _alternatives(match["words"].split()) if (match := _ROLE.fullmatch(clause.strip())) else ():
            predicate = read_template(f"X {' '.join(tokens)} Y")
            if predicate and not predicate.is_denied and base_form(tokens[0]) in verbs and "or" not in tokens:
                yield predicate.readings[0].template


def _alternatives(tokens: list[str]) -> list[list[str]]:
    """The two wordings of "have ownership or possession of"."""
    if "or" not in tokens[1:-1]:
        return [tokens]
    at = tokens.index("or", 1)
    second = [*tokens[: at - 1], *tokens[at + 1 :]]
    if tokens[at - 1] in words("prepositions"):  # "live in or occupy"
        return [tokens[:at], tokens[at + 1 :] if tokens[at + 1] not in words("prepositions") else second]
    return [tokens[:1] if at == 1 else [*tokens[:at], *tokens[at + 2 :]], second]


def _read_clause(tokens: list[str], has_object: bool) -> Iterator[Glossed]:
    verb, rest = tokens[0], tokens[1:]
    if has_object and len(tokens) == len(["cause", "to", "die"]) and tokens[:2] == ["cause", "to"]:
        yield Glossed(Template(Parts(tokens[2], ACTIVE, "").predicate, is_swapped=True, has_object=False), 1)
    elif has_object and tokens[-1] in words("prepositions"):  # the object's place is left open
        is_plain = len(tokens) <= _MOST_WORDS and "or" not in tokens and all(map(str.isalpha, tokens))
        if is_plain and (predicate := read_template(f"X {' '.join(tokens)} Y")):
            for place, (template, loss) in enumerate(predicate.readings):
                if not place or parts_of(template.predicate).word != "do":  # "does use to" is for premises only
                    yield Glossed(template, loss.plainer, is_definition=not place)
    elif role(verb) != "light" and (not rest or rest[0] in _MANNER or is_adverb(rest[0])):
        yield Glossed(Template(Parts(verb, ACTIVE, "").predicate, has_object=has_object), 1)
