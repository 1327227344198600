"""The database in which linking works: the evidence, our functions of names, our word lists, and the SQL stages."""

import inspect
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

import duckdb
import pyarrow as pa

from entailgraph.graph import names, stems, wordlists
from entailgraph.graph.build import schedule, spelling
from entailgraph.graph.build.stages import stage_named
from entailgraph.graph.certainty import DOUBTED, GLOSSARY_PAGES, LIKELY
from entailgraph.graph.evidence import SCHEMAS, Loaded
from entailgraph.graph.methods import METHODS
from entailgraph.graph.profiles import Profile
from entailgraph.graph.word_vectors import DIMENSIONS, topics

# A DELETE under this comment is counted, with that reason, for `entail stats`.
_REFUSAL = re.compile(r"^-- Refuses: (.+)$", re.MULTILINE)

_WORD_LISTS = (
    "empty_nouns",
    "function_words",
    "institutions",
    "non_subsective",
    "places",
    "ranks_of_life",
    "stop_words",
    "types_of_types",
    "vague_types",
)
_FUNCTIONS: dict[str, tuple[Callable[..., Any], str, pa.DataType]] = {
    "key_in_python": (names.key, "VARCHAR", pa.string()),
    "head_of": (lambda phrase: names.split_head(phrase)[1].lower(), "VARCHAR", pa.string()),
    "shorter_phrases": (spelling.shorter_phrases, "VARCHAR[]", pa.list_(pa.string())),
    "stem_of": (stems.stem, "VARCHAR", pa.string()),
    "stems_of": (spelling.telling_stems, "VARCHAR[]", pa.list_(pa.string())),
    "common_words": (spelling.common_words, "VARCHAR", pa.string()),
    "has_nationality": (spelling.has_nationality, "BOOLEAN", pa.bool_()),
    "topics_of": (spelling.topics_of, "VARCHAR[]", pa.list_(pa.string())),
    "wider_time": (spelling.wider_time, "VARCHAR", pa.string()),
    "is_agent_of": (spelling.is_agent_of, "BOOLEAN", pa.bool_()),
    "turns_around": (spelling.turns_around, "BOOLEAN", pa.bool_()),
    "is_name_of": (spelling.is_name_of, "BOOLEAN", pa.bool_()),
}


class Workspace:
    def __init__(self, database: duckdb.DuckDBPyConnection, loaded: Loaded, profile: Profile) -> None:
        self.database = database
        self.refused: Counter[str] = Counter()
        database.execute("SET preserve_insertion_order = false")
        # These take longer to plan a stage than they save in running it.
        database.execute("SET disabled_optimizers = 'compressed_materialization,common_subplan,statistics_propagation'")
        self._define_functions()
        self._define_methods(profile)
        for name, schema in SCHEMAS.items():
            self.view(name, loaded.files_of(name), schema)
        self.run("macros")

    def run(self, name: str) -> None:
        self.run_all([name])

    def run_all(
        self,
        names: Sequence[str],
        advance: Callable[[int], None] = lambda _: None,
        keep: Iterable[str] = (),
        lanes: int = 1,
    ) -> None:
        """Run stages, `lanes` statements at a time, and drop each table of theirs once no later one reads it."""
        steps = schedule.plan(self.database, [stage_named(name) for name in names], keep)
        left = Counter(step.stage for step in steps)
        for step, result in schedule.run(self.database, steps, lanes):
            if refusal := _REFUSAL.search(step.statement.query):
                self.refused[refusal[1]] += result[0][0]
            left[step.stage] -= 1
            if not left[step.stage]:
                advance(1)

    def drop(self, names: Iterable[str]) -> None:
        for name in names:
            try:
                self.database.execute(f"DROP TABLE {name}")
            except duckdb.CatalogException:  # asking the catalogue first would cost more than most stages do
                self.database.execute(f"DROP VIEW {name}")

    def rows(self, sql: str) -> list[tuple[Any, ...]]:
        return self.database.execute(sql).fetchall()

    def table(self, name: str, rows: pa.Table) -> None:
        self.database.from_arrow(rows).create(name)

    def replace_table(self, name: str, rows: pa.Table) -> None:
        self.database.execute(f"DROP TABLE IF EXISTS {name}")
        self.table(name, rows)

    def view(self, name: str, files: list[Path], schema: pa.Schema) -> None:
        if files:
            self.database.read_parquet([str(file) for file in files]).create_view(name)
        else:
            self.table(name, schema.empty_table())

    def _define_functions(self) -> None:
        create: Any = self.database.create_function
        for name, (function, sql_type, arrow_type) in _FUNCTIONS.items():
            parameters = ["VARCHAR"] * len(inspect.signature(function).parameters)
            create(name, _on_columns(function, arrow_type), parameters, sql_type, type="arrow", null_handling="special")
        create("topic_of", _topic_of, ["VARCHAR"], f"FLOAT[{DIMENSIONS}]", type="arrow", null_handling="special")
        needs_python = duckdb.ConstantExpression(names.may_have_another_key())
        self.database.execute(
            f"""CREATE MACRO key_of(name) AS CASE
                WHEN strlen(name) = length(name) AND NOT regexp_matches(lower(name), {needs_python}) THEN lower(name)
                ELSE key_in_python(name) END"""
        )
        for name, number in {"doubted": DOUBTED, "likely": LIKELY, "glossary_pages": GLOSSARY_PAGES}.items():
            self.database.execute(f"CREATE MACRO {name}() AS {number}")
        lists = {name: wordlists.words(name) for name in _WORD_LISTS}
        lists["countries"] = frozenset(wordlists.mapping("nationalities").values())
        for name, words in lists.items():
            quoted = ", ".join("'" + word.replace("'", "''") + "'" for word in sorted(words))
            self.database.execute(f"CREATE MACRO {name}(word) AS word IN ({quoted})")

    def _define_methods(self, profile: Profile) -> None:
        """An edge's methods are bits while it is merged: lists would not spill to disk."""
        ordered = sorted(METHODS)
        rows = [{"method": name, "relation": METHODS[name].relation, "bit": 1 << i} for i, name in enumerate(ordered)]
        self.table("method", pa.Table.from_pylist(rows))
        self.database.execute(
            f"""CREATE MACRO methods_in(bits) AS list_filter({ordered}, lambda name, i: (bits >> (i - 1)) & 1 = 1);
                CREATE MACRO bits_of(names) AS
                    list_sum([1::BIGINT << (list_position({ordered}, name) - 1) FOR name IN names])::BIGINT;
                CREATE MACRO support(methods, relation) AS {profile.support_sql()};
                CREATE MACRO weigh(certainty, methods, relation) AS {profile.weight_sql()}"""
        )


def _topic_of(texts: pa.ChunkedArray) -> pa.Array:
    """Null for a text without a known word."""
    rows = topics(texts.combine_chunks())
    return pa.FixedSizeListArray.from_arrays(pa.array(rows.ravel()), DIMENSIONS, mask=pa.array(~rows.any(axis=1)))


def _on_columns(function: Callable[..., Any], result: pa.DataType) -> Callable[..., pa.Array]:
    def apply(*columns: pa.ChunkedArray) -> pa.Array:
        values = [column.to_pylist() for column in columns]
        if any(column.null_count for column in columns):
            return pa.array([None if None in row else function(*row) for row in zip(*values, strict=True)], result)
        return pa.array(list(map(function, *values)), result)

    apply.__signature__ = inspect.signature(function)  # type: ignore[attr-defined]  # DuckDB counts the parameters
    return apply
