"""What other commands need to know of the local server: where it listens, whether it runs, and its password."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self
from urllib.parse import urlsplit

import psutil

from entailgraph.graph.cache import home_folder
from entailgraph.graph.errors import StoreError

HOST = "127.0.0.1"
USER = DATABASE = "neo4j"
BOLT_PORT, HTTP_PORT = 7687, 7474


def server_folder() -> Path:
    return home_folder() / "neo4j"


def password_file() -> Path:
    return server_folder() / "password"


def restart_folder() -> Path:
    """Exists only while the server restarts to take in a database from the offline importer, which it then holds."""
    return server_folder() / "restart"


@dataclass(frozen=True)
class LocalServer:
    """The local server as it was last started."""

    version: str
    port: int
    http_port: int
    pid: int

    @classmethod
    def find(cls) -> Self | None:
        file = server_folder() / "server.json"
        try:
            return cls(**json.loads(file.read_text(encoding="utf-8")))
        except FileNotFoundError:
            return None
        except (ValueError, TypeError) as error:
            raise StoreError(f"{file} is damaged; delete it, and run `entail neo4j start`.") from error

    @classmethod
    def at(cls, address: str) -> Self | None:
        """The local server, if that is its address."""
        url = urlsplit(address)
        server = cls.find() if url.hostname in ("localhost", HOST) else None
        return server if server and server.port == (url.port or BOLT_PORT) else None

    def save(self) -> None:
        draft = server_folder() / "server.json.new"
        draft.write_text(json.dumps(asdict(self)), encoding="utf-8")
        draft.replace(draft.with_suffix(""))

    @property
    def address(self) -> str:
        return f"neo4j://{HOST}:{self.port}"

    @property
    def browser(self) -> str:
        return f"http://{HOST}:{self.http_port}/browser/"

    @property
    def password(self) -> str:
        return password_file().read_text(encoding="utf-8").strip()

    def process(self) -> psutil.Process | None:
        """None unless it runs. After a reboot, another program may have its process id."""
        try:
            process = psutil.Process(self.pid)
            homes = [part.partition("=")[2] for part in process.cmdline() if part.startswith("--home-dir=")]
            return process if homes and Path(homes[0]).samefile(server_folder()) else None
        except (psutil.Error, OSError):
            return None
