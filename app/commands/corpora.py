"""The commands that show what was counted in corpora, and how easy a text is."""

from typing import Annotated

import typer

from entailgraph.api import KnowledgeBase
from entailgraph.commands import Panels
from entailgraph.commands.applying import Documents, EachLine
from entailgraph.commands.options import (
    DocumentColumns,
    Format,
    FormatOption,
    LimitOption,
    MinConfidence,
    StoreOption,
    headers_of,
    opened,
)
from entailgraph.commands.output import explain_empty, show
from entailgraph.commands.terminal import TERMINAL, say
from entailgraph.graph.search.chains import DEFAULT_CUT_OFF
from entailgraph.graph.stores import DEFAULT_STORE, open_store
from entailgraph.queries.results import Result

Word = Annotated[str, typer.Argument(metavar="TERM", help="A word, phrase or name of the corpus.")]
HowMany = Annotated[int, typer.Option("--limit", min=0, metavar="N", help="How many; 0 is all.")]
_MEASURES = "lin, cosine, jaccard, information-radius, skew, weeds or inclusion"
_READABILITY_IN_BRIEF = ("id", "ease", "flesch", "hardest", "plainer")


def opened_if_any(store: str | None) -> KnowledgeBase:
    """For a command that works without a graph: the default store may be missing."""
    return opened(store) if store else KnowledgeBase(open_store(DEFAULT_STORE, progress=TERMINAL), TERMINAL)


def similar(
    term: Word,
    measure: Annotated[str, typer.Option(metavar="NAME", help=f"Rank by {_MEASURES}.")] = "lin",
    neighbours: HowMany = 20,
    store: StoreOption = None,
    format: FormatOption = Format.table,
) -> None:
    """The words that a corpus uses as it does TERM. They may be synonyms, siblings or opposites."""
    with opened(store) as kb:
        show(rows := kb.similar(term, measure=measure, limit=neighbours), format, limit=0)
    if not rows:
        say(f'No other word shares a context with "{term}".')


def antonyms(
    term: Word,
    min_confidence: MinConfidence = DEFAULT_CUT_OFF,
    store: StoreOption = None,
    format: FormatOption = Format.table,
) -> None:
    """The opposites of TERM, by a corpus or WordNet. No chain follows them."""
    with opened(store) as kb:
        show(rows := kb.antonyms(term, min_confidence=min_confidence), format, limit=0)
        if not rows:
            below = kb.antonyms(term, min_confidence=0).column("confidence")
            explain_empty(f'"{term}" has no antonym', min_confidence, lambda: max(below, default=None))


def patterns(
    kind: Annotated[str | None, typer.Option(metavar="path|rule", help="Only this kind of pattern.")] = None,
    store: StoreOption = None,
    format: FormatOption = Format.table,
    limit: LimitOption = None,
) -> None:
    """What was learned with the corpora: the paths by which text states a relation, and Horn rules of the graph."""
    with opened(store) as kb:
        show(rows := kb.patterns(kind=kind), format, limit)
    if not rows:
        say("No pattern has been learned; add a corpus, without --patterns-only and perhaps with --seeds.")


def facts(
    term: Annotated[str, typer.Argument(metavar="TERM", help='A noun or a name; or a verb, as in "to buy".')],
    min_confidence: MinConfidence = DEFAULT_CUT_OFF,
    store: StoreOption = None,
    format: FormatOption = Format.table,
    limit: LimitOption = None,
) -> None:
    """What a corpus says is generally true of TERM and of its types. A verb gives its frames."""
    with opened(store) as kb:
        show(rows := kb.facts(term, min_confidence=min_confidence), format, limit)
        if not rows:
            below = kb.facts(term, min_confidence=0).column("confidence")
            explain_empty(f'There is no fact about "{term}"', min_confidence, lambda: max(below, default=None))


def related(
    term: Word,
    context: Annotated[
        str | None,
        typer.Option(metavar="TEXT", help="Rank TERM and its near-synonyms, or its options a,b, for these words."),
    ] = None,
    neighbours: HowMany = 20,
    store: StoreOption = None,
    format: FormatOption = Format.table,
) -> None:
    """The words that share sentences with TERM in a corpus, by log-likelihood."""
    with opened(store) as kb:
        show(rows := kb.related(term, context=context, limit=neighbours), format, limit=0)
    if not rows:
        say(f'No word stands with "{term}" more often than chance has it.')


def readability(
    documents: Documents,
    ratings: Annotated[
        str | None, typer.Option(metavar="FILE", help="Learn the weights from this table of `text` and `ease`.")
    ] = None,
    error: Annotated[
        str, typer.Option(metavar="squared|absolute", help="What learning minimises; absolute forgives odd ratings.")
    ] = "squared",
    indicators: Annotated[bool, typer.Option("--indicators", help="Show the indicators in a table too.")] = False,
    lines: EachLine = False,
    columns: DocumentColumns = None,
    store: StoreOption = None,
    format: FormatOption = Format.table,
    limit: LimitOption = None,
) -> None:
    """How easy each document is to read, from 0 to 1, with its hardest words and plainer ones from the graph."""
    with opened_if_any(store) as kb:
        rows = kb.readability(documents, ratings=ratings, error=error, columns=headers_of(columns), lines=lines)
        if format == Format.table and not indicators:
            rows = Result.of(_READABILITY_IN_BRIEF, [row._asdict() for row in rows], rows.notes)
        show(rows, format, limit)


COMMANDS: Panels = {"Corpus": [facts, related, similar, antonyms, patterns, readability]}
