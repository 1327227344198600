"""What the graph offers in the place of a hard word, in the sense that its sentence gives it."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache

from entailgraph.graph import names
from entailgraph.graph.relations import IS_A, SAME_AS
from entailgraph.graph.search.chains import Scope
from entailgraph.graph.search.flags import NAMED
from entailgraph.graph.search.kernel import TERM
from entailgraph.graph.search.traversal import search
from entailgraph.graph.stores.base import Store
from entailgraph.graph.wordlists import words
from entailgraph.queries.lookup import Meaning, snapshot_for
from entailgraph.queries.lookup.choosing import weighed
from entailgraph.queries.lookup.context import context_words, senses_in
from entailgraph.queries.readability.indicators import frequency

_PLAINER_BY = 0.5  # on the Zipf scale: three times as common
_NEAR = Scope(0.7, max_hops=2, relations=(SAME_AS, IS_A))
# A wiki redirects verbs and adjectives to a noun that cannot take their place: "speckled" to a trout.
_NO_NOUN = re.compile("(?:ed|ing|ly|ous|ic|al|ive|ful|less|ble)$")


class Offers:
    def __init__(self, store: Store, hard_words: Sequence[str]) -> None:
        self._store, self._snapshot = store, snapshot_for(store, hard_words, _NEAR)
        self._by_sense = cache(self._of_each_sense)

    def in_sentence(self, word: str, sentence: str) -> str | None:
        """Where its senses differ, an offer has to be likelier than all the others together."""
        offers = self._by_sense(word)
        if len(set(offers.values())) < 2:
            return next(iter(offers.values()), None)
        chances: dict[str | None, float] = defaultdict(float)
        for sense in senses_in(self._store, word, context_words(self._store, sentence, word), sentence):
            if sense.name in offers:
                chances[offers[sense.name]] += sense.probability
        return next((offer for offer, chance in chances.items() if 2 * chance > sum(chances.values())), None)

    def _of_each_sense(self, word: str) -> dict[str, str | None]:
        """A hard word is in lower case, so it is no proper name."""
        snapshot = self._snapshot
        meanings = (meaning for meaning, _ in weighed(snapshot, word) if not snapshot.flags[meaning.term] & NAMED)
        return {snapshot.names[meaning.term]: self._of_sense(word, meaning) for meaning in meanings}

    def _of_sense(self, word: str, meaning: Meaning) -> str | None:
        """The commonest synonym, or else the nearest type, where that is clearly more common than the word."""
        snapshot = self._snapshot
        if snapshot.names[meaning.matched].isupper() or (meaning.matched != meaning.term and _NO_NOUN.search(word)):
            return None
        chains = search(snapshot, meaning.term, _NEAR)
        reached = [(meaning.term, SAME_AS), *zip(chains.field(TERM).tolist(), chains.relations(), strict=True)]
        least = max(frequency(word), frequency(names.singular(word))) + _PLAINER_BY
        synonyms, types = [], []
        for term, relation in reached:
            key = snapshot.keys[term]
            # A phrase is as plain as its rarest word. One that has the hard word in it is thus never offered.
            if not snapshot.flags[term] & NAMED and (plainness := min(map(frequency, key.split()))) >= least:
                if relation == SAME_AS:
                    synonyms.append((-key.count(" "), plainness, key))
                elif key not in words("vague_types"):
                    types.append(key)
        return max(synonyms)[2] if synonyms else f"a kind of {types[0]}" if types else None
