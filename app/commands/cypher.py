"""The command that runs Cypher."""

import json
import re
import sys
from typing import Annotated, Any

import typer

from entailgraph.api import KnowledgeBase
from entailgraph.commands import Panels
from entailgraph.commands.options import Format, FormatOption, LimitOption, StoreOption
from entailgraph.commands.output import show
from entailgraph.commands.terminal import TERMINAL, say
from entailgraph.graph.errors import InputError
from entailgraph.graph.stores import open_store
from entailgraph.graph.stores.labels import label_of
from entailgraph.queries.cypher import library
from entailgraph.queries.results import Result

_NO_TEXT = re.compile(r"-?(0|[1-9]\d*)(\.\d+)?|true|false|\[.*\]", re.DOTALL)


def cypher(
    query: Annotated[
        str | None, typer.Argument(metavar="QUERY", help="Cypher, the name of a query of the library, or - for input.")
    ] = None,
    param: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=VALUE", help="A parameter: a number, true, false, a JSON list, or else text."),
    ] = None,
    text: Annotated[
        list[str] | None, typer.Option(metavar="NAME=VALUE", help="A parameter that is text, even if it is 1984.")
    ] = None,
    list_queries: Annotated[bool, typer.Option("--list", help="List the queries of the library.")] = False,
    show_text: Annotated[
        bool, typer.Option("--show", help="Print a query of the library for Neo4j Browser, and do not run it.")
    ] = False,
    write: Annotated[bool, typer.Option("--write", help="Allow the query to change a Neo4j store.")] = False,
    timeout: Annotated[
        float, typer.Option(min=0, metavar="SECONDS", help="Stop the query after this long; 0 is never.")
    ] = library.DEFAULT_TIMEOUT,
    store: StoreOption = None,
    limit: LimitOption = None,
    format: FormatOption = Format.table,
) -> None:
    """Run Cypher, or a query of the library by name."""
    if list_queries:
        show(_listing(), format, limit)
        return
    if query is None:
        raise InputError("Give some Cypher, or the name of a query; --list shows them.")
    # The library knows the types of its own parameters.
    parameters = {
        name: value if query in library.queries() else _typed(value) for name, value in _pairs(param).items()
    } | _pairs(text)
    if show_text:
        print(library.named(query).for_browser(parameters, label_of(None)), end="")
        return
    # Not `api.open`: a Neo4j database answers Cypher before it holds a graph.
    with KnowledgeBase(open_store(store, progress=TERMINAL), TERMINAL) as kb:
        result = kb.cypher(sys.stdin.read() if query == "-" else query, parameters, write=write, timeout=timeout)
    show(result, format, limit)
    if not result:
        say("The query gave no rows.")


def _listing() -> Result:
    rows = [
        (name, [key if value is None else f"{key}={value}" for key, value in query.defaults.items()], query.summary)
        for name, query in library.queries().items()
    ]
    return Result.of(("name", "parameters", "gives"), rows)


def _pairs(given: list[str] | None) -> dict[str, str]:
    pairs = {}
    for pair in given or ():
        name, has_value, value = pair.partition("=")
        if not name or not has_value:
            raise InputError(f'A parameter is given as NAME=VALUE, not "{pair}".')
        pairs[name.removeprefix("$")] = value
    return pairs


def _typed(value: str) -> Any:
    try:
        return json.loads(value) if _NO_TEXT.fullmatch(value) else value
    except ValueError:
        return value


COMMANDS: Panels = {"Ask": [cypher]}
