"""Puts the pages and the API together, and serves them."""

import ipaddress
import socket
from collections.abc import Collection, Mapping
from contextlib import suppress
from http import HTTPStatus
from importlib.metadata import version
from pathlib import Path

import numpy as np
import uvicorn
from fastapi import Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.middleware.body_limit import RequestBodyLimitMiddleware

from entailgraph.calls import Calls
from entailgraph.graph.errors import EntailError, InputError
from entailgraph.graph.progress import SILENT, Progress
from entailgraph.graph.search.chains import Scope
from entailgraph.graph.search.traversal import search_many
from entailgraph.queries.explore.browsing import whole_at_hand
from entailgraph.queries.explore.completion import index_of
from entailgraph.queries.explore.source_links import check_links
from entailgraph.service.models import MAX_BODY
from entailgraph.web.guards import Guard, answer_error, refuse_options_in_address
from entailgraph.web.layout import lay_out
from entailgraph.web.renewal import Renewal
from entailgraph.web.routes import api_routes

STATIC = Path(__file__).resolve().with_name("static")  # `uv run` installs links, which StaticFiles does not follow
VIEWS = ("/", "/term", "/entailed-by", "/type", "/types", "/taxonomy", "/why", "/search")
_WARMING_SEARCHES = 20_000


def create_app(
    kb: Calls, *, allow_host: Collection[str] = (), link: Mapping[str, str] | None = None, renew: bool = True
) -> FastAPI:
    """The explorer of an open store, for any ASGI server. Unless told not to, it `renew`s a stale snapshot."""
    check_links(kb.store, link or {})
    renewal = Renewal(kb.store)
    app = FastAPI(
        title="entailgraph",
        summary="Lexical entailment rules, read-only.",
        version=version("entailgraph"),
        lifespan=renewal.lifespan,
        docs_url=None,  # FastAPI's own pages load their scripts from the internet
        redoc_url=None,
        telemetry={"auto_configure": False, "tracing": False, "metrics": False, "logs": False},
        exception_handlers=dict.fromkeys((EntailError, RequestValidationError, HTTPException), answer_error)
        | {HTTPStatus.NOT_FOUND: _no_such_page},
        dependencies=[Depends(refuse_options_in_address)],
    )
    app.include_router(api_routes(kb, link or {}), dependencies=[Depends(renewal.notice_request)] * renew)
    app.post("/layout", include_in_schema=False)(lay_out)
    for view in VIEWS:
        app.get(view, include_in_schema=False)(lambda: FileResponse(STATIC / "index.html"))
    app.get("/docs", include_in_schema=False)(lambda: FileResponse(STATIC / "docs.html"))
    app.mount("/static", StaticFiles(directory=STATIC))
    app.mount("/swagger", StaticFiles(packages=[("fastapi_offline", "static")]))
    app.add_middleware(RequestBodyLimitMiddleware, max_body_size=MAX_BODY)
    app.add_middleware(Guard, hosts=allow_host)
    return app


async def _no_such_page(request: Request, error: Exception) -> Response:
    if request.url.path.startswith("/api/"):
        return await answer_error(request, error)
    return FileResponse(STATIC / "index.html", HTTPStatus.NOT_FOUND)


def serve(
    kb: Calls,
    host: str,
    port: int,
    allow_host: Collection[str] = (),
    link: Mapping[str, str] | None = None,
    progress: Progress = SILENT,
) -> None:
    """Serve until interrupted."""
    app = create_app(kb, allow_host=[host, *allow_host], link=link)
    with _listen(host, port) as listener, suppress(KeyboardInterrupt):
        _warm_up(kb, progress)
        bound, port = listener.getsockname()[:2]
        address = ipaddress.ip_address(bound)
        if not address.is_loopback:
            progress.note("The explorer has no password: whoever can reach this machine can read the graph.")
        shown = "localhost" if address.is_unspecified else f"[{host}]" if ":" in host else host
        progress.note(f"The explorer of {kb.store.address} is at http://{shown}:{port}/ (Ctrl-C stops it).")
        config = uvicorn.Config(app, log_level="warning", ws="none", server_header=False, timeout_graceful_shutdown=3)
        uvicorn.Server(config).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError, TypeError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise InputError(f"Cannot listen on {host}, port {port}: {cause}; choose another --port or --host.") from error
    # Connections inherit this. Without it, each answer's body waits 40 ms for the client to acknowledge its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


def _warm_up(kb: Calls, progress: Progress) -> None:
    """Do what the first requests would wait for: order the names, and load the compiled search."""
    if not (snapshot := whole_at_hand(kb.store)):
        progress.note("The graph will be read from Neo4j in the background; answers are slower until then.")
        return
    with progress.task("Preparing the explorer"):
        index_of(snapshot)
        next(search_many(snapshot, np.arange(min(len(snapshot.flags), _WARMING_SEARCHES)), Scope()))
