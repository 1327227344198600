"""A read-only server of the Model Context Protocol. It needs the extra `mcp`."""

from entailgraph.graph.errors import InputError

try:
    from entailgraph.mcp.server import create_server, serve_on_stdio
except ModuleNotFoundError as error:
    raise InputError(f'The MCP server needs {error.name}; in the clone, run `pip install ".[mcp]"`.') from error

__all__ = ["create_server", "serve_on_stdio"]
