"""The commands that give a graph in another form: its rules as a file, and its kinds as a tree."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from entailgraph.arguments import ChainOptions
from entailgraph.commands import Panels
from entailgraph.commands.applying import EachLine
from entailgraph.commands.corpora import opened_if_any
from entailgraph.commands.options import (
    DocumentColumns,
    Format,
    MinConfidence,
    ReplaceFile,
    StoreOption,
    TypeOption,
    chain_options,
    headers_of,
    opened,
)
from entailgraph.commands.output import show
from entailgraph.commands.terminal import printable, say
from entailgraph.graph.errors import InputError
from entailgraph.graph.search.chains import DEFAULT_CUT_OFF
from entailgraph.queries.export.formats import DEFAULT_BASE_URI, SKOS, UNITS, check_base_uri, format_of

_TREE = "tree"
TreeFormat = StrEnum("TreeFormat", [_TREE, SKOS, *Format])  # type: ignore[misc]
BaseUri = Annotated[str | None, typer.Option(metavar="URI", help="What the URIs of SKOS concepts start with.")]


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
    base_uri: BaseUri = None,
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


def taxonomy(
    root: Annotated[str | None, typer.Argument(metavar="ROOT", help="The widest type of the tree.")] = None,
    terms: Annotated[
        str | None, typer.Option(metavar="FILE", help="Arrange just the names in this file, as they are spelt.")
    ] = None,
    depth: Annotated[int | None, typer.Option(min=1, metavar="N", help="Only N levels under the root.")] = None,
    min_confidence: MinConfidence = DEFAULT_CUT_OFF,
    format: Annotated[
        TreeFormat, typer.Option("--format", metavar="FORMAT", help=f"One of {', '.join(TreeFormat)}.")
    ] = _TREE,  # type: ignore[assignment]
    base_uri: BaseUri = None,
    documents: Annotated[
        str | None, typer.Option(metavar="FILE", help="Cluster these documents into a labelled tree of topics.")
    ] = None,
    topics: Annotated[
        int | None, typer.Option(min=2, metavar="N", help="How many topics; by default up to 20.")
    ] = None,
    columns: DocumentColumns = None,
    lines: EachLine = False,
    store: StoreOption = None,
) -> None:
    """Show the kinds under a type as a tree, or arrange your own vocabulary under it."""
    from entailgraph.queries.export.taxonomy.forms import as_skos, indented

    if base_uri is not None:
        if format != SKOS:
            raise InputError(f"--base-uri is for --format {SKOS}.")
        check_base_uri(base_uri)
    with (opened if documents is None else opened_if_any)(store) as kb:
        clustering: dict[str, Any] = {
            "documents": documents,
            "topics": topics,
            "columns": headers_of(columns),
            "lines": lines,
        }
        rows = kb.taxonomy(root, terms, depth=depth, min_confidence=min_confidence, **clustering)
    if format in (_TREE, SKOS):
        if documents is not None:  # its topics come first
            rows = rows[: rows.column("kind").count("topic")]
        for note in rows.notes:
            say(note)
        for line in as_skos(rows, base_uri or DEFAULT_BASE_URI) if format == SKOS else map(printable, indented(rows)):
            print(line)
    else:
        show(rows, Format(format), limit=0)
    if not rows:
        say(f"No kinds stand under it at confidence {min_confidence:g} or more.")


COMMANDS: Panels = {"Ask": [taxonomy], "Keep": [export]}
