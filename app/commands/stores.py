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
from entailgraph.graph.profiles import DEFAULT_PROFILE
from entailgraph.graph.table_files import FORMATS


@source_options
def build(
    sources: Sources,
    options: SourceOptions,
    store: StoreOption = None,
    replace: ReplaceStore = False,
    profile: Annotated[
        str, typer.Option(metavar="NAME", help="The precisions that weigh the rules: default or thesis.")
    ] = DEFAULT_PROFILE,
    qualifier: Qualifier = None,
) -> None:
    """Make a store from sources."""
    api.build(
        sources, store, replace=replace, profile=profile, qualifier=qualifier, progress=TERMINAL, **options
    ).close()


@source_options
def add(sources: Sources, options: SourceOptions, store: StoreOption = None, qualifier: Qualifier = None) -> None:
    """Add sources to a store. The rules that it has stay linked as they were."""
    with opened(store) as kb:
        kb.add(sources, qualifier=qualifier, **options)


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
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only count the edges.")] = False,
    store: StoreOption = None,
    format: FormatOption = Format.table,
) -> None:
    """Write chains as DERIVED and MEMBER_OF edges, in place of those of the last run."""
    with opened(store) as kb:
        show(kb.derive(type=type, dry_run=dry_run, **options), format)


@chain_options
def copy(
    target: Annotated[str, typer.Argument(metavar="TARGET", help="A folder, or a neo4j:// or bolt:// address.")],
    options: ChainOptions,
    store: StoreOption = None,
    replace: ReplaceStore = False,
    type: TypeOption = None,
    terms: Annotated[str | None, typer.Option(metavar="FILE", help="Only the terms that this file names.")] = None,
) -> None:
    """Copy the store to another: all of it, or some types and terms with what they entail."""
    with opened(store) as kb:
        kb.copy(target, replace=replace, type=type, terms=terms, **options)


COMMANDS: Panels = {"Build": [build, add, extract], "Keep": [derive, copy]}
