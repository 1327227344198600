"""Starts and stops the local Neo4j Community server, and runs its admin tool."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
import threading
import time
from collections.abc import Sequence
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path

import psutil
from filelock import FileLock

from entailgraph.graph.errors import InputError, StoreError
from entailgraph.graph.progress import SILENT, Progress
from entailgraph.graph.stores.neo4j import runtime
from entailgraph.graph.stores.neo4j.local import (
    BOLT_PORT,
    DATABASE,
    HOST,
    HTTP_PORT,
    LocalServer,
    password_file,
    restart_folder,
    server_folder,
)

_PATIENCE = 600  # seconds to start or stop; recovery after a crash in a large load takes minutes
_JAVA_OPTIONS = [
    *(f"--add-opens=java.base/{package}=ALL-UNNAMED" for package in ("java.nio", "java.io", "sun.nio.ch")),
    "--add-opens=java.base/java.util.concurrent=ALL-UNNAMED",
    "-XX:+UseParallelGC",
    "-XX:+IgnoreUnrecognizedVMOptions",  # only Linux has the next
    "-XX:+UseTransparentHugePages",
    "-Dfile.encoding=UTF-8",
]
_SETTINGS = {
    "server.default_listen_address": HOST,
    "server.default_advertised_address": HOST,
    "server.https.enabled": "false",
    "server.directories.import": "import",  # or LOAD CSV reads any file of the user
    "dbms.usage_report.enabled": "false",
    "client.allow_telemetry": "false",
    "db.tx_log.rotation.retention_policy": "keep_none",
    "db.tx_log.preallocate": "false",
    "db.transaction.monitor.check.interval": "200ms",  # how late a query's time-out may strike
    "internal.dbms.bolt.netty_server_shutdown_quiet_period": "0",  # or a stop idles for ten seconds
    "server.config.strict_validation.enabled": "false",  # each release knows only some of the next two
    "dbms.fleet_manager.enabled": "false",
    "server.fleet_discovery.enabled": "false",
}


def start(port: int | None = None, http_port: int | None = None, progress: Progress = SILENT) -> LocalServer:
    """Start the server unless it runs. A port that is not given is the last one used, Neo4j's usual, or a free one."""
    with _control():
        last = LocalServer.find()
        if last and last.process():
            if port not in (None, last.port) or http_port not in (None, last.http_port):
                raise InputError(f"The local Neo4j already runs at {last.address}; stop it to change its ports.")
            return _await_start(last)
        version = os.environ.get("ENTAIL_NEO4J_VERSION") or (last.version if last else runtime.DEFAULT_VERSION)
        command = _java_command(version, progress)
        with progress.task("Starting Neo4j"):
            if not password_file().exists():
                _set_password(version)
            _take_in_import()
            with socket.socket() as bolt, socket.socket() as http:
                port = _bind(bolt, port, last.port if last else BOLT_PORT)
                http_port = _bind(http, http_port, last.http_port if last else HTTP_PORT)
            server = _await_start(_launch(command, version, port, http_port))
        shutil.rmtree(restart_folder(), ignore_errors=True)
        return server


def stop() -> bool:
    """Stop the server, and say whether it ran. Its data stays."""
    server = LocalServer.find()
    if server is None:
        return False
    with _control():
        process = server.process()
        if process is None:
            return False
        process.terminate()
        deadline = time.monotonic() + _PATIENCE
        while _alive(process):
            if time.monotonic() > deadline:
                raise StoreError(f"The local Neo4j (process {server.pid}) does not stop; see {_log()}.")
            time.sleep(0.05)
        return True


def restart_with(imported: Path, progress: Progress = SILENT) -> None:
    """Replace the server's empty database by the one that the importer made under `imported`."""
    with _control():
        restart_folder().mkdir(exist_ok=True)
        stop()
        (imported / "data").rename(restart_folder() / "data")  # only now: a running server could still gain data
        start(progress=progress)


def finish_restart() -> None:
    """Wait for a restart that is under way, or bring back the server if it was interrupted."""
    with _control():
        if restart_folder().exists():
            stop()
            start()


def run_admin(version: str, arguments: Sequence[str], home: Path) -> None:
    """Run `neo4j-admin` on the databases under `home`."""
    with tempfile.TemporaryDirectory(dir=server_folder()) as private:
        # Passed in a file, as any user of the machine can read a command line.
        listed = Path(private) / "arguments"
        quoted = (part.replace("\\", "\\\\").replace('"', '\\"') for part in ["org.neo4j.cli.AdminTool", *arguments])
        listed.write_text("\n".join(f'"{part}"' for part in quoted), encoding="utf-8")
        (Path(private) / "neo4j.conf").touch()
        done = subprocess.run(
            [*_java_command(version, SILENT), f"@{listed}"],
            env=os.environ | {"NEO4J_HOME": str(home), "NEO4J_CONF": private},
            cwd=private,
            capture_output=True,
            text=True,
            errors="replace",
            check=False,
        )
    if done.returncode:
        log = server_folder() / "admin.log"
        log.write_text(done.stdout + done.stderr, encoding="utf-8")
        raise StoreError(f"neo4j-admin {' '.join(arguments[:2])} failed; see {log}.")


def _control() -> FileLock:
    server_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    return FileLock(server_folder() / "control.lock", is_singleton=True)


def _java_command(version: str, progress: Progress) -> list[str]:
    return [str(runtime.java(version, progress)), *_JAVA_OPTIONS, "-cp", str(runtime.jars(version, progress) / "*")]


def _set_password(version: str) -> None:
    if (server_folder() / "data" / "databases" / "system").exists():
        raise StoreError(f"The password of the local Neo4j is missing; write it to {password_file()}.")
    password = secrets.token_hex(16)
    run_admin(version, ["dbms", "set-initial-password", password], server_folder())
    draft = password_file().with_suffix(".new")
    draft.touch(mode=0o600)
    draft.write_text(password, encoding="utf-8")
    draft.replace(password_file())


def _take_in_import() -> None:
    """Put an imported database in place of the empty one. Safe to repeat after a crash at any point."""
    for part in ("transactions", "databases"):
        new, old = (folder / "data" / part / DATABASE for folder in (restart_folder(), server_folder()))
        if new.exists():
            shutil.rmtree(old, ignore_errors=True)
            new.rename(old)


def _bind(probe: socket.socket, wanted: int | None, usual: int) -> int:
    if os.name != "nt":  # as the server will, so that connections of its last run do not hold the port
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        probe.bind((HOST, usual if wanted is None else wanted))
    except OSError as error:
        if wanted is not None:
            raise InputError(f"Port {wanted} cannot be used ({error.strerror}); choose another.") from error
        probe.bind((HOST, 0))
    probe.listen()
    return int(probe.getsockname()[1])


def _launch(command: list[str], version: str, port: int, http_port: int) -> LocalServer:
    home = server_folder()
    settings = _SETTINGS | {"server.memory.pagecache.size": str(psutil.virtual_memory().total // 4)}
    for connector, number in (("bolt", port), ("http", http_port)):
        for side in ("listen", "advertised"):
            settings[f"server.{connector}.{side}_address"] = f"{HOST}:{number}"
    for folder in ("conf", "logs", "import"):
        (home / folder).mkdir(exist_ok=True)
    lines = ["# Written by entailgraph at every start.", *(f"{name}={value}" for name, value in settings.items())]
    (home / "conf" / "neo4j.conf").write_text("\n".join(lines) + "\n", encoding="utf-8")
    main = "org.neo4j.server." + ("CommunityEntryPoint" if runtime.is_series_5(version) else "Neo4jCommunity")
    with (home / "logs" / "java.log").open("wb") as output:
        process = subprocess.Popen(
            [*command, main, f"--home-dir={home}", f"--config-dir={home / 'conf'}"],
            cwd=home,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            start_new_session=True,
        )
    threading.Thread(target=process.wait, daemon=True).start()  # leaves no zombie in a long-lived caller
    server = LocalServer(version, port, http_port, process.pid)
    server.save()
    return server


def _await_start(server: LocalServer) -> LocalServer:
    """The web server is the last part to come up."""
    deadline = time.monotonic() + _PATIENCE
    while time.monotonic() < deadline:
        with suppress(OSError, HTTPException), closing(HTTPConnection(HOST, server.http_port, timeout=30)) as web:
            web.request("HEAD", "/browser/")
            web.getresponse()
            return server
        time.sleep(0.05)
        if server.process() is None:
            break
    raise StoreError(f"The local Neo4j did not start; see the logs in {_log().parent}.")


def _alive(process: psutil.Process) -> bool:
    try:
        return process.is_running() and (process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1)
    except psutil.NoSuchProcess:
        return False


def _log() -> Path:
    return server_folder() / "logs" / "neo4j.log"
