"""The formats that a store can be exported in."""

import re
from pathlib import Path
from typing import Final

from entailgraph.graph import table_files
from entailgraph.graph.errors import InputError

GRAPHML: Final = "graphml"
SKOS: Final = "skos"
SPACY: Final = "spacy"
SOLR: Final = "solr"
ELASTICSEARCH: Final = "elasticsearch"
GAZETTEER: Final = "gazetteer"
NEO4J_IMPORT: Final = "neo4j-import"
SYNONYMS = (SOLR, ELASTICSEARCH)
DEFAULT_BASE_URI = "urn:entailgraph:"

# What an export of each format counts.
UNITS = dict.fromkeys((*table_files.FORMATS, GRAPHML), "rules") | {
    SKOS: "concepts",
    SOLR: "lines of synonyms",
    ELASTICSEARCH: "lines of synonyms",
    GAZETTEER: "names",
    SPACY: "patterns",
    NEO4J_IMPORT: "files",
}
_OTHER_NAMES = {"ttl": SKOS, "turtle": SKOS}
_URI = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:([^\x00-\x20<>\"{}|^`\\]*[/#:])?")


def format_of(path: Path, given: str | None) -> str:
    format = (given or table_files.extension_of(path)).lower()
    if (format := _OTHER_NAMES.get(format, format)) not in UNITS:
        asked = f'There is no format "{given}"' if given else f"The name {path} does not tell its format"
        raise InputError(f"{asked}; give --as one of {', '.join(UNITS)}.")
    return format


def check_base_uri(base: str) -> None:
    if not _URI.fullmatch(base):
        raise InputError(f'A base URI ends in "/", "#" or ":", as https://example.org/terms/ does; "{base}" is none.')
