"""Which sense of WordNet each term of the graph is, and how likely."""

import math
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from entailgraph.graph.build.wordnet.candidates import Candidate, find_candidates
from entailgraph.graph.build.wordnet.likeness import Features, Likeness
from entailgraph.graph.build.wordnet.synsets import Sense, Synset
from entailgraph.graph.build.workspace import Workspace
from entailgraph.graph.certainty import DOUBTED
from entailgraph.graph.fitted import Model, load_model
from entailgraph.graph.names import split_qualifier
from entailgraph.graph.record import WORD
from entailgraph.graph.search.snapshot import Snapshot

# Both are refitted by benchmarks/fit_wordnet.py.
WHICH_SENSE = Path(__file__).with_name("which_sense.json")  # ranks the senses of a term
SAME_SENSE = Path(__file__).with_name("same_sense.json")  # gives the chance that the first of them is right
_CLEAR_LEAD = 6.0  # in log odds
SURE = 0.9
_WORTH_KEEPING = 0.2


class Join(NamedTuple):
    term: Candidate
    synset: Synset
    probability: float
    is_one_way: bool = False  # the term leads to the synset, and nothing of WordNet's leads to the term

    @property
    def is_one_term(self) -> bool:
        """Whether the two become one term. Else a rule joins them, and only chains that cross it pay for the doubt.

        No chain passes through a synset without narrower ones, so there the term's own steps can carry the doubt.
        """
        is_sure = self.probability >= SURE or (self.probability > DOUBTED and not self.synset.hyponyms)
        return is_sure and not self.is_one_way

    @property
    def certainty(self) -> float:
        """Of the steps from the one term."""
        return 1 if self.synset.hyponyms else self.probability


def find_joins(work: Workspace, snapshot: Snapshot, senses: Mapping[str, Sequence[Sense]]) -> Iterator[Join]:
    """The likeliest sense of each term that may have one."""
    likeness, ranking, judging = Likeness(senses), load_model(WHICH_SENSE), load_model(SAME_SENSE)
    for term in find_candidates(work, snapshot, list(senses)):
        if is_blank(term):
            if usual := next((sense for sense in senses[term.key] if sense.lemma.islower()), None):
                yield Join(term, usual.synset, 1)
        elif options := list(likeness.of(term)):
            sense, features = likeliest(options, ranking)
            if (probability := round(float(judging.probability(features)), 4)) >= _WORTH_KEEPING:
                yield Join(term, sense.synset, probability)


def likeliest(options: Sequence[tuple[Sense, Features]], ranking: Model) -> tuple[Sense, Features]:
    """The first sense, whose features now say how far it leads."""
    scores = [ranking.log_odds(features) for _, features in options]
    best, *others = sorted(scores, reverse=True)
    sense, features = options[scores.index(best)]
    return sense, features | {"lead": math.sqrt(min([_CLEAR_LEAD, *(best - other for other in others)]))}


def is_blank(term: Candidate) -> bool:
    """A word of which the graph knows nothing has its usual sense, as it would have if the graph lacked it."""
    is_plain_word = term.kind == WORD and split_qualifier(term.name)[1] is None
    return is_plain_word and term.key in term.keys and not (term.named or term.members or term.types)
