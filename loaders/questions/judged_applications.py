"""The queries that rule applications are drawn for, and the judgments of these."""

import os
from collections.abc import Sequence
from typing import Any

from entailgraph.arguments import Location
from entailgraph.graph.errors import InputError
from entailgraph.graph.judgments import Application
from entailgraph.loaders import files
from entailgraph.loaders.questions.inputs import choice_in, number_in
from entailgraph.loaders.questions.names import read_names
from entailgraph.loaders.rules import RIGHT, WRONG
from entailgraph.loaders.tables import Table, open_table


def read_queries(path: Location) -> list[str]:
    table = _open(path)
    if table.has("query"):
        queries = [query for batch in table.read(["query"]) for query in batch["query"].to_pylist()]
    else:
        queries = read_names(path)
    if not any(queries):
        raise InputError(f"{path} holds no query; write one a line, such as: water pollution.")
    return [query for query in queries if query]


def read_applications(paths: Sequence[Location]) -> list[Application] | None:
    """None where the files are samples of rules or chains."""
    tables = [table for table in map(_open, paths) if table.has("query", "says_query")]
    if not tables:
        return None
    if len(tables) < len(paths):
        raise InputError(f"{tables[0].path} holds rule applications, which are measured apart from rules and chains.")
    return [application for table in tables for application in _judged(table)]


def _judged(table: Table) -> list[Application]:
    batches = table.read(("query", "says_query", "says_rewritten", "rule", "population"))
    rows = [row for batch in batches for row in batch.to_pylist()]
    judged = [_application(table, row) for row in rows if row["says_query"] or row["says_rewritten"]]
    if not judged:
        raise InputError(f"No row of {table.path} is judged; put yes or no in `says_rewritten` and `says_query`.")
    # A side that nobody judged would count as if it had found nothing.
    done = {(application.query, application.by_rule) for application in judged}
    for row in rows:
        if (row["query"], bool(row["rule"])) not in done and (row["query"], not row["rule"]) in done:
            raise table.fault(
                row["line"], f'judge a row of "{row["query"]}" {"with" if row["rule"] else "without"} a rule too'
            )
    return judged


def _application(table: Table, row: dict[str, Any]) -> Application:
    rewritten, query = (choice_in(table, row, column, RIGHT + WRONG) for column in ("says_rewritten", "says_query"))
    population = number_in(table, row, "population")
    if not row["query"] or not population:
        raise table.fault(row["line"], "a row needs the query and the population that `entail sample` gave it")
    if row["rule"] and rewritten in RIGHT and not query:
        raise table.fault(row["line"], "says_rewritten is yes, so says_query needs a yes or a no")
    is_found = not row["rule"] or rewritten not in WRONG
    return Application(row["query"], bool(row["rule"]), is_found, (query or rewritten) in RIGHT, population)


def _open(path: Location) -> Table:
    return open_table(files.locate(os.fspath(path)))
