"""A use of each command, with inputs that a seed draws from the store. Arguments are named as in Python."""

import csv
import random
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from entailgraph.graph.search.flags import IS_ARTICLE

BATCH = 100  # pairs, names, documents or corrections
GLOSSARY_ENTRIES = 1_000
_CYPHER = "MATCH (:Term {name: 'NAME'})-[r:ENTAILS]->(b:Term) RETURN b.name AS name, r.weight AS weight"


class Table(NamedTuple):
    """The command line and Python get the file, and the servers the rows."""

    path: Path
    rows: list[Any]


class Case(NamedTuple):
    command: str
    arguments: dict[str, Any]
    options: dict[str, Any] = {}  # noqa: RUF012 - never changed


class Inputs:
    """Each call gives other inputs, so that no answer comes from a cache."""

    def __init__(self, kb, folder, seed):
        self._kb, self._folder, self._chance = kb, folder, random.Random(seed)
        self._snapshot = kb.store.snapshot()
        self._articles = np.flatnonzero(self._snapshot.flags & IS_ARTICLE).tolist()
        # A type is drawn by way of a member, so large lists come up as often as people meet them.
        terms = self._snapshot.names.take(np.array(self._chance.choices(self._articles, k=2_000)))
        rows = kb.entails_many(terms, max_hops=1)
        steps = list(zip(*map(rows.column, ("text", "relation", "term")), strict=True))
        self._typed = [(lhs, rhs) for lhs, relation, rhs in steps if relation == "is-a"]
        types = dict(self._typed)
        wording = {"located-in": "in", "origin": "from", "created-by": "by"}
        self._phrases = [
            f"{types[lhs].partition(' (')[0].split()[-1].lower()} {wording[relation]} {rhs}"
            for lhs, relation, rhs in steps
            if relation in wording and lhs in types
        ]

    def questions(self):
        (term, kind), pairs = self._chance.choice(self._typed), self._chance.choices(self._typed, k=BATCH)
        names, documents = [lhs.lower() for lhs, _ in pairs], self._documents()
        return {
            "entails": Case("entails", {"term": term}),
            "entails, unknown": Case("entails", {"term": f"{term}qx"}),
            "entailed-by": Case("entailed-by", {"term": kind}),
            "why": Case("why", {"lhs": term, "rhs": kind}),
            "score": Case("score", {"pairs": Table(self._csv("lhs,rhs", pairs), pairs)}),
            "members": Case("members", {"type": kind}),
            "members, phrase": Case("members", {"type": self._chance.choice(self._phrases)}),
            "taxonomy": Case("taxonomy", {"root": kind}),
            "resolve": Case("resolve", {"names": Table(self._csv("text", zip(names)), names)}),
            "expand": Case("expand", {"query": kind.lower()}),
            "tag": Case("tag", {"documents": documents}, {"type": kind}),
            "classify": Case(
                "classify", {"documents": documents}, {"categories": self._lines({rhs for _, rhs in pairs[:5]})}
            ),
            "readability": Case("readability", {"documents": documents}),
            "cypher": Case("cypher", {"query": _CYPHER.replace("NAME", term.replace("'", "\\'"))}),
            "sources": Case("sources", {}),
        }

    def surveys(self):
        """Each reads the whole graph."""
        store, (_, kind) = self._kb.store.address, self._chance.choice(self._typed)
        judged = [(*pair, "is-a", "be-complement", "yes") for pair in self._chance.choices(self._typed, k=BATCH)]
        return {
            "stats": Case("stats", {}),
            "types": Case("types", {}),
            "sample": Case("sample", {}),
            "diff": Case("diff", {"old": store, "new": store}),
            "export": Case("export", {"file": self._file(".parquet")}),
            "export, synonyms": Case("export", {"file": self._file(".txt")}, {"format": "solr", "type": kind}),
            "copy": Case("copy", {"target": self._file("")}),
            "copy, one type": Case("copy", {"target": self._file("")}, {"type": kind}),
            "calibrate, dry": Case(
                "calibrate", {"judged": self._csv("lhs,rhs,relation,method,correct", judged)}, {"dry_run": True}
            ),
            "derive, dry": Case("derive", {}, {"dry_run": True}),
            "derive, dry, cut-off 0": Case("derive", {}, {"dry_run": True, "min_confidence": 0}),
        }

    def changes(self):
        """In an order that works: each may need those before it."""
        pairs = self._chance.choices(self._typed, k=BATCH)
        corrections = self._csv("lhs,rhs,weight", [(*pair, place % 2) for place, pair in enumerate(pairs)])
        kinds = [rhs.partition(" (")[0].lower() for _, rhs in self._chance.choices(self._typed, k=GLOSSARY_ENTRIES)]
        entries = [(f"Model {self._chance.getrandbits(32):X}", f"A {kind} of our catalogue.") for kind in kinds]
        glossary, word = self._csv("term,definition", entries), kinds[0].split()[-1]
        corpus = self._lines(self._openings(3 * BATCH))
        return {
            "add, corrections": Case("add", {"sources": corrections}),
            "remove, corrections": Case("remove", {"names": corrections.name}),
            "derive, one type": Case("derive", {}, {"type": pairs[0][1]}),
            "derive": Case("derive", {}),
            "extract": Case("extract", {"sources": glossary}, {"output": self._file(".csv")}),
            "build": Case("build", {"sources": glossary}, {"store": self._file("")}),
            "add, glossary": Case("add", {"sources": glossary}),
            "add, corpus": Case("add", {"sources": corpus}),
            **{name: Case(name, {"term": word}) for name in ("facts", "related", "similar", "antonyms")},
            "patterns": Case("patterns", {}),
        }

    def _openings(self, count):
        first = self._chance.randrange(max(len(self._articles) - count, 1))  # neighbours are quick to read
        return [text.replace("\n", " ") for text in self._snapshot.openings(self._articles[first : first + count])]

    def _documents(self):
        return self._csv("id,text", enumerate(filter(None, self._openings(BATCH))))

    def _file(self, suffix):
        return self._folder / f"{self._chance.getrandbits(64):x}{suffix}"

    def _lines(self, lines):
        (path := self._file(".txt")).write_text("\n".join(sorted(lines)), encoding="utf-8")
        return path

    def _csv(self, header, rows):
        with (path := self._file(".csv")).open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([header.split(","), *rows])
        return path
