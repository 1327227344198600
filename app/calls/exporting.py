"""The calls that give a graph in another form."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from entailgraph.arguments import (
    ChainOptions,
    Documents,
    Location,
    Names,
    limit_of,
    names_of,
    scope_of,
    several,
)
from entailgraph.calls.base import Base
from entailgraph.graph.errors import InputError
from entailgraph.graph.search.chains import DEFAULT_CUT_OFF

if TYPE_CHECKING:
    from entailgraph.queries.results import Result


class Exporting(Base):
    def taxonomy(
        self,
        root: str | None = None,
        terms: Location | Iterable[str] | None = None,
        *,
        depth: int | None = None,
        min_confidence: float = DEFAULT_CUT_OFF,
        documents: Documents | None = None,
        topics: int | None = None,
        columns: Mapping[str, str] | None = None,
        lines: bool = False,
    ) -> Result:
        """A tree of the kinds under a root; with `terms`, over just those, as spelt: child, parent, confidence.

        With `documents`, a tree of their topics, whose rows also have `kind` and `documents`. It needs no graph.
        """
        if documents is not None:
            if terms is not None or depth is not None:
                raise InputError("--documents makes its own tree, so it cannot be used with --terms or --depth.")
            from entailgraph.loaders.questions.documents import read_documents
            from entailgraph.queries.corpus.topics import topic_tree

            return topic_tree(read_documents(documents, self._progress, columns, lines, titled=True), topics, root)
        if topics is not None or columns or lines:
            raise InputError("--topics, --columns and --lines are for --documents.")
        from entailgraph.queries.export.taxonomy import taxonomy

        texts = None if terms is None else names_of(terms)
        return taxonomy(self.store, root or "", scope_of(min_confidence), texts, depth)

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
