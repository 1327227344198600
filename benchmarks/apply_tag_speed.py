"""Tagging against spaCy's PhraseMatcher, with the same names and texts, in CPU time and with the set-up.

python benchmarks/apply_tag_speed.py STORE [TYPE [WORDS...]]     # reads text/ under ENTAIL_DATA

Each run is a process of its own, so that no cache is warm; imports are left out. Our set-up includes opening the store
and finding the names. PhraseMatcher is handed them, and its tokenizer makes the patterns, as spaCy recommends.
"""

import gzip
import json
import os
import subprocess
import sys
import time
from pathlib import Path

import spacy
from spacy.matcher import PhraseMatcher
from spacy.util import filter_spans

import entailgraph
from entailgraph.queries.apply.gazetteer import gazetteer

PROSE = Path(os.environ["ENTAIL_DATA"], "text", "enwiki-prose.jsonl.gz")
ROUNDS = int(os.environ.get("ROUNDS", "3"))


def texts_of(words):
    texts = []
    with gzip.open(PROSE, "rt", encoding="utf-8") as lines:
        while words > 0 and (line := lines.readline()):
            texts.append(json.loads(line)["text"])
            words -= len(texts[-1].split())
    return texts


def run(way, store, type, words):
    """The seconds of the set-up, of tokenizing, and of matching; and the numbers of names and of matches."""
    texts, nlp = texts_of(words), spacy.blank("en")
    names = gazetteer(entailgraph.open(store).store, [type]).column("surface") if way == "PhraseMatcher" else []
    start = time.process_time()
    if way == "PhraseMatcher":
        matcher = PhraseMatcher(nlp.vocab)
        matcher.add(type, list(nlp.tokenizer.pipe(names)))
    elif way == "component":
        component = nlp.add_pipe("entailgraph", config={"store": store, "types": [type]})
    else:
        tagger = entailgraph.open(store).tagger(type)
    ready = time.process_time()
    docs = [] if way == "tagger" else list(nlp.tokenizer.pipe(texts))
    tokenized = time.process_time()
    if way == "PhraseMatcher":
        found = sum(len(filter_spans(matcher(doc, as_spans=True))) for doc in docs)
    else:
        found = sum(len(component(doc).ents) for doc in docs) if docs else sum(map(len, map(tagger, texts)))
    return ready - start, tokenized - ready, time.process_time() - tokenized, len(names), found


def main(store, type="person", *sizes):
    print(
        "| words | way | set-up | tokenizing | matching | in all | ratio | matches |\n|---|---|---|---|---|---|---|---|"
    )
    for words in sizes or ("100000", "1000000"):
        runs = {way: [] for way in ("PhraseMatcher", "tagger", "component")}
        for _ in range(ROUNDS):
            for way, own in runs.items():
                own.append(
                    json.loads(subprocess.check_output([sys.executable, __file__, "-", way, store, type, words]))
                )
        best = {way: min(own, key=lambda figures: sum(figures[:3])) for way, own in runs.items()}
        for way, (*seconds, names, found) in best.items():
            times = " | ".join(f"{taken:.2f} s" for taken in (*seconds, sum(seconds)))
            ratio = sum(best["PhraseMatcher"][:3]) / sum(seconds)
            label = f"{way}, {names:,} names" if names else way
            print(f"| {int(words):,} | {label} | {times} | {ratio:.1f} | {found:,} |", flush=True)


if __name__ == "__main__":
    if sys.argv[1] == "-":
        print(json.dumps(run(*sys.argv[2:5], int(sys.argv[5]))))
    else:
        main(*sys.argv[1:])
