"""What became of each source, so that nothing is dropped without a word."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from entailgraph.graph.errors import InputError, StoreError
from entailgraph.graph.evidence import CORPUS, Source
from entailgraph.graph.progress import Progress
from entailgraph.loaders.shards import Reader, finished
from entailgraph.loaders.wiki.dump import IN_NAMESPACE

# A source that has only these tables of evidence says nothing that a rule could be made of.
_NO_RULES = (".pages.parquet", ".passages.parquet", ".paths.parquet")


class Outcome:
    def __init__(self, source: Source, reader: Reader, receipts: Sequence[Path]) -> None:
        self.source, self.reader = source, reader
        self.is_empty = not receipts
        self.files: list[Path] = []
        self.skipped = +Counter({"files of another kind": len(reader.left_out), "unreadable files": len(reader.faults)})
        for receipt in receipts:
            if (shard := finished(receipt)) is None:
                raise StoreError(f"{receipt} did not arrive; give --scratch a place that all workers share.")
            self.files += shard.files
            self.skipped.update(shard.skipped)

    @property
    def gives_rules(self) -> bool:
        return not all(file.name.endswith(_NO_RULES) for file in self.files)

    def notes(self) -> list[str]:
        name, left_out, faults = self.source.name, self.reader.left_out, self.reader.faults
        notes = []
        if left_out:
            some = ", ".join(map(str, left_out[:3])) + ", …" * (len(left_out) > 3)
            notes.append(
                f"{name}: files of another kind were left out: {len(left_out):,} ({some}); name any as a source."
            )
        if faults:
            notes.append(f"{name}: unreadable files were left out: {len(faults):,}. {faults[0]}")
        for reason, count in self.skipped.most_common():
            if (space := reason.removeprefix(IN_NAMESPACE)) != reason:
                notes.append(f'{name}: {reason} were left out: {count:,}; to read them, give --namespace "{space}".')
        return notes

    def why_no_rule(self) -> str:
        if self.is_empty:
            return "it has no text" if self.source.kind == CORPUS else "it has a header and no rows"
        if self.source.kind == CORPUS:
            return 'none of its sentences has a pattern such as "birds such as robins"'
        if self.files:
            return 'none of its entries says what it is, as "A tarn is a lake" or "A mountain lake" would'
        skipped = ", ".join(f"{reason}: {count:,}" for reason, count in self.skipped.most_common())
        return f"all of it was skipped ({skipped})" if skipped else "it has no pages"


def report(outcomes: Sequence[Outcome], progress: Progress) -> None:
    """Refuse a source that gives no rule. Beside others, a table of corrections may still be waiting for its first."""
    for outcome in outcomes:
        for note in outcome.notes():
            progress.note(note)
    any_gives_rules = any(outcome.gives_rules for outcome in outcomes)
    for outcome in outcomes:
        if not outcome.gives_rules:
            message = f"{outcome.source.name} gives no rule: {outcome.why_no_rule()}."
            if outcome.reader.parses or not any_gives_rules:
                raise InputError(message)
            progress.note(message)
