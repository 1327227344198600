"""Times every command through the command line, Python, HTTP and MCP.

uv run python benchmarks/interfaces.py STORE [--neo4j] [--changes] [--only NAME]

STORE is a folder, a Neo4j address, or "demo". It is only read: changes are made to a copy.
"""

import argparse
import asyncio
import inspect
import os
import re
import shutil
import statistics
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import requests
from build_measuring import ENTAIL, children_cpu, hardware
from interface_cases import Inputs, Table
from mcp import Client, StdioServerParameters
from neo4j_load import new_server

import entailgraph
from entailgraph.commands.demo import DEMO_WIKI

HEADER = "| command | command line | its CPU time | Python | HTTP | MCP |\n|---|---|---|---|---|---|"
_WITHOUT_STORE = ("build", "extract", "diff")
_FLAGS = {("export", "format"): "as"}
_POSTED = ("score", "resolve")


def by_command_line(store, case):
    """A whole process. Gives its wall and CPU time."""
    words = [case.command, *map(_file_of, case.arguments.values())]
    for name, value in (({} if case.command in _WITHOUT_STORE else {"store": store}) | case.options).items():
        words += [f"--{_FLAGS.get((case.command, name), name).replace('_', '-')}", *[value] * (value is not True)]
    cpu, start = children_cpu(), time.perf_counter()
    done = subprocess.run([ENTAIL, *map(str, words)], capture_output=True, text=True)
    if done.returncode > 1:  # 1 is an unknown term, or no chain
        print(f"<!-- {case.command}: {done.stderr.strip().splitlines()[-1]} -->")
    return time.perf_counter() - start, children_cpu() - cpu


def in_python(kb, case):
    """With the first hundred rows read, as the servers give them."""
    call = getattr(entailgraph if case.command in _WITHOUT_STORE else kb, case.command.replace("-", "_"))
    start = time.perf_counter()
    with suppress(entailgraph.UnknownTermError, entailgraph.InputError):
        if isinstance(result := call(*map(_file_of, case.arguments.values()), **case.options), entailgraph.Result):
            list(map(result[:100].column, result.fields))
    return time.perf_counter() - start


def by_http(session, address, case):
    asked, start = _question(case), time.perf_counter()
    url = f"{address}api/{case.command}"
    answer = session.post(url, json=asked) if case.command in _POSTED else session.get(url, params=asked)
    assert answer.status_code < 500, answer.text
    return time.perf_counter() - start


async def by_mcp(store, draws):
    """The times by the name of the case."""
    times = {}
    server = StdioServerParameters(command=str(ENTAIL), args=["mcp", "--store", store], env=dict(os.environ))
    async with Client(server) as client:
        tools = {tool.name for tool in (await client.list_tools()).tools}
        for name, case in (item for draw in draws for item in draw.items() if item[1].command in tools):
            start = time.perf_counter()
            await client.call_tool(case.command, _question(case))
            times.setdefault(name, []).append(time.perf_counter() - start)
    return times


def _file_of(value):
    return value.path if isinstance(value, Table) else value


def _question(case):
    return {name: each.rows if isinstance(each, Table) else each for name, each in case.arguments.items()}


@contextmanager
def explorer(store):
    """A session, the server's address, and the commands that it has a route for."""
    command = [ENTAIL, "serve", "--store", store, "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server, requests.Session() as session:
        try:
            address = next(found[0] for line in server.stderr if (found := re.search(r"http://\S+/", line)))
            session.trust_env = False
            paths = session.get(f"{address}openapi.json").json()["paths"]
            yield session, address, {path.removeprefix("/api/") for path in paths}
        finally:
            server.terminate()


def report(store, kb, draws, processes):
    """The command line gets the first draws, and the others all the rest."""
    if not draws[0]:
        return
    by_process, warm = draws[:processes], draws[processes:]
    with ExitStack() as stack:
        is_served = any(case.command in ("entails", "members", "types") for case in draws[0].values()) and warm
        session, address, routes = stack.enter_context(explorer(store)) if is_served else (None, None, ())
        tools = asyncio.run(by_mcp(store, warm)) if is_served else {}
        for name, case in draws[0].items():
            walls, cpus = zip(*(by_command_line(store, draw[name]) for draw in by_process), strict=True)
            calls = [in_python(kb, draw[name]) for draw in warm]
            served = [by_http(session, address, draw[name]) for draw in warm if case.command in routes]
            cells = map(_spread, (walls, cpus, calls, served, tools.get(name)))
            print(f"| {name} | {' | '.join(cells)} |", flush=True)


def _spread(times):
    """The median, and of many times the ninth decile."""
    if not times:
        return ""
    median = _duration(statistics.median(times))
    return f"{median} ({_duration(sorted(times)[len(times) * 9 // 10 - 1])})" if len(times) >= 10 else median


def _duration(seconds):
    return (
        f"{seconds:.3g} s"
        if seconds >= 1
        else f"{seconds * 1e3:.2g} ms"
        if seconds < 0.01
        else f"{seconds * 1e3:.0f} ms"
    )


def main():
    parser = argparse.ArgumentParser(description=inspect.cleandoc(__doc__))
    parser.add_argument("store")
    parser.add_argument("--neo4j", action="store_true", help="copy it to a new local server, and ask that")
    parser.add_argument("--changes", action="store_true", help="also the commands that write, and those for a corpus")
    parser.add_argument("--only", action="append", help="this row, or all questions, surveys or changes")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--calls", type=int, default=20, help="of each question, in Python and to each server")
    parser.add_argument("--processes", type=int, default=3, help="for each question")
    parser.add_argument("--once", action="store_true", help="surveys and changes by the command line alone")
    options = parser.parse_args()
    with ExitStack() as stack:
        store, folder = options.store, Path(stack.enter_context(tempfile.TemporaryDirectory()))
        if store == "demo":
            entailgraph.build(DEMO_WIKI, store := str(folder / "demo")).close()
        if options.neo4j or (options.changes and "://" in store):
            with entailgraph.open(store) as original:
                original.copy(store := stack.enter_context(new_server()).address)
        elif options.changes:
            store = str(shutil.copytree(store, folder / "copy"))
        kb = stack.enter_context(entailgraph.open(store))
        inputs = Inputs(kb, folder, options.seed)
        print(f"{hardware()}; {options.store}{' in Neo4j' * options.neo4j}\n\n{HEADER}")
        few = (1, 0 if options.once else 1)
        groups = {inputs.questions: (options.processes, options.calls), inputs.surveys: few}
        for draw, (processes, calls) in (groups | {inputs.changes: few} if options.changes else groups).items():
            draws = [draw() for _ in range(processes + calls)]
            if options.only and draw.__name__ not in options.only:
                draws = [{name: case for name, case in each.items() if name in options.only} for each in draws]
            report(store, kb, draws, processes)


if __name__ == "__main__":
    main()
