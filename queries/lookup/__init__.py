"""From what a user typed to the term that it means.

`spellings` and `candidates` find what a text may mean, `choosing` weighs that, `heads` reads a phrase that is no term,
and `resolving` maps a user's list of names.
"""

from entailgraph.queries.lookup.candidates import Meaning, named_by
from entailgraph.queries.lookup.choosing import (
    NO_TERM,
    common_senses,
    exactly,
    explain,
    listed,
    look_up,
    look_up_many,
    namesakes,
    require,
    senses,
    sureness,
    unknown_among,
)
from entailgraph.queries.lookup.reach import MANY_TEXTS, snapshot_for

__all__ = [
    "MANY_TEXTS",
    "NO_TERM",
    "Meaning",
    "common_senses",
    "exactly",
    "explain",
    "listed",
    "look_up",
    "look_up_many",
    "named_by",
    "namesakes",
    "require",
    "senses",
    "snapshot_for",
    "sureness",
    "unknown_among",
]
