"""A graph for the explorer, and a real server for it on a free port."""

import dataclasses
import socket
import threading
from contextlib import contextmanager

import uvicorn
from graphs import record_of

import entailgraph
from entailgraph.graph.evidence import Source
from entailgraph.graph.stores import open_store
from entailgraph.web import create_app

MARKUP = '<img src=x onerror="document.title=1"> & <b>/../?#%'
FRIGATES = ["HMS Argyll", "HMS Kent"]
FLEET = [f"Boat {number:03}" for number in range(120)]
RULES = [
    ("HMS Belfast", "is-a", "Cruiser", 0.9),
    ("HMS Belfast", "located-in", "London", 0.8),
    ("HMS Belfast", "refers-to", "Royal Navy", 0.3),
    ("Belfast museum ship", "names", "HMS Belfast", 0.9, "alias"),
    ("Cruiser", "is-a", "ship", 0.9),
    ("Jaguar", "is-a", "cat"),
    ("Jaguar (band)", "is-a", "band"),
    ("Jaguar Cars", "is-a", "company"),
    ("Jaguar Cars", "origin", "England"),
    ("Émile Zola", "is-a", "writer"),
    ("Émile Zola", "born-in", "Paris"),
    ("Søren of Łódź", "is-a", "writer"),
    ("Warship", "is-a", "ship"),
    ("Frigate", "is-a", "Warship"),
    *((frigate, "is-a", "Frigate", 0.8) for frigate in FRIGATES),
    ("Tug", "is-a", "ship"),
    ("Dinghy", "is-a", "ship", 0.3),
    ("=SUM(A1)", "is-a", "oddity"),
    (MARKUP, "is-a", "oddity"),
    ("Plain", "is-a", MARKUP),
    *((boat, "is-a", "ship", 0.7) for boat in FLEET),
]
LINK = {"test": "https://wiki.example.org/{title}"}


@contextmanager
def served(kb, **options):
    server = uvicorn.Server(uvicorn.Config(create_app(kb, **options), log_level="warning", ws="none"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join()


@contextmanager
def explorer(folder, address=None, qualifiers=(), **options):
    """The graph of RULES, served."""
    record = record_of(folder, RULES, qualifiers, common=["Cruiser", "Warship", "Frigate", "Tug", "Dinghy"])
    info = dataclasses.replace(record.info, sources=(Source("test", "wiki", ""),))
    with entailgraph.KnowledgeBase(open_store(address or folder / "store")) as kb:
        kb.store.write(dataclasses.replace(record, info=info))
        with served(kb, link=LINK, **options) as url:
            yield kb, url
