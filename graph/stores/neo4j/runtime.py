"""Neo4j's jars and a Java to run them, fetched on first use. Neo4j is GPL software, so it is never bundled."""

import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock

from entailgraph.graph.cache import cache_folder
from entailgraph.graph.errors import StoreError
from entailgraph.graph.progress import Progress

DEFAULT_VERSION = "5.26.30"
_BROWSER = "org.neo4j.client:neo4j-browser:5.24.0"
_FETCHED_JAVA = 21  # the one release that every supported Neo4j runs on


def is_series_5(version: str) -> bool:
    """Later releases are named by year and month."""
    return version.startswith("5.")


def jars(version: str, progress: Progress) -> Path:
    """The folder with the jars of the server and of Neo4j Browser."""
    folder = cache_folder() / f"neo4j-{version}"
    way_out = f"copy the lib folder of its Community archive to {folder}"
    _fetch_once(folder, lambda work: _fetch_jars(version, work), f"Neo4j {version}", way_out, progress)
    return folder


def java(version: str, progress: Progress) -> Path:
    """The user's own Java where this Neo4j supports it, else one from conda-forge."""
    supported = (17, 21) if is_series_5(version) else (21, 25)
    homes = [Path(os.environ["JAVA_HOME"]) / "bin"] if os.environ.get("JAVA_HOME") else []
    for place in [*homes, None]:
        found = shutil.which("java", path=place)
        if found and _java_release(found) in supported:
            return Path(found)
    folder = cache_folder() / f"java-{_FETCHED_JAVA}"
    way_out = f"install Java {_FETCHED_JAVA} and set JAVA_HOME"
    _fetch_once(folder, lambda work: _fetch_java(work, folder), f"Java {_FETCHED_JAVA}", way_out, progress)
    return next(folder.glob("**/lib/jvm/bin/java.exe" if os.name == "nt" else "lib/jvm/bin/java"))


def _java_release(command: str) -> int | None:
    try:
        said = subprocess.run([command, "-version"], capture_output=True, text=True, check=False).stderr
    except OSError:
        return None
    match = re.search(r'version "(\d+)', said)
    return int(match[1]) if match else None


def _fetch_once(folder: Path, fetch: Callable[[Path], Path], what: str, way_out: str, progress: Progress) -> None:
    """The folder appears only when it is complete, and two processes fetch it once."""
    if folder.is_dir():
        return
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"), tempfile.TemporaryDirectory(prefix="fetching-", dir=folder.parent) as work:
        if folder.is_dir():
            return
        progress.note(f"Fetching {what} into {folder}. This happens once, and takes about a minute.")
        try:
            with progress.task(f"Fetching {what}"):
                fetch(Path(work)).rename(folder)
        except Exception as error:  # neither jgo nor rattler has a base error
            cause = type(error).__name__
            raise StoreError(f"{what} could not be fetched ({cause}); check the network, or {way_out}.") from error


def _fetch_jars(version: str, work: Path) -> Path:
    from jgo.env import EnvironmentBuilder
    from jgo.maven import MavenContext

    builder = EnvironmentBuilder(context=MavenContext(repo_cache=work / "maven"), cache_dir=work / "jgo")
    lib = work / "lib"
    lib.mkdir()
    for jar in builder.from_endpoint(f"org.neo4j:neo4j:{version}+{_BROWSER}").all_jars:
        shutil.copyfile(jar, lib / jar.name)
    return lib


def _fetch_java(work: Path, destination: Path) -> Path:
    import asyncio
    from concurrent.futures import ThreadPoolExecutor

    import rattler

    async def install() -> None:
        machine = rattler.VirtualPackage.detect()
        records = await rattler.solve(["conda-forge"], [f"openjdk {_FETCHED_JAVA}.*"], virtual_packages=machine)
        await rattler.install(
            records, work / "java", work / "packages", show_progress=False, alternative_target_prefix=destination
        )

    with ThreadPoolExecutor(1) as thread:  # a notebook's own thread already runs an event loop
        thread.submit(asyncio.run, install()).result()
    return work / "java"
