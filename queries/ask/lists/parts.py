"""A phrase as one graph understands it."""

from __future__ import annotations

from dataclasses import dataclass

from entailgraph.graph.phrases import WORD, Phrase
from entailgraph.graph.phrases.tokens import class_of
from entailgraph.graph.relations import TO_TYPES

TYPE = "type"  # the kind of a part that is no condition
Runs = tuple[tuple[str, ...], ...]  # of stems
GRADUATES = ("alumnus", "alumna", "graduate")  # heads that say the same, and more than belonging to a school does


@dataclass(frozen=True)
class Part:
    """The type of a phrase, or one of its conditions."""

    text: str
    kind: str  # TYPE, or the kind of a condition
    spellings: Runs  # that say it, the phrase's own first
    types: tuple[int, ...] = ()  # whose members all have it: "horror film" for "horror"
    targets: tuple[int, ...] = ()  # a chain of one of the `relations` to one of these speaks for it
    relations: tuple[str, ...] = ()
    sure_relations: tuple[str, ...] = ()  # those that settle it, whatever the article's words are
    cue: str = ""
    years: tuple[int, int] | None = None
    is_compound: bool = False  # with the head it names a thing of its own: "black hole"
    is_office: bool = False  # with the head it names a post, which is more than the two apart: "US president"
    variants: int = 0  # how many of the spellings, the last ones, are only kindred words: "coast" for "coastal"
    is_negated: bool = False
    is_alternative: bool = False
    is_understood: bool = True
    rivals: tuple[int, ...] = ()  # of a continent that is ruled out: the others. Many a place is known to lie in none

    @property
    def rival_relations(self) -> tuple[str, ...]:
        """Those by which a term's rules may say something else. A word can be true beside any other."""
        return TO_TYPES if self.kind == TYPE else self.relations[: 2 * (self.kind != WORD)]

    @property
    def verb(self) -> str:
        """The last verb of the cue, if it has one."""
        verbs = [word for word in self.cue.split() if class_of(word) in (None, "participle") and word != "'s"]
        return verbs[-1] if verbs else ""


@dataclass(frozen=True)
class Reading:
    phrase: Phrase
    parts: tuple[Part, ...]
    wholes: tuple[int, ...]  # the terms that say all of the phrase
    sort: int  # of the type's members
    corrections: dict[str, str]  # of misspelt words

    def groups(self) -> list[list[Part]]:
        """A member has one part of each group."""
        groups: list[list[Part]] = []
        for part in self.parts:
            groups += [[]] * (not groups or not part.is_alternative)
            groups[-1].append(part)
        return groups

    def kinds_of(self) -> str | None:
        """The type whose subtypes are asked for, in *kinds of school* or *school types*."""
        phrase = self.phrase
        is_one_noun = {(each.kind, each.cue) for each in phrase.conditions} in ({(WORD, "")}, {(WORD, "of")})
        is_asked = phrase.is_plural and phrase.head.lower() in ("type", "kind", "sort") and is_one_noun
        # "Blood types" are the members of a type of their own.
        is_own_type = is_asked and bool(self.wholes) and not phrase.conditions[0].cue and self.parts[-1].is_compound
        return " ".join(each.text for each in phrase.conditions) if is_asked and not is_own_type else None

    def sense(self) -> frozenset[tuple[object, ...]]:
        """What two wordings of one list have in common."""
        return frozenset(
            (
                part.is_negated,
                part.is_alternative,
                part.years or part.targets[:1] or part.types[:1] or part.spellings[0],
            )
            + (part.relations[:1] if part.cue.partition(" ")[0] in ("born", "died") else ())
            for part in self.parts
        )
