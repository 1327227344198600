"""`entail build` of 10,000 real articles, beside its peers.

uv run --group build-peers python benchmarks/build_speed.py
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

from build_measuring import ENTAIL, Cost, hardware, measure, timing_dump

from entailgraph.loaders.english.model import find_model

ARTICLES = 10_000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=2, help="the quickest counts, for us and for the peers")
    parser.add_argument("--recipe-articles", type=int, default=1_000, help="how many the plain recipe reads")
    options = parser.parse_args()
    dump = timing_dump()
    find_model()
    print(hardware())

    costs: dict[str, Cost] = {}
    for _ in range(options.runs):
        with tempfile.TemporaryDirectory() as folder:
            strip = (sys.executable, "-m", "wikiextractor.WikiExtractor", "--no-templates", "-q", "--processes", 2)
            for name, command in {
                "bzcat": ("bzcat", dump),
                "wikiextractor": (*strip, "-o", Path(folder, "text"), dump),
                "one worker": (ENTAIL, "build", dump, "--store", Path(folder, "one"), "--workers", 1),
                "two workers": (ENTAIL, "build", dump, "--store", Path(folder, "two"), "--workers", 2),
            }.items():
                cost = measure(*command)
                costs[name] = min(cost, costs.get(name, cost))
    for name, cost in costs.items():
        print(f"{name:15}{cost}")

    script = Path(__file__).with_name("build_recipe.py")
    recipe = float(subprocess.check_output([sys.executable, script, dump, str(options.recipe_articles)]))
    one, two = costs["one worker"], costs["two workers"]
    print(f"plain recipe: {recipe:.0f} articles per CPU second")
    for name, cost in [("one worker", one), ("two workers", two)]:
        rate = ARTICLES / cost.cpu
        print(f"{name}: {rate:.0f} articles per CPU second, {rate / recipe:.1f} times the recipe")
    print(f"wall time of wikiextractor over ours: {costs['wikiextractor'].wall / two.wall:.2f}")
    print(f"two workers against one: {one.wall / two.wall:.2f} times")


if __name__ == "__main__":
    main()
