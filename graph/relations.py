"""The relations that an edge can have."""

from typing import Final

NAMES: Final = "names"
SAME_AS: Final = "same-as"
IS_A: Final = "is-a"
LOCATED_IN: Final = "located-in"
PART_OF: Final = "part-of"
ORIGIN: Final = "origin"
CREATED_BY: Final = "created-by"
FIELD: Final = "field"
REFERS_TO: Final = "refers-to"

RELATIONS: Final = (NAMES, SAME_AS, IS_A, LOCATED_IN, PART_OF, ORIGIN, CREATED_BY, FIELD, REFERS_TO)
