"""What a phrase is read into."""

from functools import cache, lru_cache
from typing import NamedTuple

from entailgraph.graph import names, wordlists

# The kinds of condition. A PLACE is an adjective of origin; a place that is called by its name is a NAME.
WORD, NAME, PLACE, TIME, GENDER = KINDS = ("word", "name", "place", "time", "gender")
ANYTHING = "things"  # the head of a phrase that names no type


class Condition(NamedTuple):
    text: str  # as it stands in the phrase
    kind: str
    meant: str  # "France" for "French", "woman" for "female", "20th century" for "twentieth-century"; else the text
    cue: str = ""  # the words that join it to the type, in lower case: "directed by". A modifier has none
    relations: tuple[str, ...] = ()  # that the cue can stand for, likeliest first
    years: tuple[int, int] | None = None  # the first and the last of a TIME; those before Christ are negative
    is_negated: bool = False
    is_alternative: bool = False  # it may hold in place of the condition before it: "French or German"


class Phrase(NamedTuple):
    """*1990s horror films directed by Wes Craven* is the type *film* with three conditions."""

    head: str  # in the singular; empty if the text has no words
    conditions: tuple[Condition, ...] = ()
    is_plural: bool = False
    other_heads: tuple[str, ...] = ()  # a member may have one of these in its place: "provinces and territories"
    wishes: tuple[str, ...] = ()  # words that ask for the best known members: "famous"
    words: str = ""  # the text without openers and wishes

    @property
    def modifiers(self) -> tuple[Condition, ...]:
        """The conditions that stand before the head."""
        return tuple(condition for condition in self.conditions if not condition.cue)


@lru_cache(maxsize=1 << 16)
def _may_begin_a_compound(word: str) -> bool:
    return not _first_words().isdisjoint((word, names.singular(word)))


@cache
def _first_words() -> set[str]:
    return {compound.partition(" ")[0] for compound in wordlists.words("fixed_compounds")}


class Lexicon:
    """What the reader may ask of a graph. This one knows only the word lists, and trusts the text's capitals."""

    def is_compound(self, text: str) -> bool:
        """Whether several words are the name of one thing, and so are not read one by one."""
        if not _may_begin_a_compound(text.partition(" ")[0]):
            return False
        return not wordlists.words("fixed_compounds").isdisjoint((text, names.singular_phrase(text)))

    def is_type(self, text: str) -> bool | None:
        """Whether several words are a common noun with members. None if that is not known."""
        return None

    def is_modifier(self, plural: str, following: str) -> bool:
        """Whether a plural can describe the word after it, as in *sports car*."""
        return True

    def is_name(self, words: str) -> bool | None:
        """Whether a word, or two in a row, have capitals in the middle of a sentence. None if that is not known."""
        return None
