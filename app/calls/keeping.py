"""The calls that change a store, or tell what it holds."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import closing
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
from entailgraph.queries.results import Result

if TYPE_CHECKING:
    from entailgraph.building import Sources


class Keeping(Base):
    def stats(self) -> Result:
        """Counts by kind, method, relation and source, and what was skipped and why: group, name, count."""
        from entailgraph.queries.ask.stats import stats

        return stats(self.store, self._progress)

    def add(self, sources: Sources, *, qualifier: str | None = None, **options: Unpack[SourceOptions]) -> bool:
        """Add sources, and say whether any of them was new."""
        from entailgraph import building

        return building.add(self.store, sources, qualifier, options, self._progress)

    def derive(self, *, type: Names = None, dry_run: bool = False, **options: Unpack[ChainOptions]) -> Result:
        """Replace the DERIVED and MEMBER_OF edges, for all terms or some types: edge, count."""
        from entailgraph.queries.cypher.derivation import derive

        with as_only_writer(self.store, wanted=not dry_run):
            return derive(self.store, several(type), scope_of(**options), dry_run, self._progress)

    def copy(
        self,
        target: Location,
        *,
        replace: bool = False,
        type: Names = None,
        terms: Location | Iterable[str] | None = None,
        **options: Unpack[ChainOptions],
    ) -> None:
        """Copy the graph to another store: all of it, or some types and terms with what they entail."""
        from entailgraph.queries.export import writing as export

        is_part = bool(type) or terms is not None
        if not is_part and scope_of(**options) != scope_of():
            raise InputError("A whole graph is copied with all its rules; options for chains need --type or --terms.")
        with closing(open_store(target)) as other, as_only_writer(other):
            check_replaceable(other, replace)
            if is_part:
                texts = [] if terms is None else names_of(terms)
                export.copy_part(self.store, other, several(type), texts, scope_of(**options), self._progress)
            else:
                export.copy_all(self.store, other, self._progress)

    def cypher(
        self, query: str, parameters: Mapping[str, Any] | None = None, *, write: bool = False, timeout: float = 60
    ) -> Result:
        """The rows of a Cypher query, or of the library's query of that name."""
        from entailgraph.queries.cypher import library

        rows = library.run(self.store, query, parameters or {}, write=write, timeout=timeout, progress=self._progress)
        return Result.of(list(rows[0]) if rows else [], rows)
