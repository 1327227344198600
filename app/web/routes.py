"""The JSON API. A route that has the name of a command gives its rows."""

import codecs
import io
import threading
from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any
from urllib.parse import quote
from weakref import WeakKeyDictionary

from fastapi import APIRouter, Query, Response

from entailgraph.arguments import scope_of
from entailgraph.calls import Calls
from entailgraph.graph.relations import IS_A
from entailgraph.graph.search.snapshot import Snapshot
from entailgraph.graph.table_files import write_rows
from entailgraph.queries.ask.members import MIN_MEMBERS
from entailgraph.queries.explore import browsing, completion, guiding
from entailgraph.queries.explore.source_links import with_pages
from entailgraph.queries.results import Result
from entailgraph.service import models as m
from entailgraph.service import rows as r
from entailgraph.service.answers import Answers, page_of

_STARTING_POINTS = 8
_MEDIA_TYPES = {
    "csv": "text/csv",
    "tsv": "text/tab-separated-values",
    "json": "application/json",
    "jsonl": "application/jsonl",
}
_FILE: dict[str, Any] = {
    "response_class": Response,
    "responses": {200: {"content": {media_type: {} for media_type in _MEDIA_TYPES.values()}}},
}
_PROBLEMS: dict[int | str, dict[str, Any]] = {
    400: {"model": r.Problem, "description": "The request cannot be used."},
    404: {"model": r.Problem, "description": "There is no such term."},
    "default": {"model": r.Problem, "description": "413 for a body over the limit, 503 for a store out of reach."},
}


class _Surveys:
    """The answers that take a pass over the whole graph, kept for as long as it stays the same."""

    def __init__(self, kb: Calls) -> None:
        self._kb = kb
        self._types: WeakKeyDictionary[Snapshot, dict[int, Result]] = WeakKeyDictionary()
        self._starts: WeakKeyDictionary[Snapshot, dict[str, list[str]]] = WeakKeyDictionary()
        self._surveying = threading.Lock()

    def starting_points(self) -> dict[str, list[str]]:
        """None while the graph is being read back from a server."""
        if not (snapshot := browsing.whole_at_hand(self._kb.store)):
            return {"terms": [], "types": []}
        if snapshot not in self._starts:
            self._starts[snapshot] = browsing.starting_points(snapshot, _STARTING_POINTS)
        return self._starts[snapshot]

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
    answers, surveys = Answers(kb, links), _Surveys(kb)
    _add_browsing(api, kb, links, surveys)
    _add_chains(api, answers)
    _add_lists(api, kb, answers, surveys)
    return api


def _add_browsing(api: APIRouter, kb: Calls, links: Mapping[str, str], surveys: _Surveys) -> None:
    @api.get("/overview", response_model=r.Overview)
    def overview() -> Any:
        """What the graph was made from, and where to start."""
        info = kb.store.info()
        sources, qualifiers = (info.sources, info.qualifiers) if info else ((), ())
        return {"sources": [source.name for source in sources], "qualifiers": qualifiers, **surveys.starting_points()}

    @api.get("/complete", response_model=r.Page[r.Completion])
    def complete(asked: Annotated[m.Typed, Query()]) -> Any:
        """The senses of a text, and then the best-known terms that start with it."""
        return page_of(completion.complete(kb.store, asked.text, asked.limit))

    @api.get("/destination", response_model=r.Destination)
    def destination(asked: Annotated[m.AboutQuery, Query()]) -> Any:
        """Whether typed words ask for a term or for a list."""
        return {"view": guiding.view_for(kb.store, asked.query)}

    @api.get("/term", response_model=r.Term)
    def term(asked: Annotated[m.AboutTerm, Query()]) -> Any:
        """The term that a text means, with its definition, its aliases and the text's other senses."""
        return browsing.describe(kb.store, asked.term)

    @api.get("/graph", response_model=r.Graph)
    def graph(asked: Annotated[m.GraphOfTerm, Query()]) -> Any:
        """The surest chains from a term, as terms and the rules between them."""
        return browsing.neighbourhood(kb.store, asked.term, scope_of(**asked.options()), asked.limit)

    @api.get("/rules", response_model=r.Page[r.Rule])
    def rules(asked: Annotated[m.AboutPair, Query()]) -> Any:
        """The rules that join two terms directly. Both names must be exact."""
        rows = with_pages(kb.store, browsing.rules_between(kb.store, asked.lhs, asked.rhs), links)
        return {"rows": rows, "total": len(rows), "notes": []}

    @api.post("/corrections", **_FILE)
    def corrections(asked: m.Marks) -> Response:
        """A file that rejects these pairs, for `entail add`. The graph stays as it is."""
        rows = [(lhs, rhs, IS_A, 0) for lhs, rhs in asked.pairs]
        return _file("corrections", m.FileFormat.csv, ("lhs", "rhs", "relation", "weight"), rows)


def _add_chains(api: APIRouter, answers: Answers) -> None:
    @api.get("/entails", response_model=r.Page[r.Entailment])
    def entails(asked: Annotated[m.ChainsOfTerm, Query()]) -> Any:
        """What a term entails."""
        return answers.entails(asked)

    @api.get("/entailed-by", response_model=r.Page[r.Entailment])
    def entailed_by(asked: Annotated[m.ChainsOfTerm, Query()]) -> Any:
        """What entails a term."""
        return answers.entailed_by(asked)

    @api.get("/why", response_model=r.Page[r.Rule])
    def why(asked: Annotated[m.ChainOfPair, Query()]) -> Any:
        """The best chain between two terms, or every part of a phrase's reason; no rows where there is none."""
        return answers.why(asked)

    @api.get("/other-chains", response_model=r.Page[r.Chance])
    def other_chains(asked: Annotated[m.AboutPair, Query()]) -> Any:
        """The pairs near this one that have a chain: itself at a lower cut-off, turned round, or in other senses."""
        return answers.other_chains(asked)

    @api.get("/expand", response_model=r.Page[r.Expansion])
    def expand(asked: Annotated[m.QueryToExpand, Query()]) -> Any:
        """The names that entail each term of a query, best first."""
        return answers.expand(asked)

    @api.post("/score", response_model=r.Page[r.Score])
    def score(asked: m.Pairs) -> Any:
        """A confidence for each pair, in order; 0 for no chain or an unknown term."""
        return answers.score(asked)

    @api.post("/resolve", response_model=r.Page[r.Resolved])
    def resolve(asked: m.Names) -> Any:
        """The term that each name means."""
        return answers.resolve(asked)


def _add_lists(api: APIRouter, kb: Calls, answers: Answers, surveys: _Surveys) -> None:
    @api.get("/members", response_model=r.Page[r.Member])
    def members(asked: Annotated[m.MembersOfType, Query()]) -> Any:
        """The members of a type or a phrase."""
        return answers.members(asked)

    @api.get("/members/download", **_FILE)
    def download_members(asked: Annotated[m.MembersFile, Query()]) -> Response:
        """All the members as a file."""
        result = answers.all_members(asked)
        rows = (list(row.values()) for row in page_of(result, asked)["rows"])
        return _file(asked.type, asked.format, result.fields, rows)

    @api.get("/reading", response_model=r.Page[r.Part])
    def reading(asked: Annotated[m.AboutType, Query()]) -> Any:
        """How a phrase is read, a row for each part."""
        return page_of(kb.reading(guiding.as_typed(kb.store, asked.type)))

    @api.get("/subtypes", response_model=r.Page[r.Subtype])
    def subtypes(asked: Annotated[m.SubtypesOfType, Query()]) -> Any:
        """The subtypes of a type, largest first."""
        text = guiding.as_typed(kb.store, asked.type)
        return page_of(guiding.subtypes_by_size(kb.store, text, scope_of(asked.min_confidence)), asked)

    @api.get("/types", response_model=r.Page[r.NaturalType])
    def types(asked: Annotated[m.NaturalTypes, Query()]) -> Any:
        """The natural types, largest first. The first request reads the whole graph."""
        every = surveys.types(asked.min_members)
        rows = zip(*map(every.column, every.fields), strict=True)
        kept = [row for row in rows if row[1] >= asked.min_members and row[2] >= asked.min_named_share]
        return page_of(Result.of(every.fields, kept), asked)

    @api.get("/taxonomy", response_model=r.Page[r.Branch])
    def taxonomy(asked: Annotated[m.KindsOfRoot, Query()]) -> Any:
        """The tree of kinds under a root. Each row comes right after that of its parent."""
        return answers.taxonomy(asked)

    @api.post("/taxonomy", response_model=r.Page[r.Branch])
    def arrange_terms(asked: m.Vocabulary) -> Any:
        """The same over your own terms."""
        return answers.taxonomy(asked)


def _file(stem: str, format: m.FileFormat, fields: Sequence[str], rows: Iterable[Sequence[Any]]) -> Response:
    out = io.StringIO()
    write_rows(out, format, fields, rows)
    mark = (
        codecs.BOM_UTF8 if _MEDIA_TYPES[format].startswith("text/") else b""
    )  # without it, Excel guesses the encoding
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(f'{stem[:100]}.{format}', safe='')}"}
    return Response(mark + out.getvalue().encode(), headers=headers, media_type=_MEDIA_TYPES[format])
