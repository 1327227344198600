"""The command line."""

import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from entailgraph.commands import applying, corpora, cypher, demo, export, judging, neo4j, questions, serve, stores
from entailgraph.commands.options import with_label
from entailgraph.commands.terminal import say
from entailgraph.graph.errors import EntailError, UnknownTermError
from entailgraph.graph.unwanted_imports import keep_pandas_from_arrow

NOT_FOUND, FAULT = 1, 2  # exit statuses
_BETWEEN_COLLECTIONS = 100_000  # new objects; importing a library makes many, and no garbage

app = typer.Typer(name="entail", no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)

for _panel in ("Build", "Ask", "Apply", "Corpus", "Keep", "Judge"):
    for _module in (demo, questions, cypher, serve, applying, corpora, stores, export, judging):
        for _command in _module.COMMANDS.get(_panel, ()):
            app.command(rich_help_panel=_panel)(with_label(_command))
app.add_typer(neo4j.app, rich_help_panel="Keep")


def _print_version(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version

        print(f"entailgraph {version('entailgraph')}")
        raise typer.Exit


@app.callback()
def _entail(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    """Lexical entailment rules from Wikipedia, as a weighted graph in Neo4j or in a folder."""


def main(arguments: Sequence[str] | None = None) -> None:
    if arguments is None:  # the process is ours
        gc.freeze()  # collections, the one at exit too, then pass over all that was imported
        atexit.register(gc.freeze)
        gc.set_threshold(_BETWEEN_COLLECTIONS)
        keep_pandas_from_arrow()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="")
    try:
        app(arguments, prog_name="entail")
    except SystemExit as exit:
        # Typer ends with 1 where the reader of our output has had enough, as `head` does.
        if not isinstance(exit.__context__, BrokenPipeError):
            raise
    except Exception as error:
        if os.environ.get("ENTAIL_DEBUG"):
            raise
        say(_sentence(error))
        sys.exit(NOT_FOUND if isinstance(error, UnknownTermError) else FAULT)


def _sentence(error: Exception) -> str:
    if isinstance(error, EntailError):
        return " ".join(str(error).splitlines())
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror}."
    cause = str(error).partition("\n")[0]
    return f"entail failed with {type(error).__name__}: {cause} (ENTAIL_DEBUG=1 shows where)."
