"""Lexical entailment rules from Wikipedia, as a weighted graph in Neo4j."""

from entailgraph.api import KnowledgeBase, build, diff, extract, open
from entailgraph.graph.errors import EntailError, InputError, StoreError, UnknownTermError
from entailgraph.graph.progress import Progress
from entailgraph.queries.results import Result, Row

__all__ = [
    "EntailError",
    "InputError",
    "KnowledgeBase",
    "Progress",
    "Result",
    "Row",
    "StoreError",
    "UnknownTermError",
    "build",
    "diff",
    "extract",
    "open",
]
