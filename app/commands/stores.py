"""The commands that fill a store, or copy one."""

from pathlib import Path
from typing import Annotated

import typer

from entailgraph import api
from entailgraph.arguments import ChainOptions, SourceOptions
from entailgraph.commands import Panels
from entailgraph.commands.options import (
    Format,
    FormatOption,
    LimitOption,
    Qualifier,
    ReplaceFile,
    ReplaceStore,
    Sources,
    StoreOption,
    TypeOption,
    chain_options,
    opened,
    source_options,
)
from entailgraph.commands.output import show
from entailgraph.commands.terminal import TERMINAL, say
from entailgraph.graph.table_files import FORMATS

_A_STORE = "A folder, or a neo4j:// or bolt:// address."


@source_options
def build(
    sources: Sources,
    options: SourceOptions,
    store: StoreOption = None,
    replace: ReplaceStore = False,
    profile: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="The precisions that weigh the rules: default or thesis.",
            show_default="the store's, else default",
        ),
    ] = None,
    qualifier: Qualifier = None,
) -> None:
    """Make a store from sources."""
    api.build(
        sources, store, replace=replace, profile=profile, qualifier=qualifier, progress=TERMINAL, **options
    ).close()


@source_options
def add(sources: Sources, options: SourceOptions, store: StoreOption = None, qualifier: Qualifier = None) -> None:
    """Add sources to a store, each in place of any of its name."""
    with opened(store) as kb:
        kb.add(sources, qualifier=qualifier, **options)


def sources(store: StoreOption = None, format: FormatOption = Format.table) -> None:
    """List the sources of a store."""
    with opened(store) as kb:
        show(kb.sources(), format)


def remove(
    names: Annotated[list[str], typer.Argument(metavar="NAME...", help="As `entail sources` lists them.")],
    store: StoreOption = None,
) -> None:
    """Take sources out of a store."""
    with opened(store) as kb:
        kb.remove(names)


@chain_options
def diff(
    old: Annotated[str, typer.Argument(metavar="OLD", help=_A_STORE)],
    new: Annotated[str, typer.Argument(metavar="NEW", help=_A_STORE)],
    options: ChainOptions,
    type: Annotated[
        list[str] | None, typer.Option("--type", metavar="TYPE", help="Compare the members of this type or phrase.")
    ] = None,
    limit: LimitOption = None,
    format: FormatOption = Format.table,
) -> None:
    """Show the terms and rules that came, went or changed weight between two stores."""
    show(api.diff(old, new, type=type, progress=TERMINAL, **options), format, limit)


@source_options
def extract(
    sources: Sources,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="Its extension gives the format.")],
    options: SourceOptions,
    format: Annotated[str | None, typer.Option("--as", metavar="FORMAT", help=f"{', '.join(FORMATS)}.")] = None,
    replace: ReplaceFile = False,
) -> None:
    """Write the rules that sources give to a file, without a store."""
    count = api.extract(sources, output, format=format, replace=replace, progress=TERMINAL, **options)
    say(f"Wrote {count:,} rules to {output}.")


@chain_options
def derive(
    options: ChainOptions,
    type: TypeOption = None,
    taxonomy: Annotated[
        list[str] | None, typer.Option(metavar="ROOT", help="Write the tree under this type as SUBTYPE_OF edges.")
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only count the edges.")] = False,
    store: StoreOption = None,
    format: FormatOption = Format.table,
) -> None:
    """Write chains as DERIVED and MEMBER_OF edges, for all terms or for some types or phrases."""
    with opened(store) as kb:
        show(kb.derive(type=type, taxonomy=taxonomy, dry_run=dry_run, **options), format)


@chain_options
def copy(
    target: Annotated[str, typer.Argument(metavar="TARGET", help=_A_STORE)],
    options: ChainOptions,
    store: StoreOption = None,
    replace: ReplaceStore = False,
    type: TypeOption = None,
    terms: Annotated[str | None, typer.Option(metavar="FILE", help="Only the terms that this file names.")] = None,
) -> None:
    """Copy the store to another, or add to that some types and terms with what they entail."""
    with opened(store) as kb:
        kb.copy(target, replace=replace, type=type, terms=terms, **options)


COMMANDS: Panels = {"Build": [build, add, remove, extract], "Keep": [sources, diff, derive, copy]}
