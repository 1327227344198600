"""`entail classify` on 20 Newsgroups: micro-averaged, with abstentions as misses.

python benchmarks/apply_classify.py STORE...     # reads gold/ under ENTAIL_DATA

The method was developed on the messages whose id has an even CRC-32, so the last column is the one to trust.
"""

import gzip
import json
import os
import sys
import time
from pathlib import Path
from zlib import crc32

import entailgraph

GOLD = Path(os.environ["ENTAIL_DATA"], "gold")
MESSAGES, CATEGORIES = GOLD / "20newsgroups.jsonl.gz", GOLD / "20newsgroups-categories.json"


def measure(pairs):
    right, given = sum(label == truth for label, truth in pairs), sum(label is not None for label, _ in pairs)
    return right / given, right / len(pairs), 2 * right / (given + len(pairs))


def main(stores):
    with gzip.open(MESSAGES, "rt", encoding="utf-8") as lines:
        truth = {row["id"]: row["label"] for row in map(json.loads, lines)}
    print("| graph | --bootstrap | precision | recall | F1 | F1, held-out half | CPU time |\n" + "|---" * 7 + "|")
    for store, names_only in [(stores[0], True), *((store, False) for store in stores)]:
        for bootstrap in (False, True):
            start = time.process_time()
            with entailgraph.open(store) as kb:
                rows = kb.classify(MESSAGES, CATEGORIES, bootstrap=bootstrap, names_only=names_only)
            taken = time.process_time() - start
            held_out = measure([(row.label, truth[row.id]) for row in rows if crc32(row.id.encode()) % 2])[2]
            figures = [*measure([(row.label, truth[row.id]) for row in rows]), held_out]
            cells = ["none" if names_only else Path(store).name, "yes" if bootstrap else "no"]
            print(
                "|", " | ".join([*cells, *(f"{figure:.3f}" for figure in figures), f"{taken:.0f} s"]), "|", flush=True
            )


if __name__ == "__main__":
    main(sys.argv[1:])
