"""Arranges a user's own vocabulary under a root."""

from collections.abc import Sequence
from pathlib import Path

from entailgraph.graph import names, wordlists
from entailgraph.graph.fitted import load_model
from entailgraph.graph.search.chains import Scope
from entailgraph.graph.search.snapshot import Snapshot
from entailgraph.graph.stores.base import Store
from entailgraph.queries.export.taxonomy.clues import Vocabulary
from entailgraph.queries.export.taxonomy.entries import Entry, read_entry
from entailgraph.queries.export.taxonomy.tree import Link, choose_parents, walk

MODEL = Path(__file__).with_name("stands_under.json")  # refitted by benchmarks/fit_taxonomy.py


def arrange(store: Store, snapshot: Snapshot, root: str, texts: Sequence[str], scope: Scope) -> list[Link]:
    """A parent for each text that has a likely one. The root is among the texts."""
    entries = {text: read_entry(snapshot, text) for text in texts}
    vocabulary, model = Vocabulary(store, snapshot, list(entries.values()), scope), load_model(MODEL)
    chances = {pair: round(float(model.probability(its)), 4) for pair, its in vocabulary.features().items()}
    chances.update(vocabulary.verdicts())
    links = [Link(child.text, parent.text, chance) for (child, parent), chance in chances.items() if chance > 0]
    links = [link for link in links if link.confidence >= scope.min_confidence]
    chosen = choose_parents(links, root)
    rejected = {child.text for (child, parent), chance in chances.items() if parent.text == root and not chance}
    if is_heading(entries[root]):
        tops, share = set(texts), 1.0
    else:
        tops, share = {link.parent for link in chosen.values()}, _share_under(chosen, root)
    if share >= scope.min_confidence:
        links += [Link(top, root, share) for top in tops - chosen.keys() - rejected]
    return list(choose_parents(links, root).values())


def is_heading(root: Entry) -> bool:
    """Whether a root is a mere title for the whole vocabulary, as "Products" or "Our catalogue" is."""
    key = names.key(root.text)
    is_vague = key in wordlists.words("vague_types") or key in wordlists.words("empty_types")
    return is_vague or not (root.usual or root.others)


def _share_under(chosen: dict[str, Link], root: str) -> float:
    """Of the entries that have a parent, those that lead up to the root: the chance that another belongs there."""
    return round(sum(1 for _ in walk(chosen.values(), root)) / (len(chosen) + 1), 4)
