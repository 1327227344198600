"""The calls that give a graph in another form."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from entailgraph.arguments import (
    ChainOptions,
    Location,
    Names,
    limit_of,
    names_of,
    scope_of,
    several,
)
from entailgraph.calls.base import Base
from entailgraph.graph.search.chains import DEFAULT_CUT_OFF

if TYPE_CHECKING:
    from entailgraph.queries.results import Result


class Exporting(Base):
    def taxonomy(
        self,
        root: str,
        terms: Location | Iterable[str] | None = None,
        *,
        depth: int | None = None,
        min_confidence: float = DEFAULT_CUT_OFF,
    ) -> Result:
        """A tree of the kinds under a root; with `terms`, over just those, as spelt: child, parent, confidence."""
        from entailgraph.queries.export.taxonomy import taxonomy

        return taxonomy(self.store, root, scope_of(min_confidence), None if terms is None else names_of(terms), depth)

    def export(
        self,
        file: Location,
        *,
        format: str | None = None,
        replace: bool = False,
        type: Names = None,
        terms: Location | Iterable[str] | None = None,
        ambiguous: bool = False,
        query_time: bool = False,
        limit: int = 0,
        base_uri: str | None = None,
        **options: Unpack[ChainOptions],
    ) -> int | str:
        """Write a file, and give the number of its entries; as `neo4j-import`, give the command that loads them."""
        from entailgraph.queries.export import writing as export

        order = export.Order(
            scope_of(**options),
            has_cut_off="min_confidence" in options,
            types=several(type),
            texts=None if terms is None else names_of(terms),
            ambiguous=ambiguous,
            query_time=query_time,
            limit=limit_of(limit),
            base_uri=base_uri,
        )
        return export.export(self.store, Path(file), format, replace, order, self._progress)
