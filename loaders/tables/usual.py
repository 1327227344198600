"""The headers that people give the columns of a source, by our name for each. The first that a table has is taken."""

USUAL_HEADERS: dict[str, tuple[str, ...]] = {
    "title": (
        *("term", "terms", "glossary term", "business term", "term name", "preferred term", "pref label", "headword"),
        *("word", "concept", "entry", "keyword", "name", "label", "acronym", "abbreviation"),
    ),
    "text": ("definition", "definitions", "meaning", "description", "explanation", "gloss", "stands for"),
    "aliases": ("synonyms", "synonym", "alias", "also known as", "aka", "other names", "alt labels", "alt label"),
    "parents": ("parent", "parent term", "broader", "broader term"),
    "lhs": ("child", "child term", "narrower", "narrower term", "hyponym", "subclass", "subtype", "term", "name"),
    "rhs": ("parent", "parent term", "broader", "broader term", "hypernym", "superclass", "supertype"),
}
