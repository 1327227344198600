"""A user's own Cypher on Neo4j."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from entailgraph.graph.errors import InputError
from entailgraph.graph.stores.cypher_errors import failed, timed_out
from entailgraph.graph.stores.neo4j.marks import MARK

if TYPE_CHECKING:
    from neo4j import Bookmarks

    from entailgraph.graph.stores.neo4j.connection import Connection


def run_cypher(
    connection: Connection,
    query: str,
    parameters: Mapping[str, Any],
    *,
    write: bool,
    timeout: float,
    after: Bookmarks | None,
) -> list[dict[str, Any]]:
    """The server itself refuses a write in read mode."""
    import neo4j
    from neo4j.exceptions import ClientError

    mode = neo4j.WRITE_ACCESS if write else neo4j.READ_ACCESS
    with connection.session(default_access_mode=mode, bookmarks=after) as session:
        try:
            result = session.run(neo4j.Query(query, timeout=timeout), dict(parameters))
            return [{name: _plain(value) for name, value in row.items()} for row in result]
        except ClientError as error:
            if "TimedOut" in error.code or (timeout and "LockClientStopped" in error.code):
                raise timed_out(timeout) from error
            if error.code.endswith("AccessMode"):
                raise InputError("This query writes; give --write to allow that.") from error
            raise failed(error.message) from error
        except OverflowError as error:
            raise failed(str(error)) from error


def _plain(value: Any) -> Any:
    """A node or an edge is its properties without our mark, and a path is its nodes and edges in turn."""
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, list):
        return [_plain(item) for item in value]
    if hasattr(value, "items"):
        return {name: _plain(item) for name, item in value.items() if name != MARK}
    if hasattr(value, "relationships"):
        steps = (step for pair in zip(value.nodes, value.relationships, strict=False) for step in pair)
        return _plain([*steps, value.end_node])
    return str(value)
