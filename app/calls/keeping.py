"""The calls that change a store, or tell what it holds."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from entailgraph.arguments import (
    ChainOptions,
    Location,
    Names,
    SourceOptions,
    names_of,
    scope_of,
    several,
)
from entailgraph.calls.base import Base
from entailgraph.graph.errors import InputError
from entailgraph.graph.stores import as_only_writer, check_replaceable, open_store
from entailgraph.graph.wording import listed
from entailgraph.queries.results import Result

if TYPE_CHECKING:
    from entailgraph.building import Sources


class Keeping(Base):
    def stats(self) -> Result:
        """Counts by kind, method, relation and source, and what was skipped and why: group, name, count."""
        from entailgraph.queries.ask.stats import stats

        return stats(self.store, self._progress)

    def sources(self) -> Result:
        """What the graph is made from: name, kind, pages, rules, manual, qualifier, given."""
        from entailgraph.queries.ask.stats import sources

        return sources(self.store, self._progress)

    def add(self, sources: Sources, *, qualifier: str | None = None, **options: Unpack[SourceOptions]) -> bool:
        """Add sources, each in place of any of its name, and say whether that changed the store."""
        from entailgraph import building

        return building.add(self.store, sources, qualifier, options, self._progress)

    def remove(self, names: Names, *, workers: int | None = None) -> None:
        """Take sources out, by the names that `sources` gives."""
        from entailgraph import building

        building.remove(self.store, several(names), workers, self._progress)

    def diff(
        self, new: Location, *, type: Names = None, label: str | None = None, **options: Unpack[ChainOptions]
    ) -> Result:
        """What differs in another store, or in its members of some types: change, lhs, rhs, relation, old, new."""
        from entailgraph.queries.ask import comparing

        if not type and scope_of(**options) != scope_of():
            raise InputError("Whole graphs are compared by all their rules; options for chains need --type.")
        with closing(open_store(new, label)) as other:
            if type:
                return comparing.compare_members(self.store, other, several(type), scope_of(**options))
            return comparing.compare_graphs(self.store, other, self._progress)

    def derive(
        self, *, type: Names = None, taxonomy: Names = None, dry_run: bool = False, **options: Unpack[ChainOptions]
    ) -> Result:
        """Write chains as edges: all, those to some types or phrases, or the trees under some roots: edge, count."""
        from entailgraph.queries.cypher.derivation import derive

        with as_only_writer(self.store, wanted=not dry_run):
            return derive(self.store, several(type), several(taxonomy), scope_of(**options), dry_run, self._progress)

    def copy(
        self,
        target: Location,
        *,
        replace: bool = False,
        type: Names = None,
        terms: Location | Iterable[str] | None = None,
        label: str | None = None,
        **options: Unpack[ChainOptions],
    ) -> None:
        """Copy the graph to another store, or add to that some types and terms with what they entail."""
        from entailgraph import building
        from entailgraph.queries.record_views import part_of

        is_part = bool(type) or terms is not None
        if not is_part and scope_of(**options) != scope_of():
            raise InputError("A whole graph is copied with all its rules; options for chains need --type or --terms.")
        with closing(open_store(target, label)) as other, other.writing():
            if not is_part:
                check_replaceable(other, replace)
                building.copy_graph(self.store, other, self._progress)
                return
            types, texts = several(type), [] if terms is None else names_of(terms)
            listing = [Path(terms).name] if isinstance(terms, str | os.PathLike) else [listed(texts)] if texts else []
            with part_of(self.store, types, texts, scope_of(**options), self._progress) as part:
                building.copy_part(part, f"copy of {', '.join([*types, *listing])}", other, replace, self._progress)

    def cypher(
        self, query: str, parameters: Mapping[str, Any] | None = None, *, write: bool = False, timeout: float = 60
    ) -> Result:
        """The rows of a Cypher query, or of the library's query of that name."""
        from entailgraph.queries.cypher import library

        rows = library.run(self.store, query, parameters or {}, write=write, timeout=timeout, progress=self._progress)
        return Result.of(list(rows[0]) if rows else [], rows)
