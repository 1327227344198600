"""How the graph's own articles use a name, which tells what it usually means."""

import math

import numpy as np

from entailgraph.graph import names
from entailgraph.graph.search.snapshot import Snapshot
from entailgraph.graph.search.words import indexed_stems
from entailgraph.queries.lookup.candidates import Features

_SAMPLE = 400  # uses of one name
BEGINS_NAMES = "share of uses that begin a longer name"
FOR_THE_TERM, OTHERWISE = "articles that use it for the term", "articles that use it otherwise"


def use_of(snapshot: Snapshot, surface: str, term: int) -> Features:
    """Of the other articles in which a name stands alone, those that mean a term have a rule to it or its name.

    A graph without articles says nothing for or against it.
    """
    index, stems = snapshot.words, indexed_stems(surface)
    if not stems or not len(postings := index.phrase(stems)):
        return {}
    whole = indexed_stems(names.split_qualifier(snapshot.names[term])[0])
    in_full = index.phrase(whole) if len(whole) > len(stems) else postings[:0]
    share_in_full = min(len(in_full) / (len(postings) + 1), 1)
    postings = postings[:: len(postings) // _SAMPLE + 1]
    users = index.terms_at(postings)
    capitals = postings[(users != term) & (postings & 1 > 0)]
    firsts = (capitals >> 1).astype(np.int64)
    ends_name, begins_name = index.continue_names(firsts), index.continue_names(firsts + len(stems))
    alone = np.unique(index.terms_at(capitals[~ends_name & ~begins_name]))
    edges = snapshot.forward.of(alone)
    agreeing = len(np.union1d(alone[edges.places[edges.far == term]], np.intersect1d(alone, index.terms_at(in_full))))
    return {
        FOR_THE_TERM: math.log1p(agreeing),
        OTHERWISE: math.log1p(len(alone) - agreeing),
        "articles that use it, none for the term": math.log1p(len(alone)) * (not agreeing),
        "share of uses in its full name": share_in_full,
        "share of uses that end a longer name": float(ends_name.sum()) / (len(capitals) + 1),
        BEGINS_NAMES: float((begins_name & ~ends_name).sum()) / (len(capitals) + 1),
        "share of uses in lower case": float((postings & 1 == 0).sum()) / (len(postings) + 1),
    }
