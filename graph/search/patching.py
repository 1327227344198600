"""Takes a snapshot's edges over into the next one, where only a few terms have other rules."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa

from entailgraph.graph.search import packing
from entailgraph.graph.search.array_files import Array, map_arrays
from entailgraph.graph.search.texts import Texts

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

_CHUNK = 1 << 16  # edges
_TAG = (1 << packing.TERM_SHIFT) - 1
Columns = Sequence[Array]  # of some edges: their owners, costs, links and rules


class Patch:
    """The new rules are those of the earlier snapshot in the same order, but for those whose left sides are `touched`.

    It needs the table `terms`, and leaves only the touched rules in the view `rule_file`.
    """

    def __init__(self, database: DuckDBPyConnection, earlier: Path, touched: Sequence[str]) -> None:
        import pyarrow.compute as pc

        self._arrays, facts = map_arrays(earlier)
        names = database.sql("SELECT name FROM terms ORDER BY id").to_arrow_table()["name"].cast(pa.large_string())
        found = pc.index_in(Texts(self._arrays, "name").to_arrow(), names.combine_chunks())
        self._terms = np.from_dlpack(found.fill_null(-1)).astype(np.int64)  # the new number of each earlier term
        database.execute("CREATE TABLE touched AS SELECT unnest($names::VARCHAR[]) AS lhs", {"names": list(touched)})
        database.execute("""
            ALTER VIEW rule_file RENAME TO every_rule;
            CREATE TABLE touched_rule AS FROM every_rule SEMI JOIN touched USING (lhs);
            CREATE VIEW rule_file AS FROM touched_rule
        """)
        database.read_parquet(str(earlier / facts["rules"]), file_row_number=True).create_view("earlier_rule")
        self._gone, came = (
            np.asarray(database.sql(f"SELECT file_row_number AS row FROM {rules} ORDER BY 1").fetchnumpy()["row"])
            for rules in ("earlier_rule SEMI JOIN touched USING (lhs)", "touched_rule")
        )
        self._untouched_before = came - np.arange(len(came))  # each new rule

    def merged(self, direction: str, new: Sequence[Columns]) -> Iterator[Columns]:
        """The earlier edges that remain and the new ones, in a snapshot's order. The new ones are in that order."""
        waiting = [np.concatenate(parts) for parts in zip(*new, strict=True)] or [np.empty(0, np.int64)] * 4
        offsets, first = self._arrays[f"{direction}.offsets"], 0
        while first < len(self._terms):
            end = max(first + 1, int(offsets.searchsorted(offsets[first] + _CHUNK, side="right")) - 1)
            kept, first = self._remaining(direction, first, end), end
            if not len(kept[0]):
                continue
            if count := int(waiting[0].searchsorted(kept[0][-1], side="right")):
                kept = _interleaved(kept, [column[:count] for column in waiting])
                waiting = [column[count:] for column in waiting]
            yield kept
        if len(waiting[0]):
            yield waiting

    def _remaining(self, direction: str, first: int, end: int) -> list[Array]:
        """The untouched edges of these earlier terms, with the new numbers of terms and rules."""
        offsets = self._arrays[f"{direction}.offsets"][first : end + 1]
        costs, links = self._arrays[f"{direction}.edges"][2 * offsets[0] : 2 * offsets[-1]].reshape(-1, 2).T
        rules = self._arrays[f"{direction}.rules"][offsets[0] : offsets[-1]].astype(np.int64)
        gone_before = self._gone.searchsorted(rules)
        stays = self._gone.searchsorted(rules, side="right") == gone_before
        places = rules - gone_before
        columns = [
            np.repeat(self._terms[first:end], np.diff(offsets)),
            costs,
            self._terms[links >> packing.TERM_SHIFT] << packing.TERM_SHIFT | links & _TAG,
            (places + self._untouched_before.searchsorted(places, side="right")).astype(np.uint32),
        ]
        return [column[stays] for column in columns]


def _interleaved(old: Columns, new: Columns) -> list[Array]:
    """Only the edges of terms that have new ones are sorted again."""
    places = old[0].searchsorted(new[0])
    columns = [np.insert(column, places, added) for column, added in zip(old, new, strict=True)]
    mixed = np.flatnonzero(np.isin(columns[0], new[0]))
    owners, costs, links, _ = (column[mixed] for column in columns)
    order = mixed[np.lexsort([links & packing.RELATION_MASK, links >> packing.TERM_SHIFT, costs, owners])]
    for column in columns:
        column[mixed] = column[order]
    return columns
