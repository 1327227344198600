"""The explorer and its JSON API. They need the extra `web`."""

from entailgraph.graph.errors import InputError

try:
    from entailgraph.web.server import create_app, serve
except ModuleNotFoundError as error:
    raise InputError(f'The explorer needs {error.name}; in the clone, run `pip install ".[web]"`.') from error

__all__ = ["create_app", "serve"]
