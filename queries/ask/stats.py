"""What a store holds."""

from entailgraph.graph.progress import Progress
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
