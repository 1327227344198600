"""Whether a build's time is linear in its input and its memory bounded, and what that projects for English Wikipedia.

uv run python benchmarks/build_scale.py FOLDER

Generated inputs stay in FOLDER for the next run; at the default sizes they need about 30 GB with the stores.
"""

import argparse
import sys
import tempfile
from pathlib import Path

import pyarrow.parquet as pq
from build_measuring import ENTAIL, hardware, measure

from entailgraph.graph.build.assembly import link
from entailgraph.graph.evidence import Loaded, Source
from entailgraph.graph.profiles import load_profile
from entailgraph.graph.stores import as_only_writer, open_store

ENGLISH_ARTICLES = 7_000_000
_SHARES = (0.1, 0.3, 1)


def generate(*arguments: object) -> None:
    measure(sys.executable, Path(__file__).with_name("build_generate.py"), *arguments)


def whole_builds(most: int, folder: Path) -> None:
    smaller = None
    for articles in (round(most * share) for share in _SHARES):
        dump = folder / f"dump-{articles}.xml.bz2"
        if not dump.exists():
            generate("dump", articles, dump)
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            cost = measure(ENTAIL, "build", dump, "--store", Path(scratch, "store"), "--workers", 2)
        further = (cost.cpu - smaller[1].cpu) / (articles - smaller[0]) if smaller else None
        growth = f", {further * 1e3:.2f} ms of CPU for each further one" if further else ""
        print(f"{articles:>12,} articles {cost} {cost.wall / articles * 1e3:6.2f} ms each{growth}", flush=True)
        smaller = articles, cost
    print(f"PROJECTION for {ENGLISH_ARTICLES:,} such articles: {cost.wall / most * ENGLISH_ARTICLES / 3600:.1f} hours")


def linkings(most: int, folder: Path) -> None:
    evidence = folder / f"evidence-{most}"
    if not (evidence / "complete").exists():
        generate("evidence", most, evidence)
        (evidence / "complete").touch()
    copies = sorted(evidence.glob("copy-*"))
    for share in _SHARES:
        chosen = [file for copy in copies[: max(1, round(len(copies) * share))] for file in copy.iterdir()]
        rows = sum(pq.read_metadata(file).num_rows for file in chosen)
        cost = measure(sys.executable, __file__, folder, "--link", *chosen)
        print(f"{rows:>12,} rows     {cost} {cost.wall / rows * 1e6:6.2f} µs each", flush=True)


def link_and_store(files: list[Path], folder: Path) -> None:
    """All that a build does after reading: link, merge, write the store and make its snapshot."""
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        loaded = Loaded(files, [Source("generated.xml.bz2", "wiki", "")], {})
        store = open_store(Path(scratch, "store"))
        with as_only_writer(store):
            store.write(link(loaded, Path(scratch, "record"), load_profile()))
        store.snapshot()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--articles", type=int, default=1_000_000, help="of the largest dump; 0 leaves dumps out")
    parser.add_argument("--rows", type=int, default=100_000_000, help="of the largest evidence table; 0 leaves it out")
    parser.add_argument("--link", type=Path, nargs="+", help=argparse.SUPPRESS)  # the process that is measured
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    if options.link:
        link_and_store(options.link, options.folder)
        return
    print(hardware())
    if options.articles:
        whole_builds(options.articles, options.folder)
    if options.rows:
        linkings(options.rows, options.folder)


if __name__ == "__main__":
    main()
