"""Fields of knowledge, which stand under wider fields although they are no kinds of those."""

from entailgraph.graph import names, wordlists
from entailgraph.graph.relations import FIELD, PART_OF, TO_TYPES
from entailgraph.graph.search.snapshot import Snapshot

WITHIN = (FIELD, PART_OF)  # the relations from a field to a wider one


def is_field(snapshot: Snapshot, term: int) -> bool:
    types = (edge.far for edge in snapshot.forward.each(term) if edge.relation in TO_TYPES)
    return any(names.split_head(snapshot.keys[each])[1] in wordlists.words("fields") for each in (term, *types))
