"""Scores for pairs that no chain joins, from what is known of words like them."""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy import sparse

from entailgraph.graph import names
from entailgraph.graph.build.corpus.distributions import Distributions
from entailgraph.graph.build.corpus.low_rank import Model, write_model
from entailgraph.graph.build.reach import KINDS, reached
from entailgraph.graph.errors import InputError
from entailgraph.graph.progress import Progress
from entailgraph.graph.record import Record
from entailgraph.graph.relations import IS_A
from entailgraph.graph.search.array_files import Array, ArrayWriter
from entailgraph.graph.search.chains import Scope
from entailgraph.graph.search.flags import NAMED
from entailgraph.graph.search.kernel import CERTAIN
from entailgraph.graph.search.snapshot import Snapshot
from entailgraph.graph.search.texts import Texts
from entailgraph.graph.stores.base import Store
from entailgraph.queries.ask import entailment
from entailgraph.queries.ask.members import membership
from entailgraph.queries.corpus.statistics import embedded, opposites, spellings, statistics_views, word_vectors
from entailgraph.queries.lookup import NO_TERM, look_up_many, named_by, senses
from entailgraph.queries.results import Result

_ONLY_KINDS = "These scores are for is-a; --relation is-a,located-in also counts the chains of another relation."
_OTHER_SENSE, _NAMESAKE = 0.8, 0.6  # how much a sense counts that is not look-up's first: a common noun, and a name
_BLOCK = 500  # left sides at a time
_FLOOR = 0.002  # a smaller share says nothing


def score(store: Store, lhs: Sequence[str], rhs: Sequence[str], scope: Scope, progress: Progress) -> Result:
    """The chance that a chain is right or that the model is, which says whether lhs is a kind or a member of rhs."""
    if scope.relations and IS_A not in scope.relations:
        raise InputError(f"--smooth estimates {IS_A}, so --relation has to include it.")
    notes = [] if scope.relations or scope.any_chain else [_ONLY_KINDS]
    folder, scope = embedded(store, "--smooth"), membership(scope)
    vectors, snapshot = word_vectors(folder, progress), folder.snapshot()

    def make(record: Record, writer: ArrayWriter) -> None:
        with progress.task("Fitting the low-rank model"), statistics_views(record) as database:
            write_model(database, snapshot, vectors, writer)

    model = Model(folder.cached("low-rank-1", make), vectors)
    plain = entailment.score(store, lhs, rhs, scope)
    chained = np.array(plain.column("confidence"))
    estimates = _estimates(model, vectors, snapshot, lhs, rhs) if len(model.types) and lhs else np.zeros(len(lhs))
    estimates[_are_rejected(snapshot, lhs, rhs)] = 0
    if opposed := {(names.key(one), names.key(other)) for one, other, sure in opposites(folder) if sure >= 0.5}:
        keyed = zip(map(names.key, lhs), map(names.key, rhs), strict=True)
        estimates[[pair in opposed for pair in keyed]] = 0
    confidences = ((1 - (1 - chained) * (1 - estimates)) * CERTAIN).round() / CERTAIN
    # The status stays the chain's, so that it tells an estimate from what was found.
    columns = {field: plain.column(field) for field in plain.fields} | {"confidence": confidences.tolist()}
    return Result(plain.fields, len(lhs), lambda field, rows: columns[field][rows], notes.copy)


def _estimates(
    model: Model, vectors: Mapping[str, Array], snapshot: Snapshot, lhs: Sequence[str], rhs: Sequence[str]
) -> Array:
    places = {text: place for place, text in enumerate(dict.fromkeys([*lhs, *rhs]))}
    texts, (ones, others) = list(places), (np.array([places[text] for text in side]) for side in (lhs, rhs))
    keys, spoken = [names.key(text) for text in texts], Texts(vectors, "word")
    types = np.array([next(iter(model.types.find(key)), -1) for key in keys])
    words = np.array([next((at for form in spellings(text) for at in spoken.find(form)), -1) for text in texts])
    rows = _rows(model, snapshot, texts, keys)
    sizes = np.log1p(model.sizes[types] * (types >= 0))

    own, projected, turned, neighbours, cosine = np.zeros((5, len(lhs)))
    typed = np.flatnonzero(types[others] >= 0)
    typed = typed[ones[typed].argsort(kind="stable")]
    for pairs in np.split(typed, np.flatnonzero(np.diff(ones[typed] // _BLOCK)) + 1) if len(typed) else ():
        (subjects, at), wanted = np.unique(ones[pairs], return_inverse=True), types[others[pairs]]
        alike = model.of_neighbours(words[subjects])
        own[pairs], neighbours[pairs] = rows[subjects][at, wanted], alike[at, wanted]
        projected[pairs] = model.projected(rows[subjects] + alike, at, wanted)
        pairs = pairs[types[ones[pairs]] >= 0]
        turned[pairs] = model.projected(rows[others[pairs]], np.arange(len(pairs)), types[ones[pairs]])
    if len(pairs := np.flatnonzero((words[ones] >= 0) & (words[others] >= 0))):
        cosine[pairs] = Distributions(vectors).of_pairs(words[ones[pairs]], words[others[pairs]])["cosine"]

    def log(shares: Array) -> Array:
        return np.log(shares + _FLOOR)

    # A word that nothing is known of has the mean row, and one that the corpus lacks has no neighbours or frequency.
    is_spoken = words[ones] >= 0
    is_unknown = ~is_spoken & (np.diff(rows.indptr)[ones] == 0)
    projected = np.where(is_unknown, np.expm1(sizes[others]) / len(model.words), projected)
    neighbours = np.where(is_spoken, neighbours, projected)
    uses = np.log1p(np.append(vectors["uses"], 0)[words])
    # A wider word is more common and has more kinds than the narrower one, and does not seem to be a kind of that.
    odds = 3.5 * own + 0.1 * log(projected) + 0.35 * log(neighbours) - 0.4 * log(turned) + 3.7 * np.sqrt(cosine)
    odds += 0.12 * (sizes[others] - sizes[ones]) + 0.17 * is_spoken * (uses[others] - uses[ones]) - 2.4
    return ((types[others] >= 0) | (cosine > 0)) / (1 + np.exp(-odds))


def _rows(model: Model, snapshot: Snapshot, texts: Sequence[str], keys: Sequence[str]) -> sparse.csr_array:
    """The types that each text has, in any of its senses or by a pattern."""
    meant = [
        (place, term, 1 if not rank else _NAMESAKE if snapshot.flags[term] & NAMED else _OTHER_SENSE)
        for place, text in enumerate(texts)
        for rank, term in enumerate(next(named_by(snapshot, sense)).term for sense in senses(snapshot, text))
    ]
    cells: dict[tuple[int, int], float] = {}
    found: dict[int, list[tuple[int, float]]] = {}
    chains = reached(snapshot, np.unique([term for _, term, _ in meant]).astype(np.int64), KINDS)
    starts, terms, confidences = (chains[name].to_pylist() for name in ("start", "term", "confidence"))
    columns = {term: model.types.find(snapshot.keys[term]) for term in set(terms)}
    for start, term, confidence in zip(starts, terms, confidences, strict=True):
        found.setdefault(start, []).extend((column, confidence) for column in columns[term])
    for place, term, share in meant:
        for column, confidence in found.get(term, ()):
            cells[place, column] = max(cells.get((place, column), 0), share * confidence)
    shape = len(texts), len(model.types)
    of_graph = sparse.csr_array((list(cells.values()), np.array(list(cells), int).reshape(-1, 2).T), shape)
    counted = np.array([(place, row) for place, key in enumerate(keys) for row in model.words.find(key)], int)
    chosen = sparse.csr_array((np.ones(len(counted)), counted.reshape(-1, 2).T), (len(texts), len(model.words)))
    return of_graph.maximum(chosen @ model.stated).astype(np.float32)


def _are_rejected(snapshot: Snapshot, lhs: Sequence[str], rhs: Sequence[str]) -> Array:
    """By a manual rule of weight 0. Users have the last word."""
    starts, goals = (look_up_many(snapshot, side)[0] for side in (lhs, rhs))
    known = np.flatnonzero(starts != NO_TERM)
    edges = snapshot.forward.of(starts[known])
    pairs = known[edges.places]
    return np.isin(np.arange(len(lhs)), pairs[edges.are_rejections() & (edges.far == goals[pairs])])
