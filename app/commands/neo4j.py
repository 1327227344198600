"""The commands for the local Neo4j. They import its modules late, as the driver comes with them."""

from typing import Annotated

import typer

from entailgraph.commands.options import Format, FormatOption
from entailgraph.commands.output import show
from entailgraph.commands.terminal import TERMINAL, say
from entailgraph.queries.results import Result

app = typer.Typer(name="neo4j", no_args_is_help=True, help="Run a local Neo4j, without Docker.")


@app.command()
def start(
    port: Annotated[
        int | None, typer.Option(min=1, max=65535, metavar="N", help="For Bolt.", show_default="7687, or a free one")
    ] = None,
    http_port: Annotated[
        int | None, typer.Option(min=1, max=65535, metavar="N", help="For Browser.", show_default="7474, or a free one")
    ] = None,
) -> None:
    """Start the local Neo4j unless it runs, and print its address."""
    from entailgraph.graph.stores.neo4j import server

    running = server.start(port, http_port, TERMINAL)
    say(f"Neo4j Browser is at {running.browser}; `entail neo4j status --show-password` tells how to log in.")
    print(running.address)


@app.command()
def stop() -> None:
    """Stop the local Neo4j. Its data stays."""
    from entailgraph.graph.stores.neo4j import server

    say("The local Neo4j has stopped." if server.stop() else "The local Neo4j was not running.")


@app.command()
def status(
    show_password: Annotated[bool, typer.Option("--show-password", help="Print the password too.")] = False,
    format: FormatOption = Format.table,
) -> None:
    """Say whether the local Neo4j runs, and where it and Neo4j Browser are."""
    from entailgraph.graph.stores.neo4j.local import USER, LocalServer, server_folder

    server = LocalServer.find()
    facts = {"state": "stopped"}
    if server and server.process():
        facts = {"state": "running", "address": server.address, "browser": server.browser}
    if server:
        facts |= {"version": server.version, "folder": str(server_folder()), "user": USER}
    if server and show_password:
        facts["password"] = server.password
    if format == Format.table:
        for name, value in facts.items():
            print(f"{name:<10}{value}")
    else:
        show(Result.of(list(facts), [facts]), format)
