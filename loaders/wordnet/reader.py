"""What the two formats share: WordNet's senses and pointers as evidence."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path

import pyarrow as pa

from entailgraph.graph.errors import InputError
from entailgraph.graph.evidence import LEXICON, Row, SensePointer, WordSense, evidence_tables
from entailgraph.graph.relations import IMPLIES, IS_A, PART_OF, REFERS_TO
from entailgraph.loaders import limits
from entailgraph.loaders.shards import Reader, Shard

PARTS_OF_SPEECH = {"n": "noun", "v": "verb", "a": "adjective", "s": "adjective", "r": "adverb"}
# By their names in WN-LMF.
_RELATIONS = {
    "hypernym": IS_A,
    "instance_hypernym": IS_A,
    "holo_part": PART_OF,
    "holo_member": PART_OF,
    "holo_substance": PART_OF,
    "derivation": REFERS_TO,
    "pertainym": REFERS_TO,
    "entails": IMPLIES,
    "causes": IMPLIES,
}
_BATCH = 50_000


def sense(
    synset: str,
    lemma: str,
    part_of_speech: str,
    rank: int,
    uses: int,
    gloss: str,
    place: int,
    takes_object: bool | None,
) -> WordSense:
    """It has `rank` among the lemma's senses and `place` in its synset, and was found `uses` times in tagged text."""
    if len(lemma) > limits.TERM_CHARACTERS:
        raise ValueError(f"a lemma is longer than {limits.TERM_CHARACTERS:,} characters")
    return WordSense(
        synset, lemma, PARTS_OF_SPEECH.get(part_of_speech, "other"), rank, uses, gloss or None, place, takes_object
    )


def pointer(source: str, target: str, name: str) -> Iterator[SensePointer]:
    """Between two synsets, or two senses written "synset/lemma". Most kinds of pointer make no rule."""
    if name == "antonym":
        yield SensePointer(source, target, name, None)
    elif name in _RELATIONS:
        yield SensePointer(source, target, name, _RELATIONS[name])


class WordNet(Reader):
    kind = LEXICON
    parses = False

    def __init__(self, paths: list[Path], read: Callable[[], Iterable[Row]]) -> None:
        super().__init__(paths)
        self._read = read

    def shards(self) -> Iterator[Shard]:
        yield Shard(partial(_tables, self._read, self.paths[0]), self.size)


def _tables(read: Callable[[], Iterable[Row]], path: Path, source: str, _: Counter[str]) -> Iterator[pa.Table]:
    rows = iter(read())
    if not (batch := list(islice(rows, _BATCH))):
        raise InputError(f"{path} holds no senses.")
    while batch:
        yield from evidence_tables(batch, source)
        batch = list(islice(rows, _BATCH))
