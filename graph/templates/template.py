"""A template is a predicate with slots. Each order of the slots is a term, so a chain keeps them straight."""

import re
from typing import NamedTuple

from entailgraph.graph.templates.verbs import base_form, is_participle, participle, third_person

_SLOTTED = (
    r"(?P<first>[XYxy]) +(?!(?:and|or|vs|versus)\b)(?P<words>[^\W\d_].{0,200}?)(?: (?!(?P=first))(?P<second>[XYxy]))?"
)
SLOTTED = re.compile(rf"\s*{_SLOTTED}\.?\s*")


class Template(NamedTuple):
    """ "X is written by Y" is the predicate "writes" with its slots swapped, and is named "Y writes X"."""

    predicate: str  # in the present tense, without articles: "buys", "is born in", "is author of"
    is_swapped: bool = False
    has_object: bool = True

    @property
    def name(self) -> str:
        first, second = "YX" if self.is_swapped else "XY"
        return f"{first} {self.predicate} {second}" if self.has_object else f"{first} {self.predicate}"

    def swapped(self) -> "Template":
        return self._replace(is_swapped=not self.is_swapped)


class Parts(NamedTuple):
    """A predicate as its main word and the frame around that."""

    word: str  # a verb in its base form, or else a noun or an adjective
    form: str  # ACTIVE, PASSIVE or COPULA
    rest: str

    @property
    def predicate(self) -> str:
        if self.form == ACTIVE:
            return f"{third_person(self.word)} {self.rest}".rstrip()
        return f"is {participle(self.word) if self.form == PASSIVE else self.word} {self.rest}".rstrip()


ACTIVE, PASSIVE, COPULA = "active", "passive", "copula"


def parts_of(predicate: str) -> Parts:
    first, _, rest = predicate.partition(" ")
    if first != "is" or not rest:
        return Parts(base_form(first), ACTIVE, rest)
    second, _, rest = rest.partition(" ")
    return Parts(base_form(second), PASSIVE, rest) if is_participle(second) else Parts(second, COPULA, rest)


def action_template(noun: str) -> Template:
    """The one template for a light verb with this noun: "makes an attack on", "gives support to", "does damage to"."""
    return Template(f"does {noun} to")


def template_named(name: str) -> Template | None:
    match = SLOTTED.fullmatch(name)
    return Template(match["words"], match["first"] == "Y", bool(match["second"])) if match else None
