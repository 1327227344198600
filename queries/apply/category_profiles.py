"""What speaks for a category: its names, the terms that entail them, and the words of these terms' definitions."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import coo_array, csr_array, diags_array

from entailgraph.graph import names
from entailgraph.graph.progress import Progress
from entailgraph.graph.relations import IS_A, RELATIONS
from entailgraph.graph.search.array_files import Array
from entailgraph.graph.search.chains import Scope
from entailgraph.graph.search.flags import IS_ALIAS, NAMED
from entailgraph.graph.search.kernel import RELATION, START, TERM
from entailgraph.graph.search.snapshot import Snapshot
from entailgraph.graph.search.traversal import search, search_many
from entailgraph.graph.stores.base import Store
from entailgraph.queries.apply.definition_words import definition_words
from entailgraph.queries.apply.matching import is_common_noun
from entailgraph.queries.apply.query_terms import is_grammar, terms_in
from entailgraph.queries.apply.surfaces import is_everyday, surfaces_of
from entailgraph.queries.apply.word_counts import Vocabulary, widened
from entailgraph.queries.lookup import listed, look_up
from entailgraph.queries.lookup.context import context_words, likely, senses_in, without_facets

Categories = Mapping[str, Sequence[str]]  # the names of each label

# The words that the definitions give for a category have weights whose squares add up to 1. Beside them:
NAME_WEIGHT = 0.3
_RULE_WEIGHT = 0.15
_FEW = 10  # definitions. A word that stands in fewer has shown little, for a category or against it
_THIN = 0.3  # the length that the words of about five definitions reach
_NEAR = 0.2  # a sense counts if it is this likely beside the likeliest


class Cue(NamedTuple):
    """A word or a phrase that speaks for a category."""

    text: str
    is_common: bool
    category: int
    weight: float


class Profiles(NamedTuple):
    cues: list[Cue]
    words: csr_array  # a row for each category, and a column for each word of the vocabulary
    notes: list[str]


class _Name(NamedTuple):
    text: str
    category: int
    terms: Array  # its senses and all that entails them
    confidences: Array


def of_names(categories: Categories) -> Profiles:
    """Without the graph: each name, and each word of it."""
    cues = []
    for category, texts in enumerate(categories.values()):
        for text in texts:
            words = [word for word in names.plain_words(text) if not is_everyday(word)]
            cues.append(_name_cue(text, category))
            cues += [Cue(word, True, category, NAME_WEIGHT / len(words)) for word in words if len(words) > 1]
    return Profiles(cues, csr_array((len(categories), 0)), [])


def of_graph(
    store: Store, categories: Categories, scope: Scope, vocabulary: Vocabulary, progress: Progress
) -> Profiles:
    """`vocabulary` has the words of the documents. A term with another word cannot stand in them, and gives no cue."""
    snapshot, found, notes = store.snapshot(progress=progress), [], []
    scope, in_documents = without_facets(scope), vocabulary.numbers_so_far()
    for category, (label, given) in enumerate(categories.items()):
        texts = list(dict.fromkeys(part for text in given for part in _parts(snapshot, text)))
        found += [_look_up(store, snapshot, text, " ".join(texts), category, scope) for text in texts]
        if not any(len(name.terms) for name in found[-len(texts) :]):
            notes.append(label)
    words, frequencies = _word_weights(store, snapshot, found, vocabulary, progress)
    owners = [name.category for name in found]
    summed = coo_array((np.ones(len(found)), (owners, range(len(found)))), (len(categories), len(found))) @ _unit(words)
    cues = [_name_cue(text, category) for category, given in enumerate(categories.values()) for text in given]
    cues += [_name_cue(name.text, name.category) for name in found]
    cues += _rule_cues(snapshot, found, vocabulary, frequencies, in_documents)
    unknown = [f"The graph has no term for the names of {listed(notes)}; other names may do better."] * bool(notes)
    return Profiles(cues, _unit(summed.tocsr()), unknown)


def _name_cue(text: str, category: int) -> Cue:
    is_common = not (text.isupper() and is_everyday(text.lower()))  # "IT" is not "it"
    return Cue(names.singular_phrase(text) if is_common else text, is_common, category, NAME_WEIGHT)


def _parts(snapshot: Snapshot, text: str) -> list[str]:
    """A name as the graph spells it, or else the terms in it: *science and technology* is two."""
    for spelling in (text, text.replace("-", " "), text.replace("-", "")):
        if look_up(snapshot, spelling):
            return [spelling]
    terms = terms_in(snapshot, text.translate(str.maketrans("/_.", "   ")))
    return [term for term in terms if not is_grammar(term)] or [" ".join(terms)]


def _look_up(store: Store, snapshot: Snapshot, text: str, context: str, category: int, scope: Scope) -> _Name:
    """A category's other names tell which sense of this one is meant. A heading's capital does not."""
    typed = text.lower() if text.istitle() else text
    terms, confidences = [np.empty(0, np.int64)], [np.empty(0)]
    for sense in likely(senses_in(store, typed, context_words(store, context, text), context, is_chosen=True), _NEAR):
        (term,) = snapshot.names.find(sense.name)
        chains = search(snapshot, term, scope, backward=True, aliases=True)
        terms.append(np.append(chains.field(TERM), term))
        confidences.append(np.append(chains.confidences(), 1) * sense.probability)
        # A footballer's field is football, which is a sport. That is no chain for a question, but it gives a topic.
        kinds = search(snapshot, term, scope._replace(relations=(IS_A,)), backward=True)
        kinds = kinds[snapshot.flags[kinds.field(TERM)] & NAMED == 0]
        for further in search_many(snapshot, kinds.field(TERM), scope, backward=True):
            whole = further.confidences() * kinds.confidences()[further.field(START)]
            is_new = (whole >= scope.min_confidence) & (further.field(RELATION) != RELATIONS.index(IS_A))
            terms.append(further.field(TERM)[is_new])
            confidences.append(whole[is_new] * sense.probability)
    order = np.argsort(-np.concatenate(confidences), kind="stable")
    distinct, firsts = np.unique(np.concatenate(terms)[order], return_index=True)
    return _Name(text, category, distinct, np.concatenate(confidences)[order[firsts]])


def _word_weights(
    store: Store, snapshot: Snapshot, found: Sequence[_Name], vocabulary: Vocabulary, progress: Progress
) -> tuple[csr_array, Array]:
    """For each name and word, how likely an entry with that word belongs to the name; and how many have each word.

    An entry belongs to a name that it entails, and to one that its definition mentions.
    """
    spelt = vocabulary.count_strings([name.text for name in found]).sign()
    reached, rows = np.unique(np.concatenate([name.terms for name in found]), return_inverse=True)
    columns = np.repeat(np.arange(len(found)), [len(name.terms) for name in found])
    confidences = np.concatenate([name.confidences for name in found])
    entailing = csr_array((confidences, (rows, columns)), (len(reached) + 1, len(found)))  # the last row is empty
    places = np.full(len(snapshot.flags) + 1, len(reached), np.int32)  # the last is for a term that has gone
    places[reached] = np.arange(len(reached))

    together, frequencies, sizes, entries = csr_array((len(found), 0)), np.zeros(0), np.zeros(len(found)), 0
    for terms, words in definition_words(store, snapshot, vocabulary, progress):
        mentions = (words @ widened(spelt, len(vocabulary)).T).tocsr()
        mentions.data = (mentions.data == np.diff(spelt.indptr)[mentions.indices]).astype(float)
        belongs = entailing[places[terms]].maximum(mentions)
        together = widened(together, len(vocabulary)) + (belongs.T.tocsr() @ words)
        frequencies = np.pad(frequencies, (0, len(vocabulary) - len(frequencies))) + words.sum(axis=0)
        sizes, entries = sizes + belongs.sum(axis=0), entries + len(terms)

    # One entry proves nothing, and nor do as many as chance would give.
    by_chance = np.repeat(sizes, np.diff(together.indptr)) * frequencies[together.indices] / max(entries, 1)
    together.data = np.maximum(together.data - 1 - by_chance, 0) / (frequencies[together.indices] + _FEW)
    together.eliminate_zeros()
    return together, frequencies


def _rule_cues(
    snapshot: Snapshot, found: Sequence[_Name], vocabulary: Vocabulary, frequencies: Array, in_documents: Array
) -> list[Cue]:
    """The terms that entail the names. For a word that many definitions use, these know better than one rule does."""
    terms = np.concatenate([name.terms for name in found])
    categories = np.repeat([name.category for name in found], [len(name.terms) for name in found])
    confidences = np.concatenate([name.confidences for name in found])
    surfaces = surfaces_of(snapshot, terms)
    # Aliases are among the terms already, misspellings too, and each is as sure as its own chain.
    is_kept = (~surfaces.is_ambiguous | (snapshot.flags[terms[surfaces.places]] & IS_ALIAS > 0)) & (
        surfaces.weights == 1
    )
    texts, places = surfaces.texts[is_kept].tolist(), surfaces.places[is_kept]
    counts = vocabulary.count_strings(texts)
    rarest = np.full(len(texts), np.inf)
    frequencies = np.pad(frequencies, (0, len(vocabulary) - len(frequencies)))
    np.minimum.at(rarest, counts.tocoo().row, frequencies[counts.indices])
    rarest[np.diff(counts.indptr) > 1] = 0
    weights = _RULE_WEIGHT * confidences[places] * _FEW / (_FEW + rarest)
    weights[counts.tocoo().row[~np.isin(counts.indices, in_documents)]] = 0
    return [
        Cue(text, is_common_noun(text, flags) or text.islower(), category, weight)
        for text, flags, category, weight in zip(
            texts, snapshot.flags[terms[places]].tolist(), categories[places].tolist(), weights.tolist(), strict=True
        )
        if weight
    ]


def _unit(rows: csr_array) -> csr_array:
    """Each row at length 1, but for one that rests on a few definitions, which stays shorter."""
    return (diags_array(1 / np.maximum(np.sqrt(rows.power(2).sum(axis=1)), _THIN)) @ rows).tocsr()
