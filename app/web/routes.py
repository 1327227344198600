"""The JSON API. A route that has the name of a command gives its rows."""

import io
import threading
from collections.abc import Mapping
from typing import Annotated, Any
from urllib.parse import quote
from weakref import WeakKeyDictionary

from fastapi import APIRouter, Query, Response

from entailgraph.arguments import scope_of
from entailgraph.calls import Calls
from entailgraph.graph.search.snapshot import Snapshot
from entailgraph.graph.table_files import write_rows
from entailgraph.queries.ask.members import MIN_MEMBERS
from entailgraph.queries.explore import browsing, completion
from entailgraph.queries.explore.source_links import with_pages
from entailgraph.queries.results import Result
from entailgraph.web import models as m

_STARTING_POINTS = 8
_MEDIA_TYPES = {
    "csv": "text/csv",
    "tsv": "text/tab-separated-values",
    "json": "application/json",
    "jsonl": "application/jsonl",
}
_PROBLEMS: dict[int | str, dict[str, Any]] = {
    400: {"model": m.Problem, "description": "The request cannot be used."},
    404: {"model": m.Problem, "description": "There is no such term."},
    "default": {"model": m.Problem, "description": "413 for a body over the limit, 503 for a store out of reach."},
}


class _Surveys:
    """The answers that take a pass over the whole graph, kept for as long as it stays the same."""

    def __init__(self, kb: Calls) -> None:
        self._kb = kb
        self._types: WeakKeyDictionary[Snapshot, dict[int, Result]] = WeakKeyDictionary()
        self._starts: dict[str, list[str]] = {"terms": [], "types": []}
        self._surveying = threading.Lock()

    def starting_points(self) -> dict[str, list[str]]:
        """Mere examples, so they need not follow a change."""
        if not self._starts["terms"] and (snapshot := browsing.whole_at_hand(self._kb.store)):
            self._starts = browsing.starting_points(snapshot, _STARTING_POINTS)
        return self._starts

    def types(self, min_members: int) -> Result:
        """At least those of that size, whatever their share of proper names."""
        least = min(min_members, MIN_MEMBERS)
        with self._surveying:
            known = self._types.setdefault(self._kb.store.snapshot(), {})
            if least not in known:
                known[least] = self._kb.types(min_members=least, min_named_share=0)
            return known[least]


def api_routes(kb: Calls, links: Mapping[str, str]) -> APIRouter:
    api = APIRouter(prefix="/api", responses=_PROBLEMS, generate_unique_id_function=lambda route: route.name)
    surveys = _Surveys(kb)

    @api.get("/overview", response_model=m.Overview)
    def overview() -> Any:
        """What the graph was made from, and where to start."""
        info = kb.store.info()
        sources, qualifiers = (info.sources, info.qualifiers) if info else ((), ())
        return {"sources": [source.name for source in sources], "qualifiers": qualifiers, **surveys.starting_points()}

    @api.get("/complete", response_model=m.Page[m.Completion])
    def complete(asked: Annotated[m.Typed, Query()]) -> Any:
        """The senses of a text, and then the best-known terms that start with it."""
        return page_of(completion.complete(kb.store, asked.text, asked.limit))

    @api.get("/term", response_model=m.Term)
    def term(asked: Annotated[m.AboutTerm, Query()]) -> Any:
        """The term that a text means, with its definition, its aliases and the text's other senses."""
        return browsing.describe(kb.store, asked.term)

    @api.get("/entails", response_model=m.Page[m.Entailment])
    def entails(asked: Annotated[m.ChainsOfTerm, Query()]) -> Any:
        """What a term entails."""
        return page_of(kb.entails(asked.term, context=asked.context, **asked.options()), asked)

    @api.get("/entailed-by", response_model=m.Page[m.Entailment])
    def entailed_by(asked: Annotated[m.ChainsOfTerm, Query()]) -> Any:
        """What entails a term."""
        return page_of(kb.entailed_by(asked.term, context=asked.context, **asked.options()), asked)

    @api.get("/graph", response_model=m.Graph)
    def graph(asked: Annotated[m.GraphOfTerm, Query()]) -> Any:
        """The surest chains from a term, as terms and the rules between them."""
        return browsing.neighbourhood(kb.store, asked.term, scope_of(**asked.options()), asked.limit)

    @api.get("/rules", response_model=m.Page[m.Rule])
    def rules(asked: Annotated[m.AboutPair, Query()]) -> Any:
        """The rules that join two terms directly. Both names must be exact."""
        rows = with_pages(kb.store, browsing.rules_between(kb.store, asked.lhs, asked.rhs), links)
        return {"rows": rows, "total": len(rows), "notes": []}

    @api.get("/why", response_model=m.Page[m.Rule])
    def why(asked: Annotated[m.ChainOfPair, Query()]) -> Any:
        """The best chain between two terms, a row per step; no rows where there is none."""
        page = page_of(kb.why(asked.lhs, asked.rhs, context=asked.context, **asked.options()))
        return page | {"rows": with_pages(kb.store, page["rows"], links)}

    @api.get("/members", response_model=m.Page[m.Member])
    def members(asked: Annotated[m.MembersOfType, Query()]) -> Any:
        """The members of a natural type."""
        return page_of(kb.members(asked.type, subtypes=asked.subtypes, context=asked.context, **asked.options()), asked)

    @api.get(
        "/members/download",
        response_class=Response,
        responses={200: {"content": {media_type: {} for media_type in _MEDIA_TYPES.values()}}},
    )
    def download_members(asked: Annotated[m.MembersFile, Query()]) -> Response:
        """All the members as a file."""
        rows = kb.members(asked.type, subtypes=asked.subtypes, context=asked.context, **asked.options())
        out = io.StringIO()
        write_rows(out, asked.format, rows.fields, zip(*map(rows.column, rows.fields), strict=True))
        name = quote(f"{asked.type[:100]}.{asked.format}", safe="")
        headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{name}"}
        return Response(out.getvalue(), headers=headers, media_type=_MEDIA_TYPES[asked.format])

    @api.get("/types", response_model=m.Page[m.NaturalType])
    def types(asked: Annotated[m.NaturalTypes, Query()]) -> Any:
        """The natural types, largest first. The first request reads the whole graph."""
        every = surveys.types(asked.min_members)
        rows = zip(*map(every.column, every.fields), strict=True)
        kept = [row for row in rows if row[1] >= asked.min_members and row[2] >= asked.min_named_share]
        return page_of(Result.of(every.fields, kept), asked)

    @api.get("/expand", response_model=m.Page[m.Expansion])
    def expand(asked: Annotated[m.QueryToExpand, Query()]) -> Any:
        """The names that entail each term of a query, best first."""
        return page_of(kb.expand(asked.query, context=asked.context, limit=asked.limit, **asked.options()))

    @api.post("/score", response_model=m.Page[m.Score])
    def score(asked: m.Pairs) -> Any:
        """A confidence for each pair, in order; 0 for no chain or an unknown term."""
        return page_of(kb.score(asked.pairs, context=asked.context, **asked.options()))

    @api.post("/resolve", response_model=m.Page[m.Resolved])
    def resolve(asked: m.Texts) -> Any:
        """The term that each text means."""
        return page_of(kb.resolve(asked.texts, context=asked.context))

    return api


def page_of(result: Result, paging: m.Paging | None = None) -> dict[str, Any]:
    part = result[paging.offset : paging.offset + paging.limit] if paging else result
    rows = zip(*map(part.column, part.fields), strict=True) if part else ()
    return {
        "rows": [dict(zip(part.fields, row, strict=True)) for row in rows],
        "total": len(result),
        "notes": result.notes,
    }
