"""Times a build from the prose with patterns only against stock spaCy over the same text.

ENTAIL_DATA=DATA_FOLDER python benchmarks/text_speed.py [--every N] [--full]

Both run on one core. With --every, spaCy parses each Nth document, and its time is scaled by the characters.
"""

import argparse
import gzip
import json
import os
import tempfile
from pathlib import Path
from time import process_time

import spacy
from build_measuring import ENTAIL, hardware, measure
from threadpoolctl import threadpool_limits

from entailgraph.loaders.english.model import find_model


def stock_seconds(texts: list[str], every: int) -> float:
    model, sample = spacy.load(find_model()), texts[::every]
    start = process_time()
    with threadpool_limits(1):
        for _ in model.pipe(line for text in sample for line in text.splitlines()):
            pass
    return (process_time() - start) * sum(map(len, texts)) / sum(map(len, sample))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--every", type=int, default=1)
    parser.add_argument("--full", action="store_true", help="also time the build that parses every sentence")
    arguments = parser.parse_args()
    prose = Path(os.environ["ENTAIL_DATA"], "text", "enwiki-prose.jsonl.gz")
    with gzip.open(prose) as lines:
        stock = stock_seconds([json.loads(line)["text"] for line in lines], arguments.every)
    print(hardware(), f"{'stock spaCy':16}{stock:24.1f} s CPU", sep="\n", flush=True)
    for options in (["--patterns-only"], [])[: 1 + arguments.full]:
        with tempfile.TemporaryDirectory() as folder:
            cost = measure(ENTAIL, "build", prose, "--store", Path(folder, "store"), "--workers", 1, *options)
        print(f"{' '.join(options) or 'every sentence':16}{cost}, {stock / cost.cpu:.1f} times as fast", flush=True)
