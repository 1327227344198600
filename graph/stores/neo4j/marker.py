"""The `:EntailStore` node of a label, which says what the graph is and whether its load has finished."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from typing import TYPE_CHECKING, Any

from entailgraph.graph.errors import StoreError
from entailgraph.graph.profiles import Profile
from entailgraph.graph.record import EVIDENCE_FILE, FORMAT, Info
from entailgraph.graph.stores.base import WHOLE_GRAPH, state_of
from entailgraph.graph.stores.labels import DEFAULT_LABEL
from entailgraph.graph.stores.neo4j.marks import Authorship

if TYPE_CHECKING:
    from neo4j import Bookmarks, Session

    from entailgraph.graph.stores.neo4j.connection import Connection

LOADING, READY = "loading", "ready"
_MATCH = f"MATCH (store:EntailStore) WHERE coalesce(store.label, '{DEFAULT_LABEL}') = $label"  # format 1 has no label


@dataclass(frozen=True)
class Marker:
    """The node as it was at one moment."""

    properties: dict[str, Any]
    bookmarks: Bookmarks  # change whenever anyone writes to the database

    @property
    def ready(self) -> bool:
        return bool(self.properties["state"] == READY)

    @property
    def was_ready(self) -> bool:
        """Whether any load has ever finished."""
        return "finished" in self.properties

    @property
    def load(self) -> str:
        """Different for each load."""
        return str(self.properties["load"])

    @cached_property
    def moment(self) -> str:
        """The same only while nobody writes. Bookmarks alone start anew in an imported database."""
        return hashlib.sha256(repr((self.load, sorted(self.bookmarks.raw_values))).encode()).hexdigest()[:24]

    @cached_property
    def info(self) -> Info:
        return Info.from_dict(json.loads(self.properties["info"]))

    @cached_property
    def authorship(self) -> Authorship:
        if "authorship" not in self.properties:
            return Authorship()
        data = json.loads(self.properties["authorship"])
        profiles = tuple(Profile(**profile).completed() for profile in data["profiles"])
        return Authorship(profiles, tuple(data["manual_sources"]))

    @property
    def passages(self) -> str | None:
        """The name of the file that holds the record's passages."""
        name = self.properties.get("passages")
        return name if isinstance(name, str) and EVIDENCE_FILE.fullmatch(name) else None

    @property
    def has_unmarked_derived(self) -> bool:
        """Format 1 has one derivation, whose fingerprint stands in `derived`."""
        return "derived" in self.properties and "derivations" not in self.properties

    @property
    def derivations(self) -> dict[str, str]:
        """By the key of each, the fingerprint of the rules that it follows from."""
        if self.has_unmarked_derived:
            return {WHOLE_GRAPH.key: self.properties["derived"]}
        return dict(json.loads(self.properties.get("derivations", "{}")))


def read_marker(connection: Connection) -> Marker | None:
    """Costs one round trip."""

    def ask(session: Session) -> tuple[list[Any], Bookmarks]:
        return session.run(
            f"{_MATCH} RETURN properties(store)", label=connection.label
        ).value(), session.last_bookmarks()

    found, bookmarks = connection.retrying(ask)
    if not found:
        return None
    if isinstance(found[0].get("format"), int) and found[0]["format"] > FORMAT:
        raise StoreError(f"The graph at {connection.address} has a newer format; upgrade entailgraph.")
    if len(found) > 1 or not {"format", "state", "load", "info"} <= set(found[0]):
        raise StoreError(f"{connection.address} has an :EntailStore node that entailgraph did not write like this.")
    return Marker(found[0], bookmarks)


def marker_properties(state: str, load: str, info: Info, label: str) -> dict[str, Any]:
    finished: dict[str, Any] = {"finished": datetime.now(UTC).isoformat(timespec="seconds")} if state == READY else {}
    return finished | {
        "format": FORMAT,
        "label": label,
        "state": state,
        "profile": info.profile.name,
        "sources": [source.name for source in info.sources],
        "info": json.dumps(info.to_dict()),
        "load": load,
    }


def derived_properties(stamps: Mapping[str, str], rules: str) -> dict[str, Any]:
    """`rules` is the fingerprint of the rules as they are now."""
    return {"derivations": json.dumps(stamps), "derived": state_of(stamps, rules)}


def update_marker(connection: Connection, properties: dict[str, Any]) -> None:
    values = {"label": connection.label, "properties": properties}
    if not connection.commit(f"{_MATCH} SET store += $properties RETURN 1", values):
        connection.commit("CREATE (store:EntailStore) SET store = $properties", values)


def remove_marker(connection: Connection) -> None:
    connection.commit(f"{_MATCH} DETACH DELETE store", {"label": connection.label})
