"""Weakens the joins that would put wrong members on the graph's lists, however right they are about the word."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from entailgraph.graph import names, wordlists
from entailgraph.graph.build.wordnet.joining import SURE, Join
from entailgraph.graph.build.wordnet.synsets import Sense, Synset
from entailgraph.graph.certainty import DOUBTED
from entailgraph.graph.record import WORD

_FEW_MEMBERS = 10
_WELL_CHECKED = 50  # members, against which the graph's own steps from a term have held


def protect_lists(joins: Sequence[Join], senses: Mapping[str, Sequence[Sense]]) -> Iterator[Join]:
    inflow: Counter[Synset] = Counter()
    for join in joins:
        for wider in join.synset.lineage if join.probability > DOUBTED else ():
            inflow[wider] = max(inflow[wider], join.term.extent)
    # Two of the graph's lists do not become one because WordNet has their words as synonyms: a hurler is no pitcher.
    largest = {join.synset: join.term.key for join in sorted(filter(_brings_names, joins), key=_size)}
    for join in joins:
        is_flooded = inflow[join.synset] > 2 * join.term.extent + _FEW_MEMBERS
        is_another_list = _brings_names(join) and join.term.key != largest[join.synset]
        is_doubted = (
            is_another_list or _may_be_a_namesake(join) or _makes_a_body_of_a_place(join) or _is_a_crossroads(join)
        )
        yield join._replace(
            probability=join.probability * (DOUBTED if is_doubted else 1),
            is_one_way=_is_special(join) or (is_flooded and (_leads_astray(join, senses) or _is_unsure_article(join))),
        )


def synsets_of_names(joins: Sequence[Join]) -> set[Synset]:
    """Those that take in a list of names. WordNet's steps from them hold for the word, and too often not for the list.

    It has a goalkeeper as a hockey player, and a resort as a hotel. An encyclopedia has weighed steps of its own.
    """
    return {join.synset for join in joins if _brings_names(join)}


def _brings_names(join: Join) -> bool:
    return join.term.lists_names and join.probability > DOUBTED


def _size(join: Join) -> tuple[int, str]:
    return join.term.extent, join.term.name


def _may_be_a_namesake(join: Join) -> bool:
    """A name that has its types gains little from an unsure sense, and may lose much: Margate is a town, and a fish."""
    return join.term.named and bool(join.term.types) and join.probability < SURE


def _is_a_crossroads(join: Join) -> bool:
    """A vague word gathers kinds in all its senses: an administrative unit is a unit, and none of measurement."""
    term = join.term
    is_thoroughfare = term.extent > _FEW_MEMBERS * (term.members + _FEW_MEMBERS) and not join.is_one_term
    return term.kind == WORD and (term.key in wordlists.words("vague_types") or is_thoroughfare)


def _is_special(join: Join) -> bool:
    """A name, or a qualified title without members, is too narrow for all of a synset's kinds: *Entity (netlabel)*."""
    term = join.term
    is_narrow = term.named or (names.split_qualifier(term.name)[1] is not None and not term.members)
    return is_narrow and bool(join.synset.hyponyms) and not join.is_one_term


def _is_unsure_article(join: Join) -> bool:
    return join.term.kind != WORD and not join.is_one_term


def _makes_a_body_of_a_place(join: Join) -> bool:
    """WordNet has a department or a state as those who govern it, and the graph's members are the land."""
    term = join.term
    is_place = names.split_head(term.key)[1] in wordlists.words("places") or 2 * term.places > term.extent
    return is_place and term.extent >= _FEW_MEMBERS and "organization" in join.synset.realms


def _leads_astray(join: Join, senses: Mapping[str, Sequence[Sense]]) -> bool:
    """Whether the term has a type that need not hold for WordNet's members: not every performer is a musician."""
    for key in join.term.types:
        synsets = {sense.synset for sense in senses.get(key, ())}
        if synsets and synsets.isdisjoint(join.synset.lineage):
            is_narrower = any(join.synset in synset.lineage for synset in synsets)
            if is_narrower or join.term.extent < _WELL_CHECKED:
                return True
    return False
