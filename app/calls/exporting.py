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

if TYPE_CHECKING:
    pass


class Exporting(Base):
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
