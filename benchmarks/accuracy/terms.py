"""Measures of types and terms. Each gives figures by the name of what was measured."""

import tomllib
from collections import defaultdict
from pathlib import Path

from gold import RANKING_CUT_OFF, is_held_out, means, overlap, read, unqualified

import entailgraph

TYPES = tomllib.loads(Path(__file__).with_name("types.toml").read_text(encoding="utf-8"))
RANKED_TYPES = 15


def classes(words):
    groups = TYPES["groups"]
    return {name for word in words.split() for name in (classes(groups[word]) if word in groups else [word])}


def judged_lists(kb, data, section):
    """For each type of a section: the labelled titles that we list, and those that are its members."""
    labelled = read(data, "infobox-classes.jsonl")
    for kind, labels in TYPES[section].items():
        yes = classes(labels["yes"])
        skipped = classes(labels.get("open", "")) - yes
        counted = {row["title"] for row in labelled if row["class"] not in skipped}
        try:
            listed = set(kb.members(kind).column("term"))
        except entailgraph.EntailError:
            listed = set()
        yield kind, listed & counted, {row["title"] for row in labelled if row["class"] in yes}


def members(kb, data):
    figures = {}
    for section in ("main", "further", "smaller"):
        lists = [(given, wanted) for _, given, wanted in judged_lists(kb, data, section)]
        figures[f"members, {section} types"] = means([overlap(*pair) for pair in lists])
        if section == "main":
            halves = [[set(filter(is_held_out, titles)) for titles in pair] for pair in lists]
            figures["members, main types, held-out titles"] = means([overlap(*pair) for pair in halves])
    return figures


def everyday_pairs(kb, data):
    """The pairs of BLESS that we give as is-a, and those that are."""
    rows = [row for row in read(data, "relation-pairs.jsonl.gz") if row["set"] == "BLESS"]
    pairs = [(row["x"], row["y"]) for row in rows]
    scores = kb.score(pairs, relation="is-a").column("confidence")
    given = {pair for pair, score in zip(pairs, scores, strict=True) if score >= 0.5}
    return given, {pair for pair, row in zip(pairs, rows, strict=True) if row["relation"] == "hyper"}


def everyday(kb, data):
    pairs = everyday_pairs(kb, data)
    halves = [{pair for pair in side if is_held_out(pair[0])} for side in pairs]
    return {"everyday pairs": overlap(*pairs), "everyday pairs, held out": overlap(*halves)}


def discovery(kb, data):
    rows = read(data, "hypernym-discovery.jsonl")
    found = defaultdict(dict)
    for row in kb.entails_many({row["term"] for row in rows}, relation="is-a", min_confidence=RANKING_CUT_OFF):
        found[row.text].setdefault(unqualified(row.term))
    ranks = defaultdict(list)
    for row in rows:
        hits = [name in map(str.lower, row["hypernyms"]) for name in list(found[row["term"]])[:RANKED_TYPES]]
        ranks[row["set"]].append({"MRR": 1 / (hits.index(True) + 1) if any(hits) else 0})
    return {"discovery": means([means(each) for each in ranks.values()])}


def taxonomy(kb, data):
    figures = []
    for row in read(data, "taxonomies.jsonl"):
        wanted = {tuple(side.strip().lower() for side in edge) for edge in row["edges"]}
        tree = kb.taxonomy(row["set"].partition("_")[0], terms=sorted({side for edge in wanted for side in edge}))
        figures.append(overlap({(edge.child.lower(), edge.parent.lower()) for edge in tree}, wanted))
    return {"taxonomy": means(figures)}
