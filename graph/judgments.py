"""What a user has judged: a rule, a chain, or a sentence that a rule found."""

from typing import NamedTuple

JudgedRule = tuple[str, str, str | None, bool]  # lhs, rhs, relation, and whether it is right


class Judgment(NamedTuple):
    correct: bool
    method: str | None  # None for a chain
    relation: str | None
    confidence: float | None
    population: float | None


class Application(NamedTuple):
    """A judged sentence."""

    query: str
    by_rule: bool
    says_rewritten: bool
    says_query: bool
    population: float
