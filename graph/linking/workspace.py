"""The database in which linking works, with our functions of names and our word lists at hand."""

import inspect
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

import duckdb
import pyarrow as pa

from entailgraph.graph import names, wordlists
from entailgraph.graph.linking import spelling

_LISTS = ("empty_nouns", "function_words", "non_subsective", "places", "vague_types")
_FUNCTIONS: Sequence[tuple[str, Callable[..., Any], int, pa.DataType]] = (
    ("key_of", names.key, 1, pa.string()),
    ("head_of", lambda phrase: names.split_head(phrase)[1].lower(), 1, pa.string()),
    ("shorter_phrases", spelling.shorter_phrases, 1, pa.list_(pa.string())),
    ("is_agent_of", spelling.is_agent_of, 2, pa.bool_()),
    ("turns_around", spelling.turns_around, 2, pa.bool_()),
    ("is_name_of", spelling.is_name_of, 3, pa.bool_()),
)
_SQL_TYPES = {pa.string(): "VARCHAR", pa.bool_(): "BOOLEAN", pa.list_(pa.string()): "VARCHAR[]"}

_MACROS = r"""
CREATE MACRO unqualified(title) AS regexp_replace(title, ' \([^()]+\)$', '');
CREATE MACRO capitalised(text) AS upper(text[1]) || text[2:];
CREATE MACRO is_lower(text) AS text = lower(text);
CREATE MACRO sounds_abstract(noun) AS regexp_matches(noun, '(graphy|logy|nomy|ism|[st]ion|ics|ity|ing|ment|ness|[st]is|try)$');
CREATE MACRO words_of(text) AS regexp_extract_all(lower(text), '[\pL\pN]+');
-- Rough stems of a text's common words. Names would make every two texts about one country alike.
CREATE MACRO stems_of(text) AS list_distinct([
    left(rtrim(word, 's'), 6) FOR word IN regexp_extract_all(text, '\b[a-z]{4,}\b') IF NOT function_words(word)
]);

-- What the stages find. An old edge only repeats what a store already holds.
CREATE TABLE edge (
    lhs VARCHAR, rhs VARCHAR, relation VARCHAR, method VARCHAR, certainty DOUBLE, said UBIGINT, source VARCHAR, old BOOLEAN
);
CREATE TABLE undefined (name VARCHAR, kind VARCHAR, named BOOLEAN);
"""


class Workspace:
    def __init__(self, database: duckdb.DuckDBPyConnection) -> None:
        self.database = database
        self.refused: Counter[str] = Counter()
        database.execute("SET preserve_insertion_order = false")
        for name, function, arity, result in _FUNCTIONS:
            parameters: list[Any] = ["VARCHAR"] * arity
            returned: Any = _SQL_TYPES[result]
            database.create_function(name, _on_columns(function, result), parameters, returned, type="arrow")
        lists = {name: wordlists.words(name) for name in _LISTS}
        for name, listed in (lists | {"countries": frozenset(wordlists.mapping("nationalities").values())}).items():
            quoted = ", ".join("'" + word.replace("'", "''") + "'" for word in sorted(listed))
            database.execute(f"CREATE MACRO {name}(word) AS word IN ({quoted})")
        database.execute(_MACROS)

    def run(self, sql: str, **parameters: Any) -> duckdb.DuckDBPyConnection:
        return self.database.execute(sql, parameters or None)

    def rows(self, sql: str, **parameters: Any) -> list[tuple[Any, ...]]:
        return self.run(sql, **parameters).fetchall()

    def table(self, name: str, rows: pa.Table) -> None:
        self.database.from_arrow(rows).create(name)

    def refuse(self, reason: str, deletion: str) -> None:
        """Delete rules, and count them for `entail stats`."""
        self.count(reason, self.rows(deletion)[0][0])

    def count(self, reason: str, amount: int) -> None:
        if amount:
            self.refused[reason] += amount


def _on_columns(function: Callable[..., Any], result: pa.DataType) -> Callable[..., pa.Array]:
    def apply(*columns: pa.ChunkedArray) -> pa.Array:
        return pa.array(map(function, *(column.to_pylist() for column in columns)), result, size=len(columns[0]))

    apply.__signature__ = inspect.signature(function)  # type: ignore[attr-defined]  # DuckDB counts the parameters
    return apply
