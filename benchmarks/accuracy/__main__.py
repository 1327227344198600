"""Builds the reference graph and the list graph, and prints every figure of accuracy.

python benchmarks/accuracy DATA_FOLDER [--wordnet SOURCE [--prose]] [--floors] [--work FOLDER]
"""

import argparse
import sys
import tempfile
import tomllib
from pathlib import Path

import lists
import terms
import texts
from reference import OPENINGS, PROSE, reference_sources

import entailgraph

FLOORS = Path(__file__).with_name("floors.toml")


def measure(data, work, wordnet, prose):
    """Yields figures by the name of what was measured. A store that `work` has already is not built again."""
    yield texts.definitions(data, work)
    store = work / "graph"
    with entailgraph.open(store) if store.exists() else entailgraph.build(reference_sources(data), store) as kb:
        for measured in (terms.members, terms.everyday, terms.discovery, terms.taxonomy, texts.readability):
            yield measured(kb, data)
        kb.copy(work / "lists", replace=True)
        if wordnet:
            kb.copy(work / "wordnet", replace=True)
    with entailgraph.open(work / "lists") as kb:
        kb.add(data / "wiki" / OPENINGS)
        for measured in (lists.by_category_names, lists.by_queries, lists.from_the_web):
            yield measured(kb, data)
    yield lists.categorised(data, work)
    if wordnet:
        with entailgraph.open(work / "wordnet") as kb:
            kb.add([wordnet, *[data / PROSE] * prose])
            for measured in (terms.members, terms.everyday, terms.discovery, texts.templates):
                yield {f"{name}, with WordNet": figures for name, figures in measured(kb, data).items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, help="the folder with wiki/, text/ and gold/")
    parser.add_argument("--wordnet", help="measure with this WordNet too")
    parser.add_argument("--prose", action="store_true", help="add the corpus along with WordNet")
    parser.add_argument("--floors", action="store_true", help="fail where a figure is below floors.toml")
    parser.add_argument("--work", type=Path, help="keep the stores in this folder")
    options = parser.parse_args()
    found = {}
    with tempfile.TemporaryDirectory(prefix="entail-") as scratch:
        (work := options.work or Path(scratch)).mkdir(exist_ok=True)
        for measured in measure(options.data, work, options.wordnet, options.prose):
            found |= measured
            for name, figures in measured.items():
                print(f"{name}: {', '.join(f'{key} {value:.3f}' for key, value in figures.items())}", flush=True)
    floors = tomllib.loads(FLOORS.read_text(encoding="utf-8")) if options.floors else {}
    fallen = [
        f"{name}: {key} {found[name][key]:.3f} is below its floor of {floor}"
        for name, lowest in floors.items()
        for key, floor in lowest.items()
        if found[name][key] < floor
    ]
    sys.exit("\n".join(fallen) or None)


if __name__ == "__main__":
    main()
