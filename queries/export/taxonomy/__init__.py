"""A tree of kinds under a root, from the graph's own terms or over a user's vocabulary."""

from collections.abc import Sequence

from entailgraph.graph import names
from entailgraph.graph.errors import InputError
from entailgraph.graph.relations import IS_A
from entailgraph.graph.search.chains import Scope
from entailgraph.graph.search.flags import IS_ARTICLE
from entailgraph.graph.search.kernel import TERM
from entailgraph.graph.stores.base import Store
from entailgraph.queries.ask.lists.senses import under_type
from entailgraph.queries.ask.members import find_members
from entailgraph.queries.export.taxonomy.arranging import arrange, is_heading
from entailgraph.queries.export.taxonomy.entries import read_entries
from entailgraph.queries.export.taxonomy.kinds import links_of_kinds, under_their_heads
from entailgraph.queries.export.taxonomy.tree import Link, choose_parents, walk
from entailgraph.queries.lookup import listed
from entailgraph.queries.results import Result

_Tree = tuple[str, list[Link], list[str]]  # its root, its links, and notes


def taxonomy(
    store: Store, root: str, scope: Scope, terms: Sequence[str] | None = None, depth: int | None = None
) -> Result:
    """A row for each child, right after that of its parent. The parent in the first row is the root."""
    scope.check()
    if depth is not None and depth < 1:
        raise InputError(f"The depth is a number of levels under the root, at least 1, not {depth}.")
    if not root.strip():
        raise InputError("Name the root of the tree.")
    scope = scope._replace(relations=(IS_A,))
    root, links, notes = _of_graph(store, root, scope) if terms is None else _of_terms(store, root, terms, scope)
    return Result.of(Link._fields, [link for level, link in walk(links, root) if level <= (depth or level)], notes)


def _of_graph(store: Store, text: str, scope: Scope) -> _Tree:
    snapshot = store.snapshot()
    found = find_members(store, snapshot, text, scope)
    under = dict(zip(found.listing.terms.tolist(), found.listing.confidences.tolist(), strict=True))
    root, notes = text if found.term is None else snapshot.names[found.term], found.notes()
    if found.term is not None and snapshot.flags[found.term] & IS_ARTICLE:
        # An article's name is one noun. Having its words makes no kind of it: synthpop has a "main musical instrument".
        chained = set(under_type(snapshot, text, scope)[1].field(TERM).tolist())
        under = {term: confidence for term, confidence in under.items() if term in chained}
    parents = choose_parents(links_of_kinds(snapshot, root, found.term, under, scope), root)
    links = list(under_their_heads(parents.values()))
    if under and not links:
        notes.append("Only proper names and mere phrases stand under it; `entail members` lists the names.")
    return root, links, notes


def _of_terms(store: Store, root: str, terms: Sequence[str], scope: Scope) -> _Tree:
    if not (texts := [text for text in dict.fromkeys(terms) if text.strip()]):
        raise InputError("The list of terms is empty; put a name on each line.")
    spellings = [text for text in texts if names.key(text) == names.key(root)]
    root = root if root in spellings or not spellings else spellings[0]
    texts = [text for text in texts if text not in spellings]
    notes, (top,) = [], read_entries(store, [root])
    links = arrange(store, top, read_entries(store, texts), scope, is_own_root=bool(spellings))
    if is_heading(top):
        notes.append(f'"{root}" is no type that the graph can check, so it is taken as a heading for all the terms.')
    placed = {link.child for _, link in walk(links, root)}
    if left := [text for text in texts if text not in placed]:
        notes.append(f'{len(left):,} of {len(texts):,} terms found no place under "{root}": {listed(left)}.')
    return root, links, notes
