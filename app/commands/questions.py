"""The commands that ask a store something."""

import math
from collections.abc import Callable
from enum import StrEnum
from typing import Annotated

import typer

from entailgraph.api import KnowledgeBase
from entailgraph.arguments import ChainOptions
from entailgraph.commands import Panels
from entailgraph.commands.options import (
    ContextOption,
    Format,
    FormatOption,
    LimitOption,
    StoreOption,
    chain_options,
    opened,
)
from entailgraph.commands.output import explain_empty, show
from entailgraph.commands.terminal import say
from entailgraph.queries.ask.members import BY_CONFIDENCE, BY_PROMINENCE, MIN_MEMBERS, MIN_NAMED_SHARE
from entailgraph.queries.results import Result

Term = Annotated[str, typer.Argument(metavar="TERM", help="A name. Case, underscores and plurals are forgiven.")]


class Order(StrEnum):
    confidence = BY_CONFIDENCE
    prominence = BY_PROMINENCE


def _listing_chains(question: Callable[..., Result], summary: str, nothing: str) -> Callable[..., None]:
    @chain_options
    def command(
        term: Term,
        options: ChainOptions,
        context: ContextOption = None,
        store: StoreOption = None,
        format: FormatOption = Format.table,
        limit: LimitOption = None,
    ) -> None:
        with opened(store) as kb:
            show(rows := question(kb, term, context=context, **options), format, limit)
            if not rows:
                # Unless a relation is wanted, no chain is surer than its own first step.
                wider = {**_down_to(0, options), "max_hops": options["max_hops"] if options["relation"] else 1}
                explain_empty(
                    nothing.format(term),
                    options["min_confidence"],
                    lambda: _best(question(kb, term, context=context, **wider)),
                )

    command.__name__, command.__doc__ = question.__name__, summary
    return command


entails = _listing_chains(KnowledgeBase.entails, "What TERM entails.", '"{}" entails nothing')
entailed_by = _listing_chains(KnowledgeBase.entailed_by, "What entails TERM.", 'Nothing entails "{}"')


@chain_options
def why(
    lhs: Annotated[str, typer.Argument(metavar="LHS", help="The term that entails.")],
    rhs: Annotated[str, typer.Argument(metavar="RHS", help="The term that is entailed, or a phrase.")],
    options: ChainOptions,
    context: ContextOption = None,
    store: StoreOption = None,
    format: FormatOption = Format.table,
) -> None:
    """The best chain from LHS to RHS, with the sentence behind each step."""
    with opened(store) as kb:
        show(steps := kb.why(lhs, rhs, context=context, **options), format, limit=0)
        if steps:
            return
        floor = options["min_confidence"] / 5  # down to 0, a search may walk the whole graph

        def best_below() -> float | None:
            weights = kb.why(lhs, rhs, context=context, **_down_to(floor, options)).column("weight")
            return math.prod(weights) if weights else None

        explain_empty(f'No chain leads from "{lhs}" to "{rhs}"', options["min_confidence"], best_below, floor)
    raise typer.Exit(1)


@chain_options
def score(
    pairs: Annotated[str, typer.Argument(metavar="PAIRS", help="A table with the columns lhs and rhs.")],
    options: ChainOptions,
    smooth: Annotated[
        bool, typer.Option("--smooth", help="Also estimate is-a for unseen pairs, by a low-rank model.")
    ] = False,
    context: ContextOption = None,
    store: StoreOption = None,
    format: FormatOption = Format.table,
    limit: LimitOption = None,
) -> None:
    """A confidence for each pair of a file, in order, with a status that says why it is 0."""
    with opened(store) as kb:
        show(kb.score(pairs, context=context, smooth=smooth, **options), format, limit)


@chain_options
def members(
    type: Annotated[str, typer.Argument(metavar="TYPE", help="Any phrase, such as '1990s horror films'.")],
    options: ChainOptions,
    subtypes: Annotated[bool, typer.Option("--subtypes", help="List the subtypes, which are left out.")] = False,
    sort: Annotated[Order | None, typer.Option(help="The surest first, or the best known.")] = None,
    context: ContextOption = None,
    store: StoreOption = None,
    format: FormatOption = Format.table,
    limit: LimitOption = None,
) -> None:
    """The members of a type, in your own words."""
    with opened(store) as kb:
        show(rows := kb.members(type, subtypes=subtypes, sort=sort, context=context, **options), format, limit)
        if not rows:
            explain_empty(
                f'"{type}" has no {"subtypes" if subtypes else "members"}',
                options["min_confidence"],
                lambda: _best(
                    kb.members(type, subtypes=subtypes, sort=BY_CONFIDENCE, context=context, **_down_to(0, options))
                ),
            )


@chain_options
def types(
    options: ChainOptions,
    min_members: Annotated[int, typer.Option(min=1, metavar="N", help="The shortest list.")] = MIN_MEMBERS,
    min_named_share: Annotated[
        float, typer.Option(min=0, max=1, metavar="P", help="The lowest share of proper names among the members.")
    ] = MIN_NAMED_SHARE,
    store: StoreOption = None,
    format: FormatOption = Format.table,
    limit: LimitOption = None,
) -> None:
    """The natural types: terms with many members, most of them proper names."""
    with opened(store) as kb:
        show(rows := kb.types(min_members=min_members, min_named_share=min_named_share, **options), format, limit)
    if not rows:
        say(f"No type has {min_members} members, mostly named; try a lower --min-members or --min-named-share.")


def stats(store: StoreOption = None, format: FormatOption = Format.table, limit: LimitOption = None) -> None:
    """Counts by method and relation, and what was skipped and why."""
    with opened(store) as kb:
        show(kb.stats(), format, limit or 0)


def _down_to(cut_off: float, options: ChainOptions) -> ChainOptions:
    return {**options, "min_confidence": cut_off}


def _best(rows: Result) -> float | None:
    return rows[0].confidence if rows else None


COMMANDS: Panels = {"Ask": [entails, entailed_by, why, score, members, types], "Keep": [stats]}
