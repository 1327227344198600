"""The command that writes a store's rules to a file."""

from pathlib import Path
from typing import Annotated, Any

import typer

from entailgraph.arguments import ChainOptions
from entailgraph.commands import Panels
from entailgraph.commands.options import ReplaceFile, StoreOption, TypeOption, chain_options, opened
from entailgraph.commands.terminal import say
from entailgraph.graph.search.chains import DEFAULT_CUT_OFF
from entailgraph.queries.export.formats import UNITS, format_of


@chain_options
def export(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Its extension gives the format, unless --as does.")],
    options: ChainOptions,
    format: Annotated[str | None, typer.Option("--as", metavar="FORMAT", help=f"{', '.join(UNITS)}.")] = None,
    type: TypeOption = None,
    terms: Annotated[str | None, typer.Option(metavar="FILE", help="Only the terms that this file names.")] = None,
    min_confidence: Annotated[
        float | None,
        typer.Option(
            min=0,
            max=1,
            metavar="P",
            help="Leave out what is less sure than this.",
            show_default=f"{DEFAULT_CUT_OFF}, but all rules in a table",
        ),
    ] = None,
    ambiguous: Annotated[
        bool, typer.Option("--ambiguous", help="Keep the names that often mean something else.")
    ] = False,
    query_time: Annotated[
        bool, typer.Option("--query-time", help="Write synonyms that widen queries, not documents.")
    ] = False,
    limit: Annotated[
        int, typer.Option(min=0, metavar="N", help="At most N narrower or broader names on a line; 0 is all.")
    ] = 0,
    base_uri: Annotated[
        str | None, typer.Option(metavar="URI", help="What the URIs of SKOS concepts start with.")
    ] = None,
    store: StoreOption = None,
    replace: ReplaceFile = False,
) -> None:
    """Write the rules as a table that `build` reads back, or as a graph, synonyms, a gazetteer or patterns."""
    chains: dict[str, Any] = {name: value for name, value in options.items() if name != "min_confidence"}
    if min_confidence is not None:
        chains["min_confidence"] = min_confidence
    with opened(store) as kb:
        outcome = kb.export(
            file,
            format=format,
            replace=replace,
            type=type,
            terms=terms,
            ambiguous=ambiguous,
            query_time=query_time,
            limit=limit,
            base_uri=base_uri,
            **chains,
        )
    if isinstance(outcome, int):
        say(f"Wrote {outcome:,} {UNITS[format_of(file, format)]} to {file}.")
    else:
        say(f"Wrote the files to {file}. Load them into a stopped server with:")
        print(outcome)


COMMANDS: Panels = {"Keep": [export]}
