"""The graph's own kinds under a root, with synonyms merged and mere modifier phrases left out."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping

import numpy as np

from entailgraph.graph import names
from entailgraph.graph.certainty import LIKELY
from entailgraph.graph.methods import HEAD
from entailgraph.graph.relations import SAME_AS, TO_TYPES
from entailgraph.graph.search.array_files import Array
from entailgraph.graph.search.chains import Scope
from entailgraph.graph.search.flags import IS_ALIAS, IS_ARTICLE, NAMED
from entailgraph.graph.search.kernel import START, TERM
from entailgraph.graph.search.snapshot import Snapshot
from entailgraph.graph.search.traversal import search_many
from entailgraph.queries.export.taxonomy.fields import WITHIN, is_field
from entailgraph.queries.export.taxonomy.tree import Link
from entailgraph.queries.lookup.heads import shorter_phrases

# The methods that give a word a type with no source having said anything about that word.
_BY_THE_WAY = (HEAD, "redirect", "link", "shared-members")
_IN_USE = 3  # rules that lead to a word
_ENDING = re.compile(r"(?<=...)ed?$")


def links_of_kinds(
    snapshot: Snapshot, root: str, root_term: int | None, under: Mapping[int, float], scope: Scope
) -> Iterator[Link]:
    """`under` has the confidence of each term that entails the root, which has no term where it is a phrase."""
    kinds = {term: sure for term, sure in under.items() if not snapshot.flags[term] & (NAMED | IS_ALIAS)}
    tops = [] if root_term is None else [root_term]
    fields = list(_narrower_fields(snapshot, [*tops, *kinds], scope))
    terms = np.array(sorted({*tops, *kinds, *(narrower for narrower, _, _ in fields)}), np.int64)
    labels = _labels(snapshot, terms, root, root_term, scope)
    steps = list(fields)
    starts = np.array([term for term in labels if labels[term] != root], np.int64)
    for chains in search_many(snapshot, starts, scope):
        columns = starts[chains.field(START)], chains.field(TERM), chains.confidences()
        steps += zip(*(column.tolist() for column in columns), strict=True)
    yield from (Link(labels[term], root, sure) for term, sure in kinds.items() if term in labels)
    yield from (Link(labels[low], labels[high], sure) for low, high, sure in steps if low in labels and high in labels)


def under_their_heads(links: Collection[Link]) -> Iterator[Link]:
    """Of two kinds with one parent, that which ends in the other's name stands under it: a bass drum under the drum."""
    siblings = {(link.parent, names.key(link.child)): link.child for link in links}
    for child, parent, confidence in links:
        heads = (siblings.get((parent, names.key(shorter.text))) for shorter in shorter_phrases(child))
        head = next((head for head in heads if head not in (None, child)), None)
        yield Link(child, head, round(confidence * LIKELY, 4)) if head else Link(child, parent, confidence)


def _narrower_fields(snapshot: Snapshot, terms: list[int], scope: Scope) -> Iterator[tuple[int, int, float]]:
    """The fields within these terms, and within those in turn: each with the wider one and the rule's weight."""
    seen = set(terms)
    while terms := [term for term in terms if is_field(snapshot, term)]:
        edges = snapshot.backward.of(np.array(terms))
        edges = edges[edges.have(*WITHIN) & (edges.weights >= scope.min_confidence)]
        edges = edges[snapshot.flags[edges.far] & (NAMED | IS_ALIAS) == 0]
        steps = zip(edges.far.tolist(), np.array(terms)[edges.places].tolist(), edges.weights.tolist(), strict=True)
        found = [step for step in steps if is_field(snapshot, step[0])]
        yield from found
        terms = sorted({narrower for narrower, _, _ in found} - seen)
        seen.update(terms)


def _labels(snapshot: Snapshot, terms: Array, root: str, root_term: int | None, scope: Scope) -> dict[int, str]:
    """The name in the tree of each term that has one. Synonyms share that of the article with most rules to it."""
    is_kind = dict(zip(terms.tolist(), _are_kinds(snapshot, terms).tolist(), strict=True))
    uses = dict(zip(terms.tolist(), snapshot.backward.degrees(terms).tolist(), strict=True))

    def standing(term: int) -> tuple[bool, bool, int, int]:
        return is_kind[term], bool(snapshot.flags[term] & IS_ARTICLE), uses[term], -term

    labels: dict[int, str] = {}
    for group in _synonyms(snapshot, terms, root, scope):
        if root_term in group:
            labels |= dict.fromkeys(group, root)
        elif is_kind[best := max(group, key=standing)]:
            labels |= dict.fromkeys(group, snapshot.names[best])
    return labels


def _are_kinds(snapshot: Snapshot, terms: Array) -> Array:
    """Articles, other terms that a source speaks of, and single words in use. The rest are mere phrases."""
    is_word = np.array([" " not in name for name in snapshot.names.take(terms)], bool)
    is_kind = (snapshot.flags[terms] & IS_ARTICLE > 0) | is_word & (snapshot.backward.degrees(terms) >= _IN_USE)
    edges = snapshot.forward.of(terms)
    is_kind[edges.places[edges.have(*TO_TYPES, SAME_AS) & ~edges.found_only_by(*_BY_THE_WAY)]] = True
    return is_kind


def _synonyms(snapshot: Snapshot, terms: Array, root: str, scope: Scope) -> list[set[int]]:
    """The terms in groups, which `same-as` rules and rewordings join."""
    import networkx as nx

    alike = defaultdict(list)
    for term in terms.tolist():
        alike[_wording(snapshot.names[term], root)].append(term)
    joined = nx.Graph((same[0], term) for same in alike.values() for term in same)
    edges = snapshot.forward.of(terms)
    edges = edges[edges.have(SAME_AS) & (edges.weights >= scope.min_confidence) & np.isin(edges.far, terms)]
    joined.add_edges_from(zip(terms[edges.places].tolist(), edges.far.tolist(), strict=True))
    return list(nx.connected_components(joined))


def _wording(name: str, root: str) -> str:
    """What a name says beyond the root: among musical instruments, a stringed musical one is a string instrument."""
    before, head, _ = names.split_head(names.key(root))
    qualifier = names.split_qualifier(name.casefold())[1]
    words = re.split(r"[ -]", names.key(name))
    if words[-1] == head and words[:-1] != before.split():
        words = [word for word in words if word not in before.split()]
    if qualifier and names.split_head(qualifier)[1] != head:
        words.append(f"({qualifier})")
    return "".join(_ENDING.sub("", word) for word in words)
