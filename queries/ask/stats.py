"""What a store holds."""

from collections.abc import Sequence
from datetime import UTC, datetime

from entailgraph.graph.methods import MANUAL
from entailgraph.graph.progress import Progress
from entailgraph.graph.record import CYPHER_SOURCE, Kept
from entailgraph.graph.stores.base import Store
from entailgraph.queries.record_views import record_views
from entailgraph.queries.results import Result

_COUNTED = {
    "total": "SELECT 'terms' AS name FROM terms UNION ALL SELECT 'rules' FROM rules",
    "kind": "SELECT kind AS name FROM terms",
    "method": "SELECT unnest(methods) AS name FROM rules",
    "relation": "SELECT relation AS name FROM rules",
    "source": "SELECT source AS name FROM rules WHERE source IS NOT NULL",
}


def stats(store: Store, progress: Progress) -> Result:
    rows: list[tuple[str, str, int | None]] = []
    with record_views(store, progress) as (database, info):
        for group, names in _COUNTED.items():
            counts = database.sql(f"SELECT name, count(*) AS count FROM ({names}) GROUP BY 1 ORDER BY 2 DESC, 1")
            rows += [(group, name, count) for name, count in counts.fetchall()]
    derived = store.derived_state()
    rows += [("skipped", reason, count) for reason, count in sorted(info.skipped.items())]
    rows += [("profile", info.profile.name, None), ("derived", derived, None)]
    notes = ["The derived edges are out of date; `entail derive` renews them."] if derived == "stale" else []
    return Result.of(("group", "name", "count"), rows, notes)


def sources(store: Store, progress: Progress) -> Result:
    """Each source with the rules that it gave the graph. A rule that several gave counts for one."""
    with record_views(store, progress) as (database, info):
        counted = database.sql(f"""
            SELECT source, count(*), count(*) FILTER (list_contains(methods, '{MANUAL}')) FROM rules GROUP BY source
        """).fetchall()
    rules = {name: (count, own) for name, count, own in counted}
    rows: list[tuple[str, str, int | None, int, int, str | None, str | None]] = []

    def add(name: str, kind: str, kept: Kept | None = None, others: Sequence[str] = ()) -> None:
        counts = [rules.pop(each) for each in (name, *others) if each in rules]
        given = datetime.fromtimestamp(kept.time, UTC).isoformat(timespec="seconds") if kept and kept.time else None
        pages, qualifier = (kept.rows.get("pages"), kept.qualifier) if kept else (None, None)
        rows.append(
            (name, kind, pages, sum(each[0] for each in counts), sum(each[1] for each in counts), qualifier, given)
        )

    notes, with_evidence = [], [kept for kept in info.kept or () if not kept.origins]
    for kept in with_evidence:
        add(kept.name, kept.source.kind, kept)
    for kept in info.kept or ():
        if kept.origins:
            add(kept.name, kept.source.kind, kept, origins := [origin.name for origin in kept.origins])
            notes.append(f'"{kept.name}" is linked already, from {", ".join(origins)}.')
    if info.kept is None:
        for source in info.sources:
            add(source.name, source.kind)
        notes.append("The store has no evidence of these sources, so their rules stay linked as they are.")
    if CYPHER_SOURCE in rules:
        add(CYPHER_SOURCE, "edits")
    return Result.of(("name", "kind", "pages", "rules", "manual", "qualifier", "given"), rows, notes)
