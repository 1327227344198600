"""Rule tables: a user's own rules, judged samples, and our exports. Their rows are evidence as they stand."""

from collections.abc import Collection, Iterator

import pyarrow as pa
import pyarrow.compute as pc

from entailgraph.graph.evidence import SCHEMAS
from entailgraph.graph.methods import MANUAL, METHODS
from entailgraph.graph.relations import RELATIONS
from entailgraph.loaders import limits
from entailgraph.loaders.shards import Reader, Shard, Work
from entailgraph.loaders.tables import LIST_SEPARATOR, Table

COLUMNS = ("lhs", "rhs")
OPTIONAL = ("method", "methods", "relation", "weight", "sentence", "correct")

RIGHT = ("yes", "y", "true", "1", "1.0")
WRONG = ("no", "n", "false", "0", "0.0")
_NUMBER = r"^\+?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$"


def spelling(value: str) -> str:
    """A method, relation or judgment as we write it: "Is a" is "is-a"."""
    return "-".join(value.lower().replace("_", " ").split())


class RuleTable(Reader):
    kind = "rule table"
    parses = False

    def __init__(self, table: Table) -> None:
        super().__init__([table.path])
        self._table = table

    def shards(self) -> Iterator[Shard]:
        judged = self._table.has(*COLUMNS, "correct")
        for rows in self._table.read(COLUMNS, OPTIONAL):
            yield Shard(self._work(rows, judged), self._table.bytes_read)

    def _work(self, batch: pa.RecordBatch, judged: bool) -> Work:
        def work(source: str, skipped: dict[str, int]) -> Iterator[pa.Table]:
            rows = batch.filter(pc.is_valid(batch["correct"])) if judged else batch
            if len(rows) < len(batch):
                skipped["rows not judged"] = len(batch) - len(rows)
            yield from self._evidence(rows, judged, source)

        return work

    def _evidence(self, rows: pa.RecordBatch, judged: bool, source: str) -> Iterator[pa.Table]:
        for side in COLUMNS:
            self._refuse(rows, pc.is_null(rows[side]), side, "is empty")
            too_long = pc.greater(pc.utf8_length(rows[side]), limits.TERM_CHARACTERS)
            self._refuse(rows, too_long, side, f"is longer than {limits.TERM_CHARACTERS:,} characters")
        if judged:
            right = pc.is_in(self._choice(rows, "correct", RIGHT + WRONG), pa.array(RIGHT))
            columns = {"method": pa.repeat(MANUAL, len(rows)), "weight": right.cast(pa.float64())}
        else:
            rows = _row_per_method(rows)
            columns = {
                "method": self._choice(rows, "method", METHODS).fill_null(MANUAL),
                "weight": self._weights(rows),
            }
        columns = {
            **{name: rows[name] for name in (*COLUMNS, "sentence")},
            "relation": self._choice(rows, "relation", RELATIONS),
            "source": pa.repeat(source, len(rows)),
            **columns,
        }
        # Only a user gives the weight 0, whatever method the row still names.
        columns["method"] = pc.if_else(pc.equal(columns["weight"], 0).fill_null(False), MANUAL, columns["method"])
        is_linked = pa.repeat(False, len(rows)) if judged else pc.is_valid(rows["methods"])
        for schema, is_wanted in ((SCHEMAS["rules"], pc.invert(is_linked)), (SCHEMAS["linked_rules"], is_linked)):
            values = [columns.get(field.name, pa.nulls(len(rows), field.type)) for field in schema]
            if table := pa.table(values, schema=schema).filter(is_wanted):
                yield table

    def _choice(self, rows: pa.RecordBatch, name: str, allowed: Collection[str]) -> pa.Array:
        typed = rows[name].dictionary_encode()
        values = pa.array(map(spelling, typed.dictionary.to_pylist()), pa.string()).take(typed.indices)
        unknown = pc.and_(pc.is_valid(values), pc.invert(pc.is_in(values, pa.array(list(allowed)))))
        self._refuse(rows, unknown, name, f"is none of {', '.join(allowed)}")
        return values

    def _weights(self, rows: pa.RecordBatch) -> pa.Array:
        # No weight reaches a thousand, so a comma can only be a decimal one.
        text = pc.utf8_rtrim(pc.replace_substring(rows["weight"], ",", "."), "% \u00a0\u202f")
        cause = "is not a number from 0 to 1"
        self._refuse(rows, pc.invert(pc.match_substring_regex(text, _NUMBER)), "weight", cause)
        weights = pc.divide(text.cast(pa.float64()), pc.if_else(pc.ends_with(rows["weight"], "%"), 100.0, 1.0))
        self._refuse(rows, pc.greater(weights, 1), "weight", cause)
        return weights

    def _refuse(self, rows: pa.RecordBatch, faulty: pa.Array, name: str, cause: str) -> None:
        if pc.any(faulty).as_py():
            row = rows.filter(faulty).slice(0, 1).to_pylist()[0]
            value = "" if row[name] is None else f" {row[name][:40]!r}"
            raise self._table.fault(row["line"], f"{name}{value} {cause}")


def _row_per_method(rows: pa.RecordBatch) -> pa.RecordBatch:
    if rows["methods"].null_count == len(rows):
        return rows
    listed = pc.split_pattern(pc.coalesce(rows["methods"], rows["method"], MANUAL), LIST_SEPARATOR)
    repeated = rows.take(pc.list_parent_indices(listed))
    return repeated.set_column(rows.schema.get_field_index("method"), "method", listed.flatten())
