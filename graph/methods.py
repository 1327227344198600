"""The extraction methods, and what each one reads."""

from typing import NamedTuple

from entailgraph.graph.relations import GENDER, IMPLIES, IS_A, LOCATED_IN, NAMES, PART_OF, REFERS_TO, TIME


class Method(NamedTuple):
    reads: str  # methods that read the same words are no independent evidence, and count once
    relation: str  # of a row in a rule table that gives none


MANUAL = "manual"
HEAD = "head"
WORDNET = "wordnet"
HEARST, LEARNED, MERONYM = TEXT_METHODS = ("hearst", "learned-pattern", "meronym")

METHODS = {
    MANUAL: Method("user", IS_A),
    HEAD: Method("name", IS_A),
    "redirect": Method("redirect", NAMES),
    "be-complement": Method("definition", IS_A),
    "be-complement-indirect": Method("definition", REFERS_TO),
    "parenthesis": Method("title", REFERS_TO),
    "link": Method("link", NAMES),
    "all-nouns-top": Method("definition", REFERS_TO),
    "all-nouns-middle": Method("definition", REFERS_TO),
    "all-nouns-bottom": Method("definition", REFERS_TO),
    "alias": Method("bold name", NAMES),
    "short-description": Method("short description", IS_A),
    "category": Method("category", IS_A),
    "infobox": Method("infobox", IS_A),
    "life-dates": Method("dates", IS_A),
    "shared-members": Method("members", IS_A),
    "opening": Method("opening", REFERS_TO),
    "infobox-field": Method("infobox", REFERS_TO),
    "title": Method("title", LOCATED_IN),
    "pronoun": Method("pronouns", GENDER),
    "category-name": Method("category", REFERS_TO),
    "calendar": Method("name", TIME),
    "listed-kind": Method("type's article", IS_A),
    WORDNET: Method("wordnet", IS_A),
    HEARST: Method("running text", IS_A),
    LEARNED: Method("running text", IS_A),
    MERONYM: Method("running text", PART_OF),
    "shared-fillers": Method("statements", IMPLIES),
    "gloss": Method("gloss", IMPLIES),
    "sort": Method("statements", IS_A),
    "learned-rule": Method("graph", IS_A),
}
