"""The nouns of Princeton's WordNet and their types, as labels. ENTAIL_WORDNET names its `dict` folder."""

import os
from collections import defaultdict
from functools import cache
from pathlib import Path

from entailgraph.graph.evidence import WordSense
from entailgraph.graph.relations import IS_A
from entailgraph.loaders.wordnet.princeton import read_dict


class Nouns:
    def __init__(self):
        self.senses, self.lemmas, self.parents = defaultdict(list), defaultdict(list), defaultdict(list)
        for row in read_dict(Path(os.environ.get("ENTAIL_WORDNET", "/usr/share/wordnet"))):
            if not isinstance(row, WordSense):
                self.parents[row.lhs] += [row.rhs] * (row.relation == IS_A)
            elif row.part_of_speech == "noun":
                self.senses[row.lemma].append((row.rank, row.synset))
                self.lemmas[row.synset].append(row.lemma)
        self.above = cache(self._above)

    def _above(self, synset):
        """A synset and its types, nearest first."""
        return list(dict.fromkeys([synset, *(far for near in self.parents[synset] for far in self.above(near))]))
