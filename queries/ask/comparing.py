"""What differs between two stores: in their terms and rules, or in the members of some types."""

import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from entailgraph.graph.database import scratch_database
from entailgraph.graph.differences import ADDED, CHANGED, FIELDS, REMOVED, differences, summary
from entailgraph.graph.errors import UnknownTermError
from entailgraph.graph.profiles import WEIGHT_DIGITS
from entailgraph.graph.progress import Progress
from entailgraph.graph.relations import IS_A
from entailgraph.graph.search.chains import Scope
from entailgraph.graph.stores.base import Store
from entailgraph.queries.ask.members import members
from entailgraph.queries.results import Result

_SAME = "The two have the same {}."


def compare_graphs(old: Store, new: Store, progress: Progress) -> Result:
    """Rules come first, and the largest changes of weight first among them."""
    with tempfile.TemporaryDirectory(prefix="entail-") as scratch, scratch_database() as database:
        records = (store.read(Path(scratch, side), progress) for side, store in (("old", old), ("new", new)))
        differences(database, *records).create("found")
        found = database.table("found")
        order = "rhs IS NULL, round(abs(coalesce(new, 0) - coalesce(old, 0)), 6) DESC, lhs, rhs, relation"
        return Result.of(FIELDS, found.order(order).fetchall(), [summary(found) or _SAME.format("terms and rules")])


def compare_members(old: Store, new: Store, types: Sequence[str], scope: Scope) -> Result:
    rows = [row for text in types for row in _changed_members(old, new, text, scope)]
    changes = [row[0] for row in rows]
    counts = [f"{changes.count(change):,} {change}" for change in (ADDED, REMOVED, CHANGED) if change in changes]
    return Result.of(FIELDS, rows, [f"Members: {', '.join(counts)}." if rows else _SAME.format("members")])


def _changed_members(
    old: Store, new: Store, text: str, scope: Scope
) -> Iterator[tuple[str, str, str, str, float | None, float | None]]:
    """A type that only one store knows has no members in the other."""
    lists: list[dict[str, float]] = []
    unknown = []
    for store in (old, new):
        try:
            found = members(store, text, scope, False, 0)
            confidences = (round(confidence, WEIGHT_DIGITS) for confidence in found.column("confidence"))
            lists.append(dict(zip(found.column("term"), confidences, strict=True)))
        except UnknownTermError as error:
            unknown.append(error)
            lists.append({})
    if len(unknown) == len(lists):
        raise unknown[-1]
    before, after = lists
    for change, names in (
        (ADDED, after.keys() - before.keys()),
        (REMOVED, before.keys() - after.keys()),
        (CHANGED, {name for name in before.keys() & after.keys() if before[name] != after[name]}),
    ):
        yield from ((change, name, text, IS_A, before.get(name), after.get(name)) for name in sorted(names))
