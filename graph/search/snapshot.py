"""A graph as arrays: its edges in both directions, and its terms by name and by key."""

from __future__ import annotations

import tempfile
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

import numpy as np
import pyarrow as pa

from entailgraph.graph.profiles import load_profile
from entailgraph.graph.record import Info, Record
from entailgraph.graph.search.array_files import (
    Array,
    ArrayWriter,
    DamagedCacheError,
    identity_of,
    kept_arrays,
    map_arrays,
)
from entailgraph.graph.search.edges import Edges
from entailgraph.graph.search.flags import IS_ALIAS
from entailgraph.graph.search.rows import Rows
from entailgraph.graph.search.snapshot_writer import LAYOUT, WORDS, write_snapshot
from entailgraph.graph.search.suggestions import Suggestions
from entailgraph.graph.search.texts import Texts
from entailgraph.graph.search.words import FIRST_SENTENCE, NO_ROW, WordIndex

__all__ = ["DamagedCacheError", "Snapshot", "write_snapshot"]


class Snapshot:
    """Terms are numbered in the order of their names, so a part of a graph breaks ties as the whole does."""

    def __init__(
        self,
        arrays: Mapping[str, Array],
        words: WordIndex,
        files: Mapping[str, pa.NativeFile],
        qualifiers: Sequence[str],
    ) -> None:
        self.names = Texts(arrays, "name")
        self.keys = Texts(arrays, "key")
        self.flags = arrays["flags"]
        self.forward = Edges(*(arrays[f"forward.{part}"] for part in Edges._fields))
        self.backward = Edges(*(arrays[f"backward.{part}"] for part in Edges._fields))
        self.qualifiers = tuple(qualifiers)
        self.workspaces: list[tuple[Array, Array, Array]] = []  # of searches, kept for the next one
        self.small_rooms: list[Any] = []  # the same for searches of few answers
        self.words = words
        self.corrected = arrays["corrected"]  # the terms that manual rules end in
        self.incoming: Mapping[str, int] = {}  # in a part of a graph: how many rules of the whole end in a term
        self._rows = {name: Rows(file) for name, file in files.items()}
        self._home: tuple[Path, int] | None = None  # its folder, and the identity that this had

    @classmethod
    def open(cls, folder: Path) -> Self:
        """Map what `write_snapshot` wrote. Raises DamagedCacheError where it has to be written again."""
        identity, (arrays, facts) = identity_of(folder), map_arrays(folder)
        if facts.get("layout") != LAYOUT:
            raise DamagedCacheError(f"The snapshot in {folder} was made by another version.")
        words = WordIndex(map_arrays(folder / WORDS)[0], arrays["articles"])
        files: dict[str, pa.NativeFile] = {
            name: pa.OSFile(str(folder / facts[name])) for name in ("rules", "passages") if name in facts
        }
        snapshot = cls(arrays, words, files, facts["qualifiers"])
        snapshot._home = folder, identity
        return snapshot

    @classmethod
    def build(cls, terms: pa.Table, rules: pa.Table, qualifiers: Sequence[str] = ()) -> Self:
        """The snapshot of two tables with the schemas TERMS and RULES, in memory. It has no words."""
        import pyarrow.parquet as pq

        with tempfile.TemporaryDirectory(prefix="entail-") as scratch:
            record = Record.in_folder(Path(scratch), Info(load_profile()))
            pq.write_table(terms, record.terms)
            pq.write_table(rules, record.rules)
            write_snapshot(record, Path(scratch), standalone=False, with_words=False)
            arrays = {name: array.copy() for name, array in map_arrays(Path(scratch))[0].items()}
            return cls(arrays, WordIndex.empty(), {"rules": pa.BufferReader(record.rules.read_bytes())}, qualifiers)

    def kept(self, name: str, version: str, make: Callable[[], Mapping[str, Array]]) -> Mapping[str, Array]:
        """Flat arrays that follow from this snapshot. The first process to ask makes them, and later ones map them.

        `version` has to change with all else that they depend on, such as code and word lists.
        """
        if not self._home:
            return make()

        def write(writer: ArrayWriter) -> None:
            for part, values in make().items():
                writer.append(part, values)

        folder, identity = self._home
        with suppress(OSError, DamagedCacheError):  # a writer may be taking the folder away
            return kept_arrays(folder / f"kept-{name}", {"snapshot": identity, "version": version}, write)
        return make()

    def terms_with(self, direction: Edges) -> Array:
        """The terms that have edges in a direction, without aliases."""
        return np.flatnonzero((np.diff(direction.offsets) > 0) & (self.flags & IS_ALIAS == 0))

    def rules_to(self, term: int) -> int:
        """How many rules of the whole graph end in a term."""
        if self.incoming and self.names[term] in self.incoming:
            return self.incoming[self.names[term]]
        return int(self.backward.offsets[term + 1] - self.backward.offsets[term])

    def rules(self, rows: Sequence[int]) -> list[dict[str, Any]]:
        """These rows of the record's rules, with all their columns."""
        return self._rows["rules"].take(rows)

    def passages(self, rows: Sequence[int]) -> list[dict[str, Any]]:
        """The passages that the word index has at these rows."""
        return self._rows["passages"].take([row - 1 for row in rows]) if len(rows) else []

    def openings(self, terms: Sequence[int]) -> list[str]:
        """The opening of each term's article, or an empty text."""
        found = [self.words.passages_of(term) for term in terms]
        rows = [its.rows[(its.places == FIRST_SENTENCE) & (its.rows != NO_ROW)].tolist() for its in found]
        texts = iter(self.passages([row for its in rows for row in its]))
        return ["\n".join(next(texts)["text"] for _ in its) for its in rows]

    def suggest(self, text: str) -> Sequence[str]:
        """A few names near one that is unknown, nearest first."""
        return Suggestions(self, text)
