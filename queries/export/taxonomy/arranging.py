"""Arranges a user's own vocabulary under a root."""

from collections.abc import Sequence
from pathlib import Path

from entailgraph.graph import names, wordlists
from entailgraph.graph.certainty import DOUBTED
from entailgraph.graph.fitted import load_model
from entailgraph.graph.search.chains import Scope
from entailgraph.graph.stores.base import Store
from entailgraph.queries.export.taxonomy.clues import Vocabulary
from entailgraph.queries.export.taxonomy.entries import Entry
from entailgraph.queries.export.taxonomy.tree import Link, choose_parents, walk

MODEL = Path(__file__).with_name("stands_under.json")  # refitted by benchmarks/fit_taxonomy.py
_MAIN_SHARE = 1 / 3  # of the defined entries
_CHECKED = 5  # entries with a chain to the root, which show that the graph can tell what belongs there


def arrange(store: Store, root: Entry, others: Sequence[Entry], scope: Scope, is_own_root: bool) -> list[Link]:
    """A parent for each entry that has a likely one. `is_own_root` says that the vocabulary has the root in it.

    Under a heading every entry has a place. Where the vocabulary is about the root, a group of entries that does not
    lead up to it is guessed to belong there. An entry with neither a parent nor children is never guessed at.
    """
    vocabulary = Vocabulary(store, [root, *others], scope)
    features = vocabulary.features()
    chances = {pair: _chance(its) for pair, its in features.items()}
    chances.update(vocabulary.verdicts())
    links = [Link(child.text, parent.text, chance) for (child, parent), chance in chances.items() if chance > 0]
    links = [link for link in links if link.confidence >= scope.min_confidence]
    chosen = choose_parents(links, root.text)
    settled = chosen.keys() | {
        child.text for (child, parent), chance in chances.items() if parent is root and not chance
    }
    defined = {entry.text for entry in vocabulary.entries if vocabulary.definition(entry)}
    placed = {link.child for _, link in walk(chosen.values(), root.text)}
    is_checked = sum("chain" in its for (_, parent), its in features.items() if parent is root) >= _CHECKED
    is_about_root = len(placed) > _MAIN_SHARE * len(placed | defined) or (is_own_root and not is_checked)
    if is_heading(root):
        links += [Link(entry.text, root.text, 1.0) for entry in others if entry.text not in settled]
    elif is_about_root and scope.min_confidence <= DOUBTED:
        links += [Link(top, root.text, DOUBTED) for top in {link.parent for link in chosen.values()} - settled]
    return list(choose_parents(links, root.text).values())


def _chance(features: dict[str, float]) -> float:
    """What the graph says of a name's usual sense holds here too, so other clues can only add to a chain."""
    return round(
        max(float(load_model(MODEL).probability(features)), features.get("chain", 0), features.get("resolved", 0)), 4
    )


def is_heading(root: Entry) -> bool:
    """Whether a root is a mere title for the whole vocabulary, as "Products" or "Our catalogue" is."""
    key = names.key(root.text)
    is_vague = key in wordlists.words("vague_types") or key in wordlists.words("empty_types")
    return is_vague or not (root.usual or root.others)
