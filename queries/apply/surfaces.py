"""How terms are written in text, and whether something else is usually meant by that."""

import re
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from entailgraph.graph import wordlists
from entailgraph.graph.methods import MANUAL
from entailgraph.graph.relations import LOCATED_IN, NAMES
from entailgraph.graph.search.array_files import Array
from entailgraph.graph.search.flags import COMMON, IS_ALIAS, IS_ARTICLE, NAMED
from entailgraph.graph.search.snapshot import Snapshot
from entailgraph.graph.search.texts import arrow_integers
from entailgraph.queries.aliases import SURE_ALIAS, real_names

_QUALIFIER = r"(\S) \([^()]+\)$"
_REGION = r"^([^,]+), \p{Lu}[^&]*$"  # "Dayton, Ohio"
_MARKED_WORD = re.compile(r"[^\w\s]+\w+\W*|\w+[^\w\s.]+")
_TOWN_NAME = 0.7  # the weight of "Dayton" alone: towns are named after people, whom the graph seldom has by surname
_DECIDED = ("redirect", MANUAL)
# Claims to a spelling, from the strongest: a sense of the store's own qualifier, a plain name, a redirect, any other.
_PREFERRED, _PLAIN, _REDIRECT, _OTHER = range(4)


class Surfaces(NamedTuple):
    places: Array  # of the term of each surface among those asked for, ascending
    texts: Array
    weights: Array  # 1 for a term's own name
    is_ambiguous: Array


class _Claims(NamedTuple):
    """Each says that the name of `spelt`, less its qualifier, stands for `terms`."""

    keys: Array  # numbers, which the claims to one spelling share
    spelt: Array
    terms: Array
    ranks: Array


def surfaces_of(snapshot: Snapshot, terms: Array) -> Surfaces:
    """The names of terms without their qualifiers, and their real aliases.

    A surface is ambiguous where another term has as good a claim to it, or where it is an everyday word. So *Paris* is
    the city, and *Jaguar (band)* and *Paris, Texas* have no short name of their own.
    """
    names, keys = snapshot.names.to_arrow(), snapshot.keys.to_arrow()
    towns = _towns(snapshot, names)
    town_places = np.flatnonzero(np.isin(terms, towns))
    alias_places, aliases, alias_weights = real_names(snapshot, terms)
    places = np.concatenate([np.arange(len(terms)), alias_places, town_places])
    spelt = np.concatenate([terms, aliases])
    weights = np.concatenate([np.ones(len(terms)), alias_weights, np.full(len(town_places), _TOWN_NAME)])
    texts = pa.concat_arrays([_unqualified(_take(names, spelt)), _town_names(_take(names, terms[town_places]))])

    # A town's short name counts as one more name, after all that the graph has.
    keys = pa.concat_arrays([keys, pc.utf8_lower(_town_names(_take(names, towns)))])
    spelt = np.concatenate([spelt, len(names) + towns.searchsorted(terms[town_places])])
    wanted = pc.dictionary_encode(_take(keys, spelt))
    numbers = _numbers(pc.index_in(keys, wanted.dictionary))
    claims = _claims(snapshot, names, numbers, towns)
    best, owners = _owners(claims, len(wanted.dictionary))

    its_keys, its_terms = numbers[spelt], terms[places]
    is_plain = np.isin(spelt, claims.spelt[claims.ranks == _PLAIN])
    is_clear = (owners[its_keys] == its_terms) | (is_plain & (best[its_keys] == _PLAIN))
    strings = np.array(texts.to_pylist(), object)
    # Capitals set "AIDS" apart from "aid", so only its own spelling competes.
    for place in np.flatnonzero(~is_clear & _numbers(pc.utf8_is_upper(texts)).astype(bool)).tolist():
        is_clear[place] = len(strings[place]) > 1 and _is_sole_name(snapshot, strings[place], its_terms[place])
    short = np.flatnonzero(_numbers(pc.binary_length(texts)) <= max(map(len, wordlists.words("stop_words"))))
    is_clear[short] &= np.array([not is_everyday(text) for text in strings[short]], bool)

    # Where a wiki gives a word only with a qualifier or as an alias, the word itself mostly means something else.
    is_shortened = (spelt != its_terms) | _ends_with(_take(names, its_terms), ")")
    is_word = _numbers(pc.is_in(pc.utf8_lower(texts), ordinary_words(snapshot, names))) > _numbers(
        pc.utf8_is_upper(texts)
    )
    is_clear &= ~(is_word & is_shortened & (snapshot.flags[its_terms] & NAMED > 0) & (best[its_keys] > _REDIRECT))

    codes = _numbers(pc.dictionary_encode(texts).indices)
    order = np.lexsort((-weights, places))
    order = order[np.sort(np.unique((places << 32 | codes)[order], return_index=True)[1])]
    return Surfaces(places[order], strings[order], weights[order], ~is_clear[order])


def ordinary_words(snapshot: Snapshot, names: pa.Array, share: float = 0) -> pa.Array:
    """The words that stand in lower case in the graph's common nouns, at least in this share: *dry* in *dry lake*."""
    nouns = np.flatnonzero(snapshot.flags & (COMMON | IS_ALIAS) == COMMON)
    words, counts = pc.value_counts(pc.ascii_split_whitespace(_take(names, nouns)).flatten()).flatten()
    words = _take(words, np.flatnonzero(_numbers(counts) >= share * len(nouns)))
    return words.filter(pc.utf8_is_lower(words))


def is_everyday(text: str) -> bool:
    return len(text) == 1 or text.isdecimal() or (not text.isupper() and text.lower() in wordlists.words("stop_words"))


def needs_its_marks(name: str) -> bool:
    """Whether a search engine, which drops marks, would take a name for another word, as *.NET* for *net*."""
    return bool(_MARKED_WORD.fullmatch(name)) or not any(map(str.isalnum, name))


def _is_sole_name(snapshot: Snapshot, text: str, term: int) -> bool:
    found = np.array(snapshot.names.find(text), np.int64)
    if not len(found) or not snapshot.flags[found[0]] & IS_ALIAS:
        return False
    edges = snapshot.forward.of(found)
    return set(edges.far[edges.weights >= SURE_ALIAS].tolist()) == {term}


def _claims(snapshot: Snapshot, names: pa.Array, numbers: Array, towns: Array) -> _Claims:
    """The claims of all the graph to the keys that have a number."""
    rivals = np.flatnonzero(numbers[: len(names)] >= 0)
    is_alias = snapshot.flags[rivals] & IS_ALIAS > 0
    own, aliases = rivals[~is_alias], rivals[is_alias]
    own_ranks = np.where(_ends_with(_take(names, own), ")"), _OTHER, _PLAIN)
    # A name that a text only mentions, such as "Einstein", says nothing against the article that it may stand for.
    is_mention = snapshot.flags[own] & (IS_ARTICLE | NAMED) == NAMED
    own_ranks[is_mention & np.isin(numbers[own], numbers[aliases])] = _OTHER
    for qualifier in snapshot.qualifiers:
        own_ranks[_ends_with(_take(names, own), f" ({qualifier})")] = _PREFERRED

    edges = snapshot.forward.of(aliases)
    edges = edges[edges.have(NAMES) & (edges.weights >= SURE_ALIAS)]
    aliases = aliases[edges.places]
    is_decided = edges.found_by(*_DECIDED) & ~_ends_with(_take(names, aliases), ")")

    short = np.flatnonzero(numbers[len(names) :] >= 0)
    spelt = np.concatenate([own, aliases, len(names) + short])
    ranks = np.concatenate([own_ranks, np.where(is_decided, _REDIRECT, _OTHER), np.full(len(short), _OTHER)])
    return _Claims(numbers[spelt], spelt, np.concatenate([own, edges.far, towns[short]]), ranks)


def _owners(claims: _Claims, count: int) -> tuple[Array, Array]:
    """For each key, the rank of its strongest claims, and their term if they agree, else -1."""
    best = np.full(count, _OTHER)
    np.minimum.at(best, claims.keys, claims.ranks)
    is_best = claims.ranks == best[claims.keys]
    keys, terms = claims.keys[is_best], claims.terms[is_best]
    owners = np.full(count, -1)
    owners[keys] = terms
    owners[keys[owners[keys] != terms]] = -1
    return best, owners


def _towns(snapshot: Snapshot, names: pa.Array) -> Array:
    """The places whose qualifier stands after a comma."""
    with_comma = np.flatnonzero(_numbers(pc.match_substring(names, ", ")))
    with_comma = with_comma[_numbers(pc.match_substring_regex(_take(names, with_comma), _REGION)) > 0]
    edges = snapshot.forward.of(with_comma)
    return np.unique(with_comma[edges.places[edges.have(LOCATED_IN)]])


def _town_names(names: pa.Array) -> pa.Array:
    return _unqualified(pc.replace_substring_regex(names, _REGION, r"\1"))


def _unqualified(names: pa.Array) -> pa.Array:
    is_qualified = pc.ends_with(names, ")")
    return pc.replace_with_mask(
        names, is_qualified, pc.replace_substring_regex(names.filter(is_qualified), _QUALIFIER, r"\1")
    )


def _ends_with(names: pa.Array, ending: str) -> Array:
    return _numbers(pc.ends_with(names, ending)) > 0


def _take(texts: pa.Array, places: Array) -> pa.Array:
    return texts.take(arrow_integers(places))


def _numbers(values: pa.Array) -> Array:
    """With -1 for null. Arrow's own conversions would import pandas."""
    values = values.cast(pa.int64())
    if values.null_count:
        values = pc.coalesce(values, arrow_integers(np.full(len(values), -1)))
    return np.from_dlpack(values) if len(values) else np.empty(0, np.int64)
