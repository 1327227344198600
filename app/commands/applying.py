"""The commands that apply rules to text."""

import json
from enum import StrEnum
from typing import Annotated

import typer

from entailgraph.arguments import ChainOptions
from entailgraph.calls.applying import CLAUSES
from entailgraph.commands import Panels
from entailgraph.commands.options import (
    ContextOption,
    DocumentColumns,
    Format,
    FormatOption,
    LimitOption,
    StoreOption,
    chain_options,
    headers_of,
    opened,
)
from entailgraph.commands.output import show
from entailgraph.commands.terminal import say
from entailgraph.graph.errors import InputError


class Syntax(StrEnum):
    list = "list"
    lucene = "lucene"
    elasticsearch = "elasticsearch"


class Operator(StrEnum):
    every = "and"
    any = "or"


Documents = Annotated[
    str,
    typer.Argument(metavar="FILE", help="A text file, a folder, or a table with `text` and `id`; - is standard input."),
]
Encoding = Annotated[
    str | None, typer.Option(metavar="NAME", help="The encoding of text files that are not Unicode, such as cp1251.")
]
EachLine = Annotated[bool, typer.Option("--lines", help="Each line of a text file is a document.")]


def resolve(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A name a line, or a table with `name` and `context`.")],
    context: ContextOption = None,
    candidates: Annotated[
        int, typer.Option(min=0, metavar="N", help="List up to N terms for each name, to review.", show_default=False)
    ] = 0,
    columns: Annotated[
        str | None, typer.Option(metavar="OURS=YOURS,...", help="The table's headers: text=Product,context=Dept.")
    ] = None,
    encoding: Encoding = None,
    store: StoreOption = None,
    format: FormatOption = Format.table,
    limit: LimitOption = None,
) -> None:
    """The term that each of your names, product titles or category paths means."""
    with opened(store) as kb:
        rows = kb.resolve(file, context=context, candidates=candidates, columns=headers_of(columns), encoding=encoding)
        show(rows, format, limit)


@chain_options
def expand(
    query: Annotated[str, typer.Argument(metavar="QUERY", help="Words as they are typed into a search box.")],
    options: ChainOptions,
    syntax: Annotated[
        Syntax, typer.Option("--as", metavar="SYNTAX", help=f"One of {', '.join(Syntax)}.")
    ] = Syntax.list,
    field: Annotated[str | None, typer.Option(metavar="NAME", help="The field that the engine searches.")] = None,
    operator: Annotated[
        Operator, typer.Option(metavar="and|or", help="Whether a document needs every term of the query.")
    ] = Operator.every,
    context: ContextOption = None,
    loose: Annotated[
        bool, typer.Option("--loose", help="Add related terms, and names that nothing vouches for.")
    ] = False,
    store: StoreOption = None,
    format: FormatOption = Format.table,
    limit: Annotated[
        int | None,
        typer.Option(
            min=0,
            metavar="N",
            help="At most N expansions of each term; 0 is all.",
            show_default=f"{CLAUSES} in a table or a query",
        ),
    ] = None,
) -> None:
    """Other names and narrower kinds of a query's terms, as a list, a Lucene query or Elasticsearch JSON."""
    if limit is None:
        limit = CLAUSES if syntax != Syntax.list or format == Format.table else 0
    if syntax == Syntax.list and field:
        raise InputError("--field belongs to a query; give --as lucene or --as elasticsearch.")
    with opened(store) as kb:
        if syntax == Syntax.list:
            show(kb.expand(query, context=context, loose=loose, limit=limit, **options), format, limit=0)
            return
        written = kb.search_query(
            query, syntax, field=field, operator=operator.value, context=context, loose=loose, limit=limit, **options
        )
    print(written if isinstance(written, str) else json.dumps(written, ensure_ascii=False))


@chain_options
def tag(
    file: Documents,
    type: Annotated[list[str], typer.Option("--type", metavar="TYPE", help="Mark its members; may be repeated.")],
    options: ChainOptions,
    ambiguous: Annotated[
        bool, typer.Option("--ambiguous", help="Also mark names that often mean something else.")
    ] = False,
    ignore_case: Annotated[bool, typer.Option("--ignore-case", help="Proper names need no capitals.")] = False,
    columns: DocumentColumns = None,
    lines: EachLine = False,
    encoding: Encoding = None,
    store: StoreOption = None,
    format: FormatOption = Format.table,
    limit: LimitOption = None,
) -> None:
    """Mark the members of natural types in text, with offsets and confidence."""
    with opened(store) as kb:
        rows = kb.tag(
            file,
            type,
            ambiguous=ambiguous,
            ignore_case=ignore_case,
            columns=headers_of(columns),
            lines=lines,
            encoding=encoding,
            **options,
        )
        show(rows, format, limit)
    if not rows:
        say("No member was found; --ambiguous, --ignore-case and a lower --min-confidence each look for more.")


@chain_options
def classify(
    file: Documents,
    categories: Annotated[
        str, typer.Option(metavar="FILE", help="A name a line; or JSON or a table, with the names of each label.")
    ],
    options: ChainOptions,
    bootstrap: Annotated[
        bool,
        typer.Option("--bootstrap", help="Train a classifier on the surest labels. It wants 200 documents or more."),
    ] = False,
    names_only: Annotated[bool, typer.Option("--names-only", help="Leave the graph out, for comparison.")] = False,
    min_score: Annotated[float, typer.Option(min=0, max=1, metavar="P", help="Abstain below this score.")] = 0,
    columns: DocumentColumns = None,
    lines: EachLine = False,
    encoding: Encoding = None,
    store: StoreOption = None,
    format: FormatOption = Format.table,
    limit: LimitOption = None,
) -> None:
    """Sort documents by the names of categories alone, and say which words decided."""
    with opened(store) as kb:
        rows = kb.classify(
            file,
            categories,
            bootstrap=bootstrap,
            names_only=names_only,
            min_score=min_score,
            columns=headers_of(columns),
            lines=lines,
            encoding=encoding,
            **options,
        )
        show(rows, format, limit)
    if len(rows) == 1 and rows[0].id in file and not lines:
        say("The file was read as one document; with --lines, each line is one.")


COMMANDS: Panels = {"Apply": [resolve, expand, tag, classify]}
