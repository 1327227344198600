"""Whether a part's words stand where they can be about an article's subject."""

from __future__ import annotations

from typing import TYPE_CHECKING

from entailgraph.graph import wordlists
from entailgraph.graph.phrases import GENDER, NAME, PLACE, WORD
from entailgraph.graph.relations import LOCATED_IN, ORIGIN
from entailgraph.graph.relations import TIME as TIME_RELATION
from entailgraph.graph.search.array_files import Array
from entailgraph.queries.ask.lists.known import PERSON
from entailgraph.queries.ask.lists.parts import TYPE, Part, Reading

if TYPE_CHECKING:
    from entailgraph.queries.ask.lists.evidence import Evidence


def is_placed(evidence: Evidence, part: Part, reading: Reading) -> Array:
    return (_is_called_so if part.kind == TYPE else _is_said_of_it)(evidence, part, reading)


def _is_called_so(evidence: Evidence, part: Part, reading: Reading) -> Array:
    """A person has many callings. A thing has few types, and its definition has named them already."""
    if reading.sort == PERSON:
        is_surname = evidence.shows("in title") & evidence.shows("in other case") & ~evidence.shows("after is")
        return evidence.shows("same sort") & ~is_surname & evidence.shows("in first sentence", "in field", "after is")
    if not part.types:
        return evidence.shows("in first sentence", "in field")
    return evidence.shows("is field") | (evidence.shows("after is") & ~evidence.shows("rule to something else"))


def _is_said_of_it(evidence: Evidence, part: Part, reading: Reading) -> Array:
    """An article mentions much. Its words must stand where they can be about its subject, in the way that is asked."""
    if part.years:
        is_life = TIME_RELATION not in part.relations  # a birth or a death has one year, and it stands first
        return evidence.shows("lifetime", "chain") | (evidence.shows("in field", "after cue") & (not is_life))
    if part.kind == GENDER:
        return ~evidence.shows("rule to something else")
    if part.is_office:
        return evidence.shows("just after head", "cue in label")
    if part.text in wordlists.words("non_subsective"):
        return evidence.shows("just before head") & evidence.shows("in first sentence")
    if part.is_compound:
        is_close = evidence.shows("before head") & evidence.shows("in first sentence")
        return is_close | evidence.shows("just before head", "is field")
    is_placed = evidence.shows("in field", "before head", "after head", "after like cue", "cue in label")
    if evidence.shows("has verb").any():
        is_placed = evidence.shows("after cue", "cue in label")
    elif reading.sort == PERSON and part.kind == NAME:
        is_placed |= evidence.shows("uses", "chain")
    else:
        is_placed |= evidence.shows("in first sentence", "just after cue")
        is_placed |= evidence.shows("chain") & (part.kind != WORD)  # a musician who directs is no music director
    if part.kind in (NAME, PLACE):
        is_placed &= evidence.shows("stands alone", "chain")
        if (
            reading.sort != PERSON
            and part.relations[:1] in ((LOCATED_IN,), (ORIGIN,))
            and (part.cue or part.kind == PLACE)
        ):
            is_placed &= ~evidence.shows("begins a name") | evidence.shows("is field")  # "British Columbia"
    return is_placed
