"""The part of a graph that some types and a user's own vocabulary pick out."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection

from entailgraph.graph.errors import InputError
from entailgraph.graph.progress import Progress
from entailgraph.graph.relations import NAMES
from entailgraph.graph.search.array_files import Array
from entailgraph.graph.search.chains import Scope
from entailgraph.graph.search.flags import NAMED
from entailgraph.graph.search.kernel import TERM
from entailgraph.graph.search.snapshot import Snapshot
from entailgraph.graph.search.traversal import search_many
from entailgraph.graph.stores.base import Store
from entailgraph.queries.ask.members import everything_under
from entailgraph.queries.lookup import NO_TERM, listed, require, unknown_among
from entailgraph.queries.lookup.resolving import terms_of


def choose(
    store: Store, snapshot: Snapshot, types: Sequence[str], texts: Sequence[str], scope: Scope, progress: Progress
) -> Array:
    """The terms that the texts mean, and the types with all that stands under them."""
    terms = terms_of(store, texts)
    if not types and (terms == NO_TERM).all():
        if not texts:
            raise InputError("The list of terms is empty; put a name on each line.")
        require(store, snapshot, texts[0])
    for note in unknown_among(texts, terms):
        progress.note(note)
    named = np.flatnonzero(terms != NO_TERM)
    named = named[snapshot.flags[terms[named]] & NAMED > 0].tolist()
    if doubted := [texts[at] for at in named if texts[at].islower() and not snapshot.names[terms[at]].islower()]:
        progress.note(f"Taken as proper names: {listed(doubted)}; `entail resolve` shows what each name means.")
    under = (everything_under(store, snapshot, text, scope) for text in types)
    return np.unique(np.concatenate([terms[terms != NO_TERM], *under]))


def narrow(database: DuckDBPyConnection, snapshot: Snapshot, chosen: Array, scope: Scope) -> None:
    """Leave in the views `terms` and `rules` only the chosen terms, what they entail, and the aliases of both."""
    is_kept = np.zeros(len(snapshot.flags), bool)
    is_kept[chosen] = True
    for chains in search_many(snapshot, chosen, scope):
        is_kept[chains.labels[:, TERM]] = True
    names = pa.array(snapshot.names.take(np.flatnonzero(is_kept)), pa.string())
    database.register("reached", pa.table({"name": names}))
    database.execute(f"""
        CREATE TABLE kept AS FROM reached
            UNION SELECT lhs FROM rules WHERE relation = '{NAMES}' AND rhs IN (FROM reached);
        ALTER VIEW terms RENAME TO all_terms;
        ALTER VIEW rules RENAME TO all_rules;
        CREATE VIEW terms AS FROM all_terms WHERE name IN (FROM kept);
        CREATE VIEW rules AS FROM all_rules WHERE lhs IN (FROM kept) AND rhs IN (FROM kept);
    """)
