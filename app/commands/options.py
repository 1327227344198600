"""The options that commands share."""

import functools
import inspect
import os
from collections.abc import Callable
from enum import StrEnum
from typing import Annotated, Any, cast

import typer

from entailgraph import api
from entailgraph.arguments import ChainOptions, SourceOptions
from entailgraph.commands.terminal import TERMINAL
from entailgraph.graph.errors import InputError
from entailgraph.graph.search.chains import DEFAULT_CUT_OFF
from entailgraph.graph.stores import DEFAULT_STORE
from entailgraph.graph.stores.labels import DEFAULT_LABEL, LABEL_VARIABLE


class Format(StrEnum):
    table = "table"
    json = "json"
    jsonl = "jsonl"
    csv = "csv"
    tsv = "tsv"


StoreOption = Annotated[
    str | None,
    typer.Option(
        "--store",
        envvar="ENTAIL_STORE",
        metavar="STORE",
        help="A folder, or a neo4j:// or bolt:// address.",
        show_default=f"./{DEFAULT_STORE}",
    ),
]
_LabelOption = Annotated[
    str | None,
    typer.Option(
        "--label",
        envvar=LABEL_VARIABLE,
        metavar="NAME",
        help="In Neo4j, the label of the graph's terms.",
        show_default=DEFAULT_LABEL,
    ),
]
FormatOption = Annotated[Format, typer.Option("--format", metavar="FORMAT", help=f"One of {', '.join(Format)}.")]
LimitOption = Annotated[
    int | None,
    typer.Option("--limit", min=0, metavar="N", help="At most N rows; 0 is all. Only a table is cut unasked."),
]
MinConfidence = Annotated[
    float, typer.Option("--min-confidence", min=0, max=1, metavar="P", help="Leave out what is less sure than this.")
]
RelationOption = Annotated[
    list[str] | None, typer.Option("--relation", metavar="NAME", help="Only this relation; may be repeated.")
]
MethodOption = Annotated[
    list[str] | None, typer.Option("--method", metavar="NAME", help="Only rules of this method; may be repeated.")
]
TypeOption = Annotated[
    list[str] | None, typer.Option("--type", metavar="TYPE", help="Only this type; may be repeated.")
]
ContextOption = Annotated[
    str | None,
    typer.Option("--context", metavar="TEXT", help="Words that pick the sense, and hold back what is out of place."),
]
DocumentColumns = Annotated[
    str | None, typer.Option("--columns", metavar="OURS=YOURS,...", help="The documents' headers: text=Body,id=Key.")
]
ReplaceStore = Annotated[bool, typer.Option("--replace", help="Replace the graph that the store holds.")]
ReplaceFile = Annotated[
    bool, typer.Option("--replace", help="Overwrite a file that entail did not write, or an edited one.")
]
Sources = Annotated[
    list[str],
    typer.Argument(
        metavar="SOURCE...", help="Wikis (simplewiki, or a dump), glossaries, rule tables, corpora or WordNet."
    ),
]
Qualifier = Annotated[
    str | None,
    typer.Option("--qualifier", metavar="WORD", help="Make these sources' terms senses of their own: Galaxy (WORD)."),
]


def opened(store: str | None) -> api.KnowledgeBase:
    return api.open(store, progress=TERMINAL)


def headers_of(columns: str | None) -> dict[str, str] | None:
    headers = {}
    for pair in columns.split(",") if columns else ():
        ours, _, yours = map(str.strip, pair.partition("="))
        if not ours or not yours:
            raise InputError(f'--columns takes pairs such as title=Name,text=Description, not "{pair}".')
        headers[ours] = yours
    return headers or None


def _option_group(make: Callable[..., Any]) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """A decorator that gives a command the options of `make`, and hands it their outcome as `options`."""
    shared = inspect.signature(make).parameters

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        own = inspect.signature(command).parameters

        @functools.wraps(command)
        def run(**given: Any) -> None:
            options = make(**{name: given.pop(name) for name in shared if name not in own})
            command(options=options, **given)

        kept = [parameter for name, parameter in own.items() if name != "options"]
        return _taking(run, kept + [parameter for name, parameter in shared.items() if name not in own])

    return decorate


def with_label(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command that opens stores the option --label, which holds for all of them."""
    signature = inspect.signature(command)
    if not {"store", "old"} & signature.parameters.keys():
        return command

    @functools.wraps(command)
    def run(label: str | None, **given: Any) -> None:
        usual = os.environ.get(LABEL_VARIABLE, "")
        os.environ[LABEL_VARIABLE] = label or usual
        try:
            command(**given)
        finally:
            os.environ[LABEL_VARIABLE] = usual

    option = inspect.Parameter("label", inspect.Parameter.KEYWORD_ONLY, default=None, annotation=_LabelOption)
    return _taking(run, [*signature.parameters.values(), option])


def _taking(command: Callable[..., None], parameters: list[inspect.Parameter]) -> Callable[..., None]:
    cast(Any, command).__signature__ = inspect.Signature(parameters)
    command.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return command


@_option_group
def chain_options(
    min_confidence: MinConfidence = DEFAULT_CUT_OFF,
    max_hops: Annotated[int | None, typer.Option(min=1, metavar="N", help="Only chains of at most N rules.")] = None,
    relation: RelationOption = None,
    method: MethodOption = None,
    any_chain: Annotated[bool, typer.Option("--any-chain", help="Allow every chain, whatever its relations.")] = False,
) -> ChainOptions:
    return ChainOptions(
        min_confidence=min_confidence, max_hops=max_hops, relation=relation, method=method, any_chain=any_chain
    )


@_option_group
def source_options(
    workers: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="How many processes read.", show_default="one per core")
    ] = None,
    columns: Annotated[
        str | None, typer.Option(metavar="OURS=YOURS,...", help="Your tables' headers: title=Name,text=Description.")
    ] = None,
    mirror: Annotated[
        str | None,
        typer.Option(envvar="ENTAIL_MIRROR", metavar="URL", help="Download from this mirror of dumps.wikimedia.org."),
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Read the sources on this Dask cluster.")
    ] = None,
    scratch: Annotated[
        str | None,
        typer.Option(metavar="URL", help="A folder or fsspec address that the cluster and this machine can all write."),
    ] = None,
    patterns_only: Annotated[
        bool, typer.Option("--patterns-only", help="Parse only the sentences of a corpus that a pattern can match.")
    ] = False,
    seeds: Annotated[
        str | None, typer.Option(metavar="FILE", help="Also learn a corpus's patterns from these lhs and rhs pairs.")
    ] = None,
    encoding: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="The encoding of text files that are not Unicode, such as cp1251."),
    ] = None,
    namespace: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="A namespace of the wiki that also holds articles.")
    ] = None,
) -> SourceOptions:
    return SourceOptions(
        workers=workers,
        columns=headers_of(columns),
        mirror=mirror,
        scheduler=scheduler,
        scratch=scratch,
        patterns_only=patterns_only,
        seeds=seeds,
        encoding=encoding,
        namespaces=namespace,
    )
