"""The one `:EntailStore` node, which says what the graph is and whether its load has finished."""

from __future__ import annotations

import hashlib
import json
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from functools import cached_property
from typing import TYPE_CHECKING, Any

from entailgraph.graph.errors import StoreError
from entailgraph.graph.profiles import Profile
from entailgraph.graph.record import FORMAT, Info

if TYPE_CHECKING:
    from neo4j import Bookmarks

    from entailgraph.graph.stores.neo4j.connection import Connection

LOADING, READY = "loading", "ready"


@dataclass(frozen=True)
class Authorship:
    """What tells the edges that we wrote from those that a user made or re-weighed."""

    profiles: tuple[Profile, ...]  # several while a load is unfinished, and has left edges of each
    manual_sources: tuple[str, ...]  # of the manual rules that came from files

    def joined(self, other: Authorship) -> Authorship:
        profiles = (*self.profiles, *(profile for profile in other.profiles if profile not in self.profiles))
        return Authorship(profiles, tuple(sorted({*self.manual_sources, *other.manual_sources})))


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
        data = json.loads(self.properties["authorship"])
        return Authorship(tuple(Profile(**profile) for profile in data["profiles"]), tuple(data["manual_sources"]))


def read_marker(connection: Connection) -> Marker | None:
    """Costs one round trip."""
    with connection.session() as session:
        found = session.run("MATCH (store:EntailStore) RETURN properties(store)").value()
        bookmarks = session.last_bookmarks()
    if not found:
        return None
    if isinstance(found[0].get("format"), int) and found[0]["format"] > FORMAT:
        raise StoreError(f"The graph at {connection.address} has a newer format; upgrade entailgraph.")
    if len(found) > 1 or not {"format", "state", "load", "info", "authorship"} <= set(found[0]):
        raise StoreError(f"{connection.address} has an :EntailStore node that entailgraph did not write like this.")
    return Marker(found[0], bookmarks)


def marker_properties(state: str, load: str, info: Info, authorship: Authorship) -> dict[str, Any]:
    finished: dict[str, Any] = {"finished": datetime.now(UTC).isoformat(timespec="seconds")} if state == READY else {}
    return finished | {
        "format": FORMAT,
        "state": state,
        "profile": info.profile.name,
        "sources": [source.name for source in info.sources],
        "info": json.dumps(info.to_dict()),
        "load": load,
        "authorship": json.dumps(asdict(authorship)),
    }


def update_marker(connection: Connection, properties: dict[str, Any]) -> None:
    connection.commit("MERGE (store:EntailStore) SET store += $properties", {"properties": properties})
