"""The words of every definition in a graph. They are counted once, and kept with its snapshot."""

import tempfile
import zlib
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from scipy.sparse import csr_array

from entailgraph.graph import wordlists
from entailgraph.graph.progress import Progress
from entailgraph.graph.search.array_files import Array
from entailgraph.graph.search.snapshot import Snapshot
from entailgraph.graph.stores.base import Store
from entailgraph.queries.apply.word_counts import Vocabulary

_VERSION = 2  # of the way in which words are counted
_ROWS = 1 << 17


def definition_words(
    store: Store, snapshot: Snapshot, vocabulary: Vocabulary, progress: Progress
) -> Iterator[tuple[Array, csr_array]]:
    """In pieces: the defined terms, and for each a row with a 1 for each word of its name and definition."""
    left_out = zlib.crc32(repr(sorted(wordlists.words("stop_words"))).encode())
    kept = snapshot.kept("definitions", f"{_VERSION} {left_out}", partial(_count, store, snapshot, progress))
    columns = vocabulary.numbers_of(kept["spellings"].tobytes().decode().split())
    for first in range(0, len(kept["terms"]), _ROWS):
        starts = kept["starts"][first : first + _ROWS + 1]
        words = columns[kept["words"][starts[0] : starts[-1]]]
        rows = csr_array(
            (np.ones(len(words), np.float32), words, starts - starts[0]), (len(starts) - 1, len(vocabulary))
        )
        yield kept["terms"][first : first + _ROWS], rows


def _count(store: Store, snapshot: Snapshot, progress: Progress) -> dict[str, Array]:
    vocabulary, names, words, sizes = Vocabulary(), [], [np.empty(0, np.int32)], [np.zeros(1, np.int64)]
    with tempfile.TemporaryDirectory(prefix="entail-") as scratch:
        terms = pq.ParquetFile(store.read(Path(scratch), progress).terms)
        with terms, progress.task("Reading the definitions, once", terms.metadata.num_rows, "terms") as advance:
            for batch in terms.iter_batches(_ROWS, columns=["name", "definition"]):
                defined = batch.drop_null()
                counts = vocabulary.count(pc.binary_join_element_wise(*defined.columns, " "))
                names.append(defined["name"])
                words.append(counts.indices.astype(np.int32))
                sizes.append(np.diff(counts.indptr))
                advance(len(batch))
    found = pc.index_in(pa.chunked_array(names, pa.string()).cast(pa.large_string()), snapshot.names.to_arrow())
    return {
        "terms": found.fill_null(-1).to_numpy(),
        "starts": np.concatenate(sizes).cumsum(),
        "words": np.concatenate(words),
        "spellings": np.frombuffer(" ".join(vocabulary.words).encode(), np.uint8),
    }
