"""The label of a graph's terms in Neo4j, by which several graphs share one database."""

import os
import re

from entailgraph.graph.errors import InputError

DEFAULT_LABEL = "Term"
LABEL_VARIABLE = "ENTAIL_LABEL"
_RESERVED = ("EntailStore", "EntailFile", "EntailLock", "term")  # the last would share its indexes' names with Term


def label_of(given: str | None) -> str:
    label = given or os.environ.get(LABEL_VARIABLE) or DEFAULT_LABEL
    if not re.fullmatch(r"[^\W\d]\w{0,99}", label) or label in _RESERVED:
        raise InputError(f'"{label}" cannot be a label; choose a word of letters, digits and _, such as WikiTerm.')
    return label


def labelled(query: str, label: str) -> str:
    """One of our own queries, which all say `:Term`, for the graph with this label."""
    return query if label == DEFAULT_LABEL else re.sub(r":Term\b", f":`{label}`", query)


def index_name(label: str, use: str) -> str:
    return f"entail_{'term' if label == DEFAULT_LABEL else label}_{use}"
