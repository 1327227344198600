"""The relations that an edge can have."""

from typing import Final

NAMES: Final = "names"
SAME_AS: Final = "same-as"
IS_A: Final = "is-a"
DEFINED_AS: Final = "defined-as"  # is-a for the term alone: jazz is a genre, and no jazz song is one
LOCATED_IN: Final = "located-in"
PART_OF: Final = "part-of"
ORIGIN: Final = "origin"
CREATED_BY: Final = "created-by"
FIELD: Final = "field"
REFERS_TO: Final = "refers-to"
TIME: Final = "time"  # when it came out, began or took place; and from a year to its decade and century
BORN_IN: Final = "born-in"  # a place or a year
DIED_IN: Final = "died-in"  # a place or a year
BELONGS_TO: Final = "belongs-to"  # a band, team, party, league, union or school
OFFICE: Final = "office"
AWARD: Final = "award"
ABOUT: Final = "about"
GENDER: Final = "gender"
FEATURES: Final = "features"  # cast and guests
GENRE: Final = "genre"
IMPLIES: Final = "implies"  # between verbs, and between templates such as "X buys Y"

# What lists are asked by, beside places and makers.
FACETS: Final = (TIME, BORN_IN, DIED_IN, BELONGS_TO, OFFICE, AWARD, ABOUT, GENDER, FEATURES, GENRE)
_TIES: Final = (LOCATED_IN, PART_OF, ORIGIN, CREATED_BY, FIELD, *FACETS, IMPLIES, REFERS_TO)
OF_CHAINS: Final = (NAMES, SAME_AS, IS_A, *_TIES)  # a chain counts `defined-as` as `is-a`
RELATIONS: Final = (*OF_CHAINS, DEFINED_AS)
TO_TYPES: Final = (IS_A, DEFINED_AS)  # the rules that give a term its own types
