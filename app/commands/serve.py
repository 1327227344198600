"""The commands that start a server: the explorer, and the tools of a language model."""

from typing import Annotated

import typer

from entailgraph import api
from entailgraph.api import EXPLORER_HOST, EXPLORER_PORT
from entailgraph.commands import Panels
from entailgraph.commands.options import StoreOption, opened


def serve(
    store: StoreOption = None,
    port: Annotated[
        int, typer.Option("--port", min=0, max=65535, metavar="PORT", help="The port; 0 takes a free one.")
    ] = EXPLORER_PORT,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Listen on this address. There is no password.")
    ] = EXPLORER_HOST,
    allow_host: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Answer under this host name too; may be repeated.")
    ] = None,
    link: Annotated[
        list[str] | None,
        typer.Option(metavar="SOURCE=URL", help="Where a source's pages are, with {title} for each; may be repeated."),
    ] = None,
) -> None:
    """Explore the graph in a browser, and ask it over HTTP. It only reads."""
    links = {source: address for source, _, address in (given.partition("=") for given in link or ())}
    with opened(store) as kb:
        kb.serve(host=host, port=port, allow_host=allow_host, link=links)


def mcp(store: StoreOption = None) -> None:
    """Answer a language model's questions by MCP, on standard input and output. It only reads."""
    from entailgraph.mcp import serve_on_stdio

    with api.open(store) as kb:
        serve_on_stdio(kb)


COMMANDS: Panels = {"Ask": [serve, mcp]}
