"""The rule classifier of Shnarch's thesis, section 4.2: from judged rules to a weight for every rule."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection

from entailgraph.graph.build.corpus.classifier import FOLDS, cross_validated, fit
from entailgraph.graph.build.layers.graphs import CERTAINTIES, CERTAINTY_SCHEMA
from entailgraph.graph.build.layers.keeping import Shelf
from entailgraph.graph.certainty import DOUBTED
from entailgraph.graph.errors import InputError
from entailgraph.graph.judgments import JudgedRule
from entailgraph.graph.methods import HEAD, MANUAL, METHODS
from entailgraph.graph.parquet_files import rows_of, write_query
from entailgraph.graph.profiles import WEIGHT_DIGITS
from entailgraph.graph.progress import Progress
from entailgraph.graph.record import RULES, Record
from entailgraph.graph.relations import RELATIONS
from entailgraph.graph.search.array_files import Array
from entailgraph.graph.stores.base import Store
from entailgraph.queries.record_views import whole_record
from entailgraph.queries.results import Result

FIELDS = ("weighed_by", "cut_off", "kept", "precision", "recall", "f1")
_JUDGED_SCHEMA = pa.schema({"lhs": pa.string(), "rhs": pa.string(), "relation": pa.string(), "correct": pa.bool_()})
_CUT_OFFS = (0.0, 0.3, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95)
_FEWEST = 10  # rules judged right, and as many wrong
_LOWEST = 0.01  # a weight of 0 is the user's word that a rule is wrong
_BATCH = 1 << 17

# The thesis's features, as far as a store keeps what they count: a path's score is its all-nouns band, the extraction
# count is that of the methods, and two terms occur together in the entries whose rules lead to both.
_FEATURES = ", ".join(
    [
        *(f"list_contains(methods, '{method}')" for method in METHODS),
        *(f"relation = '{relation}'" for relation in RELATIONS),
        "lhs_named, rhs_named, lhs_defined, rhs_defined, len(methods), together / (rhs_rules + 1)",
        "ln(1 + lhs_rules), ln(1 + rhs_rules), len(string_split(rhs, ' ')), contains(lower(lhs), lower(rhs))",
        "ln((weight + 0.001) / (1.001 - weight)), weight",  # the last, as `_chances` needs it
    ]
)
_DESCRIBED = """
CREATE TABLE described AS
WITH pair AS (
    SELECT DISTINCT lhs, rhs FROM rules
), mentioned AS (
    SELECT rhs AS name, count(*) AS rules FROM pair GROUP BY rhs
), defining AS (
    SELECT lhs AS name, count(*) AS rules FROM pair GROUP BY lhs
), met AS (
    SELECT pair.lhs, pair.rhs, count(*) AS together FROM pair JOIN pair AS entry ON entry.rhs = pair.lhs
    SEMI JOIN pair AS other ON other.lhs = entry.lhs AND other.rhs = pair.rhs GROUP BY ALL
)
SELECT rules.* EXCLUDE (sentence, source), {support} AS support, coalesce(together, 0) AS together,
    a.named IS true AS lhs_named, b.named IS true AS rhs_named, a.kind = 'article' AS lhs_defined,
    b.kind = 'article' AS rhs_defined, defining.rules AS lhs_rules, mentioned.rules AS rhs_rules
FROM rules JOIN terms AS a ON a.name = lhs JOIN terms AS b ON b.name = rhs LEFT JOIN met USING (lhs, rhs)
JOIN defining ON defining.name = lhs JOIN mentioned ON mentioned.name = rhs
WHERE NOT list_has_any(methods, ['{manual}', '{head}'])
"""
_JUDGED = f"""
SELECT correct, weight, {_FEATURES} FROM (
    SELECT described.*, bool_and(correct) AS correct FROM described JOIN judged USING (lhs, rhs)
    WHERE judged.relation IS NULL OR judged.relation = described.relation GROUP BY ALL
) ORDER BY correct, md5(concat_ws(' ', lhs, relation, rhs))
"""
_TO_WEIGH = f"""
SELECT lhs, rhs, relation, support, {_FEATURES} FROM described
WHERE list_has_any(methods, (
    SELECT list_distinct(flatten(list(methods))) FROM described SEMI JOIN judged USING (lhs, rhs)))
"""
# A doubted step is right of its word and not of the members, which no judgment of the rule speaks of.
_WEIGHED = f"""
SELECT rules.* REPLACE (CASE WHEN chance IS NULL THEN certainty
    WHEN certainty <= {DOUBTED} THEN least(certainty, round(chance / support, 6))
    ELSE round(chance / support, 6) END AS certainty)
FROM rules LEFT JOIN chances USING (lhs, rhs, relation)
"""


def classify(store: Store, judged: Sequence[JudgedRule], dry_run: bool, progress: Progress) -> Result:
    """The cross-validated table, beside that of the present weights; and unless `dry_run`, new weights."""
    with whole_record(store, progress) as (database, record, scratch), progress.task("Classifying the rules"):
        info = record.info
        database.register("judged", pa.table(list(zip(*judged, strict=True)), schema=_JUDGED_SCHEMA))
        database.execute(_DESCRIBED.format(support=info.profile.support_sql(), manual=MANUAL, head=HEAD))
        rows = _numbers(database.sql(_JUDGED).to_arrow_table())
        labels, weights, features = rows[:, 0] > 0, rows[:, 1], rows[:, 2:]
        if min(labels.sum(), (~labels).sum()) < _FEWEST:
            raise InputError(
                f"The classifier needs {_FEWEST} of the store's rules judged right and {_FEWEST} wrong, "
                f"and has {labels.sum():,} and {(~labels).sum():,}."
            )
        chances = cross_validated(features, labels, np.ones(len(labels), bool), np.arange(len(labels)) % FOLDS)
        table = [*_table("classifier", chances, labels), *_table("present weights", weights, labels)]
        notes = [f"Cross-validated in {FOLDS} folds on the {len(labels):,} judged rules that the store has."]
        if not dry_run:
            described = database.sql(_TO_WEIGH).to_arrow_reader(_BATCH)
            database.register("chances", pa.Table.from_batches(_chances(features, labels, described)))
            weighed = database.sql(f"SELECT * REPLACE ({info.profile.weight_sql()} AS weight) FROM ({_WEIGHED})")
            rules = write_query(weighed.order("lhs, rhs, relation"), scratch / "weighed.parquet", RULES)
            store.write(_with_certainties(store, database, replace(record, rules=rules), scratch), progress)
            notes.append(f"The rules of {store.address} have been weighed anew.")
    return Result.of(FIELDS, table, notes)


def _with_certainties(store: Store, database: DuckDBPyConnection, record: Record, scratch: Path) -> Record:
    """The store keeps what the classifier gave, now and earlier, so that it outlasts the next linking."""
    layers, shelf = record.info.layers, Shelf(database, scratch / "shelf")
    earlier = store.evidence([layers[CERTAINTIES]]) if CERTAINTIES in layers else []
    rows_of(database, earlier, CERTAINTY_SCHEMA).create_view("earlier")
    database.read_parquet(str(record.rules)).create_view("weighed")
    certainties = database.sql("""
        SELECT lhs, rhs, relation, certainty FROM weighed SEMI JOIN chances USING (lhs, rhs, relation)
        UNION ALL FROM earlier ANTI JOIN chances USING (lhs, rhs, relation)
    """)
    info = replace(record.info, layers=layers | shelf.keep({CERTAINTIES: certainties}))
    return replace(record, info=info, evidence=tuple(shelf.files.values()))


def _chances(features: Array, labels: Array, described: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
    """The model says nothing past the range of the judged rules, so one that weighs less than all keeps its doubt."""
    model, lowest, highest = fit(features, labels), features.min(axis=0), features.max(axis=0)
    for batch in described:
        rows = _numbers(batch.select(range(4, batch.num_columns)))
        doubts = np.minimum(1, rows[:, -1] / max(lowest[-1], _LOWEST))
        chances = model.predict_proba(rows.clip(lowest, highest))[:, 1] * doubts
        yield batch.select(range(4)).append_column("chance", pa.array(chances.clip(min=_LOWEST)))


def _numbers(table: pa.Table | pa.RecordBatch) -> Array:
    return np.column_stack([np.asarray(column.cast(pa.float64())) for column in table.columns])


def _table(name: str, scores: Array, labels: Array) -> list[tuple[str, float, int, float | None, float, float]]:
    rows = []
    for cut_off in _CUT_OFFS:
        kept, right = int((scores >= cut_off).sum()), int(labels[scores >= cut_off].sum())
        precision = round(right / kept, WEIGHT_DIGITS) if kept else None
        recall, f1 = right / labels.sum(), 2 * right / (kept + labels.sum())
        rows.append(
            (name, cut_off, kept, precision, round(float(recall), WEIGHT_DIGITS), round(float(f1), WEIGHT_DIGITS))
        )
    return rows
