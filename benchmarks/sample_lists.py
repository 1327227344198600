"""Draws rows of some lists to be judged, or gives the share right in a judged file.

python benchmarks/sample_lists.py STORE PHRASES.txt > lists.csv     # then put yes or no in the column `correct`
python benchmarks/sample_lists.py --judged benchmarks/judged/lists.csv
"""

import argparse
import csv
import random
import statistics
import sys
from collections import defaultdict
from pathlib import Path

import entailgraph

ROWS = 10  # of each list


def draw(store: str, phrases: list[str]) -> None:
    kb, chance, writer = entailgraph.open(store), random.Random(0), csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(["phrase", "members", "term", "confidence", "correct", "labelled"])
    for phrase in phrases:
        try:
            found = kb.members(phrase)
        except entailgraph.UnknownTermError:
            found = []
        if not found:
            print(f"No members: {phrase}", file=sys.stderr)
        for row in (found[at] for at in sorted(chance.sample(range(len(found)), min(ROWS, len(found))))):
            writer.writerow([phrase, len(found), row.term, round(row.confidence, 2), "", ""])


def report(judged: Path) -> None:
    by_phrase, by_band = defaultdict(list), defaultdict(list)
    with judged.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            by_phrase[row["phrase"]].append(row["correct"] == "yes")
            by_band[min(int(float(row["confidence"]) * 10), 9) / 10].append(row["correct"] == "yes")
    rows = [is_right for its in by_phrase.values() for is_right in its]
    print(f"{len(by_phrase)} phrases, {len(rows)} rows: {statistics.mean(rows):.3f} right")
    for band, its in sorted(by_band.items()):
        print(f"from {band}: {statistics.mean(its):.2f} of {len(its)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("store", nargs="?")
    parser.add_argument("phrases", nargs="?", type=Path)
    parser.add_argument("--judged", type=Path)
    given = parser.parse_args()
    if given.judged:
        report(given.judged)
    else:
        draw(given.store, given.phrases.read_text(encoding="utf-8").splitlines())
