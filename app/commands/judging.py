"""The commands that measure how often rules are right."""

from pathlib import Path
from typing import Annotated

import typer

from entailgraph.arguments import ChainOptions
from entailgraph.commands import Panels
from entailgraph.commands.options import (
    DocumentColumns,
    Format,
    FormatOption,
    ReplaceFile,
    StoreOption,
    chain_options,
    headers_of,
    opened,
)
from entailgraph.commands.output import show
from entailgraph.commands.terminal import say
from entailgraph.graph import table_files


@chain_options
def sample(
    options: ChainOptions,
    chains: Annotated[bool, typer.Option("--chains", help="Draw chains of two steps or more, not rules.")] = False,
    corpus: Annotated[
        str | None, typer.Option(metavar="FILE", help="Draw what the rules find for --queries in these documents.")
    ] = None,
    queries: Annotated[str | None, typer.Option(metavar="FILE", help="A query a line, for --corpus.")] = None,
    columns: DocumentColumns = None,
    size: Annotated[int, typer.Option(min=1, metavar="N", help="Rows from each stratum.")] = 50,
    seed: Annotated[int, typer.Option(min=0, metavar="N", help="The same seed draws the same rows.")] = 0,
    stratified: Annotated[
        bool, typer.Option(help="Draw each relation of a method apart, and each tenth of confidence among chains.")
    ] = True,
    min_certainty: Annotated[
        float, typer.Option(min=0, max=1, metavar="P", help="Only rules whose senses are at least this sure.")
    ] = 0,
    output: Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write to this file.")] = None,
    replace: ReplaceFile = False,
    store: StoreOption = None,
    format: FormatOption = Format.csv,
    min_confidence: Annotated[
        float | None,
        typer.Option(min=0, max=1, metavar="P", help="The cut-off.", show_default="0 for rules, else 0.5"),
    ] = None,
) -> None:
    """Draw rules, chains or rule applications to judge. Put yes or no in the empty columns."""
    if output:
        file_format = table_files.format_of(output)
        table_files.check_target(output, replace)
    del options["min_confidence"]
    if min_confidence is not None:
        options["min_confidence"] = min_confidence
    with opened(store) as kb:
        rows = kb.sample(
            chains=chains,
            corpus=corpus,
            queries=queries,
            columns=headers_of(columns),
            size=size,
            seed=seed,
            stratified=stratified,
            min_certainty=min_certainty,
            **options,
        )
    if output:
        for note in rows.notes:
            say(note)
        say(f"Wrote {table_files.write_table(output, file_format, rows.to_arrow().to_reader()):,} rows to {output}.")
    else:
        show(rows, format, limit=0)


def calibrate(
    judged: Annotated[list[str], typer.Argument(metavar="JUDGED...", help="Samples with the judgments filled in.")],
    min_judged: Annotated[
        int, typer.Option(min=1, metavar="N", help="The fewest judgments that set a precision.")
    ] = 10,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only report; leave the weights as they are.")] = False,
    classifier: Annotated[
        bool, typer.Option("--classifier", help="Weigh each rule by a classifier, and give its cross-validated table.")
    ] = False,
    store: StoreOption = None,
    format: FormatOption = Format.table,
) -> None:
    """Turn judgments into precisions and weigh the rules anew; for a corpus's sample, give recall-share too."""
    with opened(store) as kb:
        show(kb.calibrate(judged, min_judged=min_judged, dry_run=dry_run, classifier=classifier), format, limit=0)


COMMANDS: Panels = {"Judge": [sample, calibrate]}
