"""An expanded query in the languages of search engines. Whatever the user or the graph wrote stays text."""

from collections.abc import Sequence
from typing import Any

from entailgraph.graph.errors import InputError
from entailgraph.queries.apply.expansion import Clause
from entailgraph.queries.apply.query_terms import is_grammar

OPERATORS = ("and", "or")
_MOST_CLAUSES = 1024  # Lucene's default


def lucene(clauses: Sequence[Clause], field: str | None, operator: str) -> str:
    """The syntax of Lucene's classic parser, which Solr and Elasticsearch's `query_string` take too."""
    _check(operator)
    prefix = "".join(mark if mark.isalnum() or mark in "_." else f"\\{mark}" for mark in field) + ":" if field else ""
    groups = (
        " OR ".join([_quoted(text), *(f"{_quoted(other.surface)}^{other.score:g}" for other in alternatives)])
        for text, alternatives in clauses
    )
    return f" {operator.upper()} ".join(f"{prefix}({group})" for group in groups)


def elasticsearch(clauses: Sequence[Clause], field: str | None, operator: str) -> dict[str, Any]:
    """The body of a search. A document scores by its best alternative, so that a long list of them does not win."""
    _check(operator)

    def phrase(text: str, boost: float) -> dict[str, Any]:
        given = {"query": text, "boost": boost}
        if operator == "and" and is_grammar(text):  # an analyzer may drop it, and then it would match nothing
            given["zero_terms_query"] = "all"
        return {"match_phrase": {field: given}} if field else {"multi_match": {**given, "type": "phrase"}}

    groups = [
        {"dis_max": {"queries": [phrase(text, 1.0), *(phrase(other.surface, other.score) for other in alternatives)]}}
        for text, alternatives in clauses
    ]
    return {"query": {"bool": {"must" if operator == "and" else "should": groups}}}


def warnings(clauses: Sequence[Clause]) -> list[str]:
    count = sum(1 + len(clause.alternatives) for clause in clauses)
    note = f"The query has {count:,} clauses, and an engine may refuse more than {_MOST_CLAUSES:,}; lower --limit."
    return [note] * (count > _MOST_CLAUSES)


def _check(operator: str) -> None:
    if operator not in OPERATORS:
        raise InputError(f'The operator is "and" or "or", not "{operator}".')


def _quoted(text: str) -> str:
    return '"' + " ".join(text.split()).replace("\\", "\\\\").replace('"', '\\"') + '"'
