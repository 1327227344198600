"""Runs the statements of several stages side by side, with the results that they give in order.

DuckDB keeps several cores busy only on large tables, and linking has hundreds of statements on small ones.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from itertools import islice
from typing import Any, NamedTuple

import duckdb

from entailgraph.graph.build.stages import Stage, spent_after

_COMMENT = re.compile("--.*")
_CHANGE = re.compile(
    r"\s*(?:(?:CREATE(?: OR REPLACE)?|DROP|ALTER) (\w+)(?: IF EXISTS)?|INSERT INTO|DELETE FROM|UPDATE) (\w+)"
)


class Step(NamedTuple):
    stage: Stage
    statement: duckdb.Statement
    after: frozenset[int]  # the earlier steps that must have ended


def plan(database: duckdb.DuckDBPyConnection, stages: Sequence[Stage], keep: Iterable[str] = ()) -> list[Step]:
    """A step waits for the last change to each table that it names, and changes a table only when its readers are done.

    The steps also drop each table that no later stage reads, but for those to `keep`.
    """
    steps: list[Step] = []
    changed_by: dict[str, int] = {}
    read_by: dict[str, set[int]] = defaultdict(set)
    for place, stage in enumerate(stages):
        tables = {*stage.reads, *stage.writes, *(name for _, name in stage.own)}
        viewed: dict[str, set[str]] = {}
        spent = [("TABLE", name) for name in sorted(spent_after(stages, place).difference(keep))]
        drops = "".join(
            f"\n;DROP {kind} IF EXISTS {name}" for kind, name in (stage.own if stage.writes else []) + spent
        )
        for statement in database.extract_statements(stage.sql + drops):
            sql = _COMMENT.sub("", statement.query)
            change = _CHANGE.match(sql)
            assert change, f"{stage.name} has a statement that changes no table"
            kind, target = change.groups()
            named = tables.intersection(re.findall(r"\w+", sql))
            named = named.union(*(viewed.get(name, ()) for name in named))
            if kind == "VIEW":
                viewed[target] = named
            after = {changed_by[name] for name in named if name in changed_by}
            if target in changed_by:  # else the earlier steps that name it meant a column
                after |= read_by[target]
            for name in named:
                read_by[name].add(len(steps))
            changed_by[target], read_by[target] = len(steps), set()
            steps.append(Step(stage, statement, frozenset(after)))
    return steps


def run(database: duckdb.DuckDBPyConnection, steps: Sequence[Step], lanes: int) -> Iterator[tuple[Step, list[Any]]]:
    """Each step with its result, as it ends. The earliest steps that can start do, up to `lanes` at a time.

    Once a step has run out of memory beside another, it and the rest run one at a time.
    """
    waiting, ended = set(range(len(steps))), set[int]()
    running: dict[Future[list[Any]], tuple[int, duckdb.DuckDBPyConnection, bool]] = {}
    idle = [database, *(database.cursor() for _ in range(lanes - 1))]
    with ThreadPoolExecutor(lanes) as threads:
        try:
            while waiting or running:
                ready = (number for number in sorted(waiting) if steps[number].after <= ended)
                for number in islice(ready, max(lanes - len(running), 0)):
                    waiting.remove(number)
                    cursor = idle.pop()
                    running[threads.submit(_result, cursor, steps[number])] = number, cursor, lanes == 1
                for future in wait(running, return_when=FIRST_COMPLETED).done:
                    number, cursor, was_alone = running.pop(future)
                    idle.append(cursor)
                    if isinstance(future.exception(), duckdb.OutOfMemoryException) and not was_alone:
                        waiting.add(number)
                        lanes = 1
                    else:
                        ended.add(number)
                        yield steps[number], future.result()
        finally:
            for _, cursor, _ in running.values():
                cursor.interrupt()


def _result(cursor: duckdb.DuckDBPyConnection, step: Step) -> list[Any]:
    return cursor.execute(step.statement).fetchall()
