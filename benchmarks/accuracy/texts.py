"""Measures of what is read from definitions and from running text."""

import json
import re
import statistics

from gold import overlap, read, unqualified
from sklearn.metrics import average_precision_score

import entailgraph


def rough_head(phrase):
    """The labels spell a type their own way, so only its head counts, and not that word's ending."""
    words = re.findall(r"\w+", re.split(" (?:of|in|for) ", phrase.lower())[0])
    return re.sub("(ies|es|s|e|y)$", "", re.sub("men$", "man", words[-1])) if words else ""


def definitions(data, work):
    figures = {}
    for name in ("wcl", "oke", "stackoverflow"):
        file, found = f"definitions-{name}.jsonl", work / f"{name}-rules.jsonl"
        entailgraph.extract(data / "gold" / file, found, replace=True)
        wanted = {(unqualified(row["title"]), rough_head(kind)) for row in read(data, file) for kind in row["types"]}
        rules = (rule for rule in map(json.loads, found.read_text("utf-8").splitlines()) if rule["relation"] == "is-a")
        titles = {title for title, _ in wanted}
        given = {(title, rough_head(rule["rhs"])) for rule in rules if (title := unqualified(rule["lhs"])) in titles}
        figures[f"definitions, {name}"] = overlap(given, wanted)
    return figures


def templates(kb, data):
    rows = read(data, "template-pairs.jsonl.gz")
    scores = kb.score([(row["lhs"], row["rhs"]) for row in rows], min_confidence=0).column("confidence")
    given = {place for place, score in enumerate(scores) if score >= 0.5}
    wanted = {place for place, row in enumerate(rows) if row["label"]}
    area = average_precision_score([row["label"] for row in rows], scores)
    return {"templates": overlap(given, wanted) | {"AP": area}}


def readability(kb, data):
    rows = read(data, "readability.jsonl.gz")
    ease = kb.readability([row["text"] for row in rows]).column("ease")
    return {"readability": {"correlation": statistics.correlation(ease, [row["ease"] for row in rows])}}
