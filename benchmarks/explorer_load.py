"""Starts `entail serve`, and lets 16 clients browse it for a minute without pause.

python benchmarks/explorer_load.py STORE [--clients N] [--seconds S]
"""

import argparse
import http.client
import json
import random
import re
import subprocess
import sys
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode

import numpy as np
import psutil
from query_timing import random_articles

import entailgraph


class Client:
    """Makes the requests that the pages make."""

    def __init__(self, port, seed):
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
        self.random = random.Random(seed)
        self.times, self.errors = defaultdict(list), Counter()

    def ask(self, route, body=None, **parameters):
        path = f"/{route}" if body else f"/api/{route}?{urlencode(parameters)}"
        start = time.perf_counter()
        try:
            headers = {"Content-Type": "application/json"}
            self.connection.request("POST" if body else "GET", path, body and json.dumps(body), headers)
            answer = self.connection.getresponse()
            content, outcome = answer.read(), answer.status
        except (OSError, http.client.HTTPException) as error:
            self.connection.close()
            outcome = type(error).__name__
        self.times[route].append(time.perf_counter() - start)
        if outcome == 200:
            return json.loads(content)
        self.errors[f"{outcome} {path}"] += 1
        return None

    def browse(self, articles, end):
        while time.monotonic() < end:
            self.visit(self.random.choice(articles))
        return self

    def visit(self, term):
        """Type a name, see its graph and one rule, then a chain from it, and the members of one of its types."""
        for length in (1, 3, 6):
            self.ask("complete", text=term[:length], limit=8)
        self.ask("term", term=term)
        graph, entailed = self.ask("graph", term=term), self.ask("entails", term=term, limit=50)
        if not (graph and entailed and graph["rules"]):
            return
        places = {node["term"]: at for at, node in enumerate(graph["terms"])}
        boxes = [{"width": 60 + 7 * len(name), "height": 29} for name in places]
        links = [
            {"start": places[r["lhs"]], "end": places[r["rhs"]], "width": 50, "height": 20} for r in graph["rules"]
        ]
        self.ask("layout", {"boxes": boxes, "links": links})
        rule = self.random.choice(graph["rules"])
        self.ask("rules", lhs=rule["lhs"], rhs=rule["rhs"])
        self.ask("why", lhs=term, rhs=self.random.choice(entailed["rows"])["term"])
        if types := [row["term"] for row in entailed["rows"] if row["relation"] == "is-a"]:
            self.ask("members", type=self.random.choice(types), limit=50)


def report(clients, seconds):
    times = {route: [time for client in clients for time in client.times[route]] for route in list(clients[0].times)}
    times["all"] = [time for taken in times.values() for time in taken]
    print("| route | requests | median | 99th percentile |\n|---|---|---|---|")
    for route, taken in times.items():
        median, slow = np.percentile(taken, [50, 99]) * 1e3
        print(f"| {route} | {len(taken):,} | {median:,.1f} ms | {slow:,.1f} ms |")
    errors = sum((client.errors for client in clients), Counter())
    print(f"{len(times['all']) / seconds:,.0f} requests a second, {errors.total()} errors", *errors, sep="\n")
    return errors.total()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store")
    parser.add_argument("--clients", type=int, default=16)
    parser.add_argument("--seconds", type=float, default=60)
    given = parser.parse_args()
    with entailgraph.open(given.store) as kb:
        articles = random_articles(kb, 20_000)
    command = [sys.executable, "-c", "from entailgraph.cli import main; main()", "serve", "--port", "0"]
    started = time.monotonic()
    with subprocess.Popen([*command, "--store", given.store], stderr=subprocess.PIPE, text=True) as server:
        try:
            port = next(int(found[1]) for line in server.stderr if (found := re.search(r"http://[\d.]+:(\d+)", line)))
            print(f"Ready after {time.monotonic() - started:.1f} s")
            process, end = psutil.Process(server.pid), time.monotonic() + given.seconds
            before = sum(process.cpu_times()[:2])
            with ThreadPoolExecutor(given.clients) as pool:
                clients = list(pool.map(lambda seed: Client(port, seed).browse(articles, end), range(given.clients)))
            busy, memory = sum(process.cpu_times()[:2]) - before, process.memory_info().rss / 1e6
            print(f"The server took {busy:.0f} s of processor time, and {memory:,.0f} MB")
        finally:
            server.terminate()
    sys.exit(bool(report(clients, given.seconds)))


if __name__ == "__main__":
    main()
