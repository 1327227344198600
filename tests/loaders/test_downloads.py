"""Against a local server that is laid out like dumps.wikimedia.org."""

import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from wiki_files import multistream, titles, villages

from entailgraph.graph.errors import InputError
from entailgraph.graph.progress import SILENT
from entailgraph.loaders.pipeline import load
from entailgraph.loaders.wiki.downloads import download

BODY = bytes(range(256)) * 1000


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        server.requests.append((self.path, self.headers))
        fault = server.faults.pop(0) if server.faults and self.path.endswith(".bz2") else None
        body = server.files.get(self.path) or server.listing(self.path)
        start = int(self.headers.get("Range", "bytes=0-")[6:-1]) if fault != "no ranges" else 0
        if fault == "busy":
            self.answer(429, b"", {"Retry-After": 0})
        elif self.path.startswith(server.forbidden):
            self.answer(403, b"")
        elif not body:
            self.answer(404, b"")
        elif start >= len(body):
            self.answer(416, b"")
        else:
            sent = body[start : start + 150_000 if fault == "break" else None]
            headers = {"Content-Length": len(body) - start, "ETag": hashlib.sha1(body).hexdigest()}
            self.answer(206 if start else 200, sent, headers)

    def answer(self, status, body, headers=None):
        self.send_response(status)
        for name, value in (headers or {}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


class Dumps(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.files, self.faults, self.requests = {}, [], []
        self.forbidden = ()

    def listing(self, folder):
        names = {path.removeprefix(folder).split("/")[0] for path in self.files if path.startswith(folder)}
        return "".join(f'<a href="{name}/">{name}/</a>' for name in names).encode()

    def add_legacy(self, date, body, status="done"):
        stem = f"testwiki-{date}-pages-articles-multistream"
        listed = {f"{stem}.xml.bz2": {"sha1": hashlib.sha1(body).hexdigest()}, f"{stem}-index.txt.bz2": {"sha1": ""}}
        jobs = {"articlesmultistreamdump": {"status": status, "files": listed}}
        self.files[f"/testwiki/{date}/dumpstatus.json"] = json.dumps({"jobs": jobs}).encode()
        self.files[f"/testwiki/{date}/{stem}.xml.bz2"] = body
        return f"/testwiki/{date}/{stem}.xml.bz2"

    def add_current(self, date, bodies, complete=True):
        folder = f"/other/mediawiki_content_current/testwiki/{date}/xml/bzip2/"
        shards = {f"testwiki-{date}-p{number}.xml.bz2": body for number, body in enumerate(bodies)}
        self.files |= {folder + name: body for name, body in shards.items()}
        if complete:
            sums = (f"{hashlib.sha256(body).hexdigest()}  {name}\n" for name, body in shards.items())
            self.files[f"{folder}SHA256SUMS"] = "".join(sums).encode()
        return folder

    def asked_for(self, path):
        return [headers for asked, headers in self.requests if asked == path]


@pytest.fixture
def server():
    with Dumps() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


@pytest.fixture
def fetch(server, tmp_path, monkeypatch):
    monkeypatch.setenv("ENTAIL_CACHE", str(tmp_path))

    def fetch(source="testwiki"):
        found = download(source, server.url, SILENT)
        return [path.read_bytes() for path in (sorted(found.glob("*.bz2")) if found.is_dir() else [found])]

    return fetch


def test_a_wiki_is_built_by_name(server, tmp_path, monkeypatch):
    server.add_legacy("20260101", multistream(villages(2), language="es"))
    monkeypatch.setenv("ENTAIL_CACHE", str(tmp_path))
    loaded = load(["testwiki"], tmp_path / "evidence", mirror=server.url)
    assert titles(loaded) == ["Village 0", "Village 1"]
    assert loaded.sources[0].name == "testwiki"


def test_the_newest_complete_dump_of_either_layout_is_taken(server, fetch):
    server.add_legacy("20260101", b"january")
    server.add_legacy("20260320", b"unfinished", status="in-progress")
    server.add_current("2026-04-01", [b"unfinished"], complete=False)
    assert fetch() == [b"january"]
    server.add_current("2026-02-01", [b"first", b"second"])
    assert fetch() == [b"first", b"second"]
    server.add_legacy("20260201", b"february")
    assert fetch() == [b"february"]


def test_a_mirror_that_lacks_files_or_forbids_a_folder_gives_an_older_dump(server, fetch, monkeypatch):
    monkeypatch.setenv("ENTAIL_CONTACT", "Łucja\r\n<l@example.org>")
    path = server.add_legacy("20260101", b"january")
    del server.files[server.add_legacy("20260201", b"february")]
    server.forbidden = ("/other/",)
    assert fetch() == [b"january"]
    assert "%C5%81ucja%0D%0A<l@example.org>" in server.asked_for(path)[0]["User-Agent"]
    server.forbidden = ("/",)
    with pytest.raises(InputError, match="ENTAIL_CONTACT"):
        fetch()


def test_a_broken_download_goes_on_where_it_stopped_and_is_then_kept(server, fetch, monkeypatch):
    monkeypatch.setenv("ENTAIL_CONTACT", "me@example.org")
    path = server.add_legacy("20260101", BODY)
    server.faults = ["busy", "break"]
    assert fetch() == fetch() == [BODY]
    _, _, resumed = server.asked_for(path)
    assert resumed["Range"] != "bytes=0-"
    assert resumed["User-Agent"].startswith("entailgraph/")
    assert "me@example.org" in resumed["User-Agent"]


def test_a_server_without_ranges_starts_again(server, fetch):
    server.add_legacy("20260101", BODY)
    server.faults = ["break", "no ranges"]
    assert fetch() == [BODY]


def test_a_wrong_checksum_is_refused_and_not_kept(server, fetch):
    path = server.add_legacy("20260101", BODY)
    server.files[path] = BODY[::-1]
    with pytest.raises(InputError, match="wrong checksum"):
        fetch()
    server.files[path] = BODY
    assert fetch() == [BODY]


def test_addresses_of_folders_and_of_files_that_change(server, fetch):
    assert fetch(server.url + server.add_current("2026-02-01", [b"first", b"second"])) == [b"first", b"second"]
    for body in (b"old", b"new"):
        server.files["/export.xml"] = body
        assert fetch(f"{server.url}/export.xml") == [body]


def test_what_the_server_lacks_is_named(server, fetch):
    with pytest.raises(InputError, match="has no complete dump of a wiki by that name"):
        fetch()
    with pytest.raises(InputError, match=r"export\.xml does not exist"):
        fetch(f"{server.url}/export.xml")
