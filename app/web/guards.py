"""What keeps other web sites from the server, and the sentences that it gives for a bad request."""

import ipaddress
from collections.abc import Collection
from urllib.parse import urlsplit

from fastapi import Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from entailgraph.graph.errors import InputError, UnknownTermError
from entailgraph.service.models import MAX_BODY, fault_sentence

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
_TEXT_ONLY = "; require-trusted-types-for 'script'"  # the browser refuses to take a string for HTML
_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


class Guard:
    """A site can point its own name at loopback, and then read the answers; so a name must be one that we know."""

    def __init__(self, app: ASGIApp, hosts: Collection[str]) -> None:
        self._app = app
        self._hosts = {"localhost", *map(str.lower, hosts)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        # Swagger UI renders the API's own descriptions as HTML.
        policy = _POLICY if scope["path"] == "/docs" else _POLICY + _TEXT_ONLY

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update({**_HEADERS, "Content-Security-Policy": policy})
            await send(message)

        return await (self._refusal(Headers(scope=scope)) or self._app)(scope, receive, send_guarded)

    def _refusal(self, headers: Headers) -> JSONResponse | None:
        if not self._is_ours(headers.get("host", "")):
            return _problem(400, "The server does not know this host name; start it with --allow-host NAME.")
        if headers.get("sec-fetch-site") == "cross-site" and headers.get("sec-fetch-dest") != "document":
            return _problem(403, "Pages of other sites may link to the explorer, but not call it.")
        length = headers.get("content-length", "")
        if length.isdecimal() and int(length) > MAX_BODY:
            return _problem(413, f"A request's body is at most {MAX_BODY:,} bytes.")
        return None

    def _is_ours(self, host: str) -> bool:
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return name in self._hosts or bool(ipaddress.ip_address(name))
        except ValueError:
            return False


def refuse_options_in_address(request: Request) -> None:
    """A POST takes its options from its body, and would answer as if those in its address were not there."""
    if request.method == "POST" and request.query_params:
        raise InputError(f"Put {next(iter(request.query_params))[:100]} in the body of a POST, and not in its address.")


async def answer_error(_: Request, error: Exception) -> JSONResponse:
    match error:
        case UnknownTermError():
            return JSONResponse({"detail": str(error), "suggestions": error.suggestions}, 404)
        case InputError():
            return _problem(400, str(error))
        case RequestValidationError():
            return _problem(400, fault_sentence(error.errors()[0], skipped=1))
        case HTTPException():
            return JSONResponse({"detail": f"{error.detail}.", "suggestions": []}, error.status_code, error.headers)
        case _:
            return _problem(503, str(error))


def _problem(status: int, sentence: str) -> JSONResponse:
    return JSONResponse({"detail": sentence.encode(errors="replace").decode(), "suggestions": []}, status)
