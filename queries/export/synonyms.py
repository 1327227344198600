"""Rules as the lines of a synonym file, in the format of Solr, Elasticsearch and OpenSearch."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, compress, groupby, pairwise
from operator import itemgetter
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyConnection

from entailgraph.graph import names, wordlists
from entailgraph.graph.database import scratch_database
from entailgraph.graph.progress import Progress
from entailgraph.graph.relations import IS_A, NAMES, RELATIONS, SAME_AS
from entailgraph.graph.search.array_files import Array
from entailgraph.graph.search.chains import Scope
from entailgraph.graph.search.flags import COMMON, IS_ARTICLE, NAMED
from entailgraph.graph.search.kernel import RELATION, START, TERM
from entailgraph.graph.search.snapshot import Snapshot
from entailgraph.graph.search.traversal import search_many
from entailgraph.queries.apply.surfaces import is_everyday, needs_its_marks, surfaces_of
from entailgraph.queries.lookup import NO_TERM, listed, look_up_many
from entailgraph.queries.lookup.resolving import Resolved

DEFAULT_RELATIONS = (NAMES, SAME_AS, IS_A)
_MAX_CLAUSES = 1_024  # of a query, by Lucene's default
_SPECIAL = re.compile(r"[\\,]|=(?=>)|^#")
_MARKS_AROUND = re.compile(r"^[\W_]+|[\W_]+$")
_WORD = re.compile(r"[^\W_]")
_SURE = 0.5  # of the sense of a name in a vocabulary
_ESTABLISHED = 10  # rules to a type that no article defines
_MADE = frozenset(["artifact", "artefact"])  # all goods are
_BATCH = 1 << 18


class Wishes(NamedTuple):
    vocabulary: Sequence[str] = ()  # the user's own spellings
    ambiguous: bool = False
    query_time: bool = False
    limit: int = 0  # of the names that a one-way line adds
    meanings: Sequence[Resolved | None] = ()  # of the vocabulary


class _Spellings(NamedTuple):
    """The ways to write some terms, by term. `numbers` are places among the distinct `texts`."""

    terms: Array
    numbers: Array
    weights: Array
    is_clear: Array
    texts: Array  # escaped, and in order


def synonym_lines(snapshot: Snapshot, terms: Array, scope: Scope, wishes: Wishes, progress: Progress) -> Iterator[str]:
    """`a, b` for the names of one thing, and `a => a, b` where a text with `a` should be found by `b`.

    A query is widened the other way round, by `b => b, a`.
    """
    scope = scope._replace(relations=scope.relations or DEFAULT_RELATIONS)
    yours, terms = _vocabulary(snapshot, terms, wishes, progress)
    with scratch_database() as database:
        equals, reached = _find_pairs(database, snapshot, terms, scope)
        spelt = np.union1d(terms, reached)
        is_wanted = np.isin(spelt, list(yours.values())) | wishes.ambiguous | ~_are_loose(snapshot, spelt)
        spellings = _spell(snapshot, spelt[is_wanted], scope, wishes.ambiguous, yours, progress)
        if left_out := np.isin(spellings.terms[~spellings.is_clear], terms).sum():
            progress.note(f"Terms whose own name is ambiguous, and so left out: {left_out:,}; --ambiguous keeps them.")
        for group in _groups(spellings, terms, equals, scope.min_confidence):
            yield ", ".join(spellings.texts[list(group)])
        long = []
        for first, others in _one_way(database, spellings, scope.min_confidence, wishes.query_time):
            line = spellings.texts[[first, *others[: wishes.limit or None]]]
            long += [line[0]] * (wishes.query_time and len(line) > _MAX_CLAUSES)
            yield f"{line[0]} => {', '.join(line)}"
    if long:
        progress.note(
            f"Lucene refuses a query of over {_MAX_CLAUSES:,} clauses by default, which {listed(long)} would make; "
            "--limit N keeps the surest N."
        )


def _vocabulary(snapshot: Snapshot, terms: Array, wishes: Wishes, progress: Progress) -> tuple[dict[str, int], Array]:
    """The terms that the user's own spellings stand for, and `terms` without those whose sense is a mere guess."""
    found = [(text, it) for text, it in zip(wishes.vocabulary, wishes.meanings, strict=False) if it]
    guessed = {text: it.term for text, it in found if it.confidence < _SURE and not wishes.ambiguous}
    if guessed:
        progress.note(f"Left out, since the sense is in doubt: {listed(list(guessed))}; a column `context` settles it.")
    yours = {text: snapshot.names.find(it.term)[0] for text, it in found if not it.is_head and text not in guessed}
    doubted = set(guessed.values()) - {it.term for text, it in found if text not in guessed}
    return yours, np.setdiff1d(terms, [snapshot.names.find(name)[0] for name in doubted]).astype(np.int64)


def _are_loose(snapshot: Snapshot, terms: Array) -> Array:
    """Which are no words to search by: a vague or topmost type, or a rare phrase made from an established one."""
    is_loose, is_word = np.zeros(len(terms), bool), snapshot.flags[terms] & (IS_ARTICLE | NAMED) == 0
    places, vague = np.flatnonzero(is_word), wordlists.words("vague_types") | wordlists.words("empty_types")
    phrases = snapshot.names.take(terms[places])
    heads = look_up_many(snapshot, [names.split_head(phrase)[1] for phrase in phrases])[0]
    is_rare = snapshot.backward.degrees(terms[places]) < _ESTABLISHED
    is_loose[places] = is_rare & (heads != NO_TERM) & (snapshot.backward.degrees(heads) >= _ESTABLISHED)
    is_loose[places] &= np.fromiter((" " in phrase for phrase in phrases), bool, len(phrases))
    is_loose[places] |= np.fromiter(map(vague.__contains__, phrases), bool, len(phrases))
    tops = [term for word in wordlists.words("top_types") | _MADE for term in snapshot.keys.find(word)]
    return is_loose | (np.isin(terms, tops) & (snapshot.flags[terms] & NAMED == 0))


def _find_pairs(
    database: DuckDBPyConnection, snapshot: Snapshot, terms: Array, scope: Scope
) -> tuple[list[tuple[int, int, float]], Array]:
    """Fill the table `pairs` with what entails one way. Give what entails both ways, and all the right sides."""
    database.execute("CREATE TABLE pairs (lhs INTEGER, rhs INTEGER, confidence DOUBLE)")
    is_reached = np.zeros(len(snapshot.flags), bool)
    equals: list[tuple[int, int, float]] = []
    for chains in search_many(snapshot, terms, scope):
        lhs, rhs, confidences = terms[chains.field(START)], chains.field(TERM), chains.confidences()
        is_reached[rhs] = True
        same, is_one_way = np.flatnonzero(chains.field(RELATION) == RELATIONS.index(SAME_AS)), np.ones(len(lhs), bool)
        # A user may have rejected the way back.
        for back in search_many(snapshot, rhs[same], scope._replace(relations=(SAME_AS,)), goals=lhs[same]):
            both = same[back.field(START)]
            is_one_way[both] = False
            lower = np.minimum(confidences[both], back.confidences())
            equals += zip(lhs[both].tolist(), rhs[both].tolist(), lower.tolist(), strict=True)
        columns = [column[is_one_way] for column in (lhs, rhs, confidences)]
        database.from_arrow(pa.table(columns, ["lhs", "rhs", "confidence"])).insert_into("pairs")
    return equals, np.flatnonzero(is_reached)


def _spell(
    snapshot: Snapshot, terms: Array, scope: Scope, ambiguous: bool, yours: dict[str, int], progress: Progress
) -> _Spellings:
    """In lower case, as search engines compare them."""
    surfaces = surfaces_of(snapshot, terms)
    is_own = np.diff(surfaces.places, prepend=-1) > 0
    kept = np.flatnonzero(is_own | ((NAMES in scope.relations) & (surfaces.weights >= scope.min_confidence)))
    owners, written = terms[surfaces.places[kept]], surfaces.texts[kept].tolist()
    is_clear = np.full(len(kept), ambiguous) | ~surfaces.is_ambiguous[kept]
    if not ambiguous:
        is_clear[is_clear] = _survive_folding(snapshot, owners[is_clear], list(compress(written, is_clear)))

    written += [names.split_qualifier(text.removesuffix(" ()").replace("_", " "))[0] for text in yours]
    owners = np.concatenate([owners, np.fromiter(yours.values(), np.int64)])
    weights, is_clear, is_own = (
        np.concatenate([column, np.ones(len(yours), column.dtype)])
        for column in (surfaces.weights[kept], is_clear, is_own[kept])
    )

    # Lucene refuses a whole file for one name that has no word in it, and takes "C++" for "c".
    marked = {} if ambiguous else dict.fromkeys(filter(needs_its_marks, written))
    if marked:
        progress.note(
            f"Left out, since a search engine drops their marks: {listed(list(marked))}; --ambiguous keeps them."
        )
    is_safe = np.fromiter((text not in marked and bool(_WORD.search(text)) for text in written), bool, len(written))
    order = np.flatnonzero(is_safe & (is_own | is_clear))
    order = order[owners[order].argsort(kind="stable")]
    escaped = pa.array([_SPECIAL.sub(r"\\\g<0>", " ".join(written[at].split())) for at in order], pa.string())
    escaped = pc.utf8_lower(escaped)  # letter by letter, as Lucene does: Python's own gives "İ" a second dot
    texts = escaped.unique().sort()
    numbers = pc.index_in(escaped, texts).to_numpy()
    return _Spellings(owners[order], numbers, weights[order], is_clear[order], texts.to_numpy(zero_copy_only=False))


def _survive_folding(snapshot: Snapshot, terms: Array, texts: Sequence[str]) -> Array:
    """Which names still mean their terms without capitals and marks. *CAR*, *Turkey* and *Oklahoma!* do not."""
    folded = [_MARKS_AROUND.sub("", text.lower()) for text in texts]
    meant = look_up_many(snapshot, folded)[0]
    survives = (meant == terms) | (meant == NO_TERM) | np.fromiter(map(str.__eq__, texts, folded), bool, len(texts))
    for at in np.flatnonzero(~survives & (snapshot.flags[terms] & snapshot.flags[meant] & COMMON > 0)).tolist():
        survives[at] = snapshot.names[terms[at]].lower() == snapshot.names[meant[at]].lower()  # an article and its word
    return survives & ~np.fromiter(map(is_everyday, folded), bool, len(folded))


def _groups(
    spellings: _Spellings, terms: Array, equals: Sequence[tuple[int, int, float]], cut_off: float
) -> list[tuple[int, ...]]:
    """The names of each term, and of each two that are the same. What is the same as a third need not be."""
    owners, numbers, weights = (column[spellings.is_clear] for column in spellings[:3])

    def clear_names(term: int, confidence: float = 1) -> set[int]:
        its = slice(*owners.searchsorted([term, term + 1]))
        return set(numbers[its][(weights[its] * confidence).round(12) >= cut_off].tolist())

    groups = []
    covered: set[int] = set()
    for lhs, rhs, confidence in equals:
        groups.append(clear_names(lhs, confidence) | clear_names(rhs, confidence))
        covered.update(term for term in (lhs, rhs) if clear_names(term) <= groups[-1])
    several = np.intersect1d(owners[1:][np.diff(owners) == 0], terms).tolist()
    groups += [clear_names(term) for term in several if term not in covered]
    return sorted({tuple(sorted(group)) for group in groups if len(group) > 1})


def _one_way(
    database: DuckDBPyConnection, spellings: _Spellings, cut_off: float, query_time: bool
) -> Iterator[tuple[int, list[int]]]:
    """Each name that starts a line, with those that it adds, surest first."""
    database.register("spellings", pa.table(list(spellings[:4]), ["term", "number", "weight", "is_clear"]))
    first, other = ("r", "l") if query_time else ("l", "r")
    rows = database.sql(f"""
        SELECT {first}.number AS first, {other}.number AS other
        FROM pairs JOIN spellings l ON l.term = lhs JOIN spellings r ON r.term = rhs
        WHERE l.is_clear AND l.number <> r.number AND confidence * l.weight * r.weight >= {cut_off - 1e-12}
        ORDER BY first, confidence * l.weight * r.weight DESC, other
    """)

    def runs() -> Iterator[tuple[int, list[int]]]:
        for batch in rows.to_arrow_reader(_BATCH):
            firsts, others = batch["first"].to_numpy(), batch["other"].to_numpy().tolist()
            starts = np.flatnonzero(np.diff(firsts, prepend=-1)).tolist()
            yield from ((int(firsts[start]), others[start:end]) for start, end in pairwise([*starts, len(others)]))

    for number, its_runs in groupby(runs(), itemgetter(0)):
        yield number, list(dict.fromkeys(chain.from_iterable(map(itemgetter(1), its_runs))))
