"""The demo: a small wiki through the real pipeline, and a question of each kind."""

import shlex
import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from entailgraph import api, loaders
from entailgraph.commands import Panels
from entailgraph.commands.options import Format, ReplaceStore
from entailgraph.commands.output import show
from entailgraph.commands.terminal import TERMINAL, say

DEMO_WIKI = Path(loaders.__file__).with_name("demo.xml")
_TERM, _FIELD, _TYPE = "Adi Shamir", "cryptography", "American film directors born before 1950"
_MEMBER = "Steven Spielberg"
_QUERY = "MATCH ()-[r:ENTAILS]->() RETURN r.relation AS relation, count(*) AS rules ORDER BY rules DESC, relation"


def demo(
    store: Annotated[
        str | None, typer.Option("--store", metavar="STORE", help="Keep the graph in this folder, or in this Neo4j.")
    ] = None,
    replace: ReplaceStore = False,
) -> None:
    """Build the bundled sample wiki, and show the three uses."""
    with ExitStack() as stack:
        address = store or stack.enter_context(tempfile.TemporaryDirectory(prefix="entail-"))
        kb = stack.enter_context(api.build(DEMO_WIKI, address, replace=replace, progress=TERMINAL))
        for words, result in (
            (["entails", _TERM], kb.entails(_TERM)),
            (["why", _TERM, _FIELD], kb.why(_TERM, _FIELD)),
            (["members", _TYPE], kb.members(_TYPE)),
            (["why", _MEMBER, _TYPE], kb.why(_MEMBER, _TYPE)),
            (["cypher", _QUERY], kb.cypher(_QUERY)),
        ):
            typer.secho(f"\n$ entail {shlex.join(words)}", fg="cyan")
            show(result, Format.table)
    if not store:
        print(flush=True)
        say("To keep this graph and ask your own questions: entail demo --store entail-store")


COMMANDS: Panels = {"Build": [demo]}
