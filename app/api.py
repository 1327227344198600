"""The Python API. Each call is the command of the same name, with the same options.

What only some calls need is imported in them, so that a question starts quickly.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, Unpack

from entailgraph.applying import Applying, Documents
from entailgraph.arguments import ChainOptions, Location, Names, SourceOptions, limit_of, scope_of, several, sides_of
from entailgraph.graph.errors import InputError
from entailgraph.graph.profiles import DEFAULT_PROFILE
from entailgraph.graph.progress import SILENT, Progress
from entailgraph.graph.stores import as_only_writer, check_replaceable, open_store, require_graph
from entailgraph.graph.stores.base import Store
from entailgraph.queries import entailment, members
from entailgraph.queries.members import MIN_MEMBERS, MIN_NAMED_SHARE
from entailgraph.queries.results import Result

if TYPE_CHECKING:
    from entailgraph.building import Sources

EXPLORER_HOST, EXPLORER_PORT = "127.0.0.1", 8765


def open(store: Location | None = None, *, progress: Progress = SILENT) -> KnowledgeBase:
    """Open a folder or a Neo4j address; by default that of ENTAIL_STORE, else ./entail-store."""
    opened = open_store(store)
    try:
        require_graph(opened)
    except BaseException:
        opened.close()
        raise
    return KnowledgeBase(opened, progress)


def build(
    sources: Sources,
    store: Location | None = None,
    *,
    replace: bool = False,
    profile: str = DEFAULT_PROFILE,
    qualifier: str | None = None,
    progress: Progress = SILENT,
    **options: Unpack[SourceOptions],
) -> KnowledgeBase:
    """Make a store from wikis, glossaries and rule tables, and open it."""
    from entailgraph import building

    with closing(open_store(store)) as target:
        building.build(target, sources, replace, profile, qualifier, options, progress)
    return open(store, progress=progress)


def extract(
    sources: Sources,
    output: Location,
    *,
    format: str | None = None,
    replace: bool = False,
    progress: Progress = SILENT,
    **options: Unpack[SourceOptions],
) -> int:
    """Write the rules that the sources give to a file, without a store, and give their number."""
    from entailgraph import building

    return building.extract(sources, Path(output), format, replace, options, progress)


class KnowledgeBase(Applying):
    """An open store. Threads may share it, and it always answers for the graph as it is now."""

    def __init__(self, store: Store, progress: Progress = SILENT) -> None:
        self.store = store
        self._progress = progress

    def __repr__(self) -> str:
        return f"entailgraph.open({self.store.address!r})"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.store.close()

    def _in_context(self, question: Callable[..., Result], texts: Sequence[str], context: str) -> Result:
        from entailgraph.queries import in_context

        return in_context.ask(self.store, question, texts, context)

    def _backward_in_context(self, question: Callable[[str], Result], text: str, context: str, limit: int) -> Result:
        from entailgraph.queries import in_context

        return in_context.ask_backward(self.store, question, text, context, limit_of(limit))

    def entails(
        self, term: str, *, context: str | None = None, limit: int = 0, **options: Unpack[ChainOptions]
    ) -> Result:
        """What a term entails: term, confidence, relation, hops, path."""
        if context:
            return self._in_context(partial(self.entails, limit=limit, **options), [term], context)
        return entailment.entailments(self.store, term, scope_of(**options), False, limit_of(limit))

    def entailed_by(
        self, term: str, *, context: str | None = None, limit: int = 0, **options: Unpack[ChainOptions]
    ) -> Result:
        """What entails a term: term, confidence, relation, hops, path."""
        if context:
            return self._backward_in_context(partial(self.entailed_by, **options), term, context, limit)
        return entailment.entailments(self.store, term, scope_of(**options), True, limit_of(limit))

    def entails_many(self, terms: Iterable[str], *, limit: int = 0, **options: Unpack[ChainOptions]) -> Result:
        """`entails` for each term, with the term as `text`. An unknown one gives no rows; `limit` holds for each."""
        return entailment.entailments_of_many(self.store, several(terms), scope_of(**options), limit_of(limit))

    def why(self, lhs: str, rhs: str, *, context: str | None = None, **options: Unpack[ChainOptions]) -> Result:
        """The best chain, a row per step, or no rows: lhs, rhs, relation, weight, methods, sentence, source."""
        if context:
            return self._in_context(partial(self.why, **options), [lhs, rhs], context)
        return entailment.why(self.store, lhs, rhs, scope_of(**options))

    def score(
        self,
        pairs: Location | Iterable[Sequence[str]],
        *,
        context: str | None = None,
        smooth: bool = False,
        **options: Unpack[ChainOptions],
    ) -> Result:
        """The confidence of each pair of a file, a data frame or a list, in order: lhs, rhs, confidence."""
        if isinstance(pairs, str | os.PathLike):
            from entailgraph.inputs import read_pairs

            lhs, rhs = read_pairs(pairs)
        else:
            lhs, rhs = sides_of(pairs)
        if smooth:
            from entailgraph.queries import smoothing

            if context:
                raise InputError("--smooth weighs all senses of a word, so it cannot be used with --context.")
            return smoothing.score(self.store, lhs, rhs, scope_of(**options), self._progress)
        if context:
            from entailgraph.queries import in_context

            return in_context.score(self.store, lhs, rhs, scope_of(**options), context)
        return entailment.score(self.store, lhs, rhs, scope_of(**options))

    def members(
        self,
        type: str,
        *,
        subtypes: bool = False,
        context: str | None = None,
        limit: int = 0,
        **options: Unpack[ChainOptions],
    ) -> Result:
        """The members of a natural type, or its subtypes: term, confidence, hops, path, aliases."""
        if context:
            return self._backward_in_context(partial(self.members, subtypes=subtypes, **options), type, context, limit)
        return members.members(self.store, type, scope_of(**options), subtypes, limit_of(limit))

    def types(
        self,
        *,
        min_members: int = MIN_MEMBERS,
        min_named_share: float = MIN_NAMED_SHARE,
        limit: int = 0,
        **options: Unpack[ChainOptions],
    ) -> Result:
        """The natural types, largest first: term, members, named_share."""
        snapshot = self.store.snapshot(progress=self._progress)
        return members.natural_types(snapshot, scope_of(**options), min_members, min_named_share, limit_of(limit))

    def resolve(self, names: Location | Iterable[str], *, context: str | None = None) -> Result:
        """The term that each name of a file or a list means, or None: text, term, confidence."""
        if context:
            from entailgraph.queries import in_context

            return in_context.resolve(self.store, _names(names), context)
        return entailment.resolve(self.store, _names(names))

    def cypher(
        self, query: str, parameters: Mapping[str, Any] | None = None, *, write: bool = False, timeout: float = 60
    ) -> Result:
        """The rows of a Cypher query, or of the library's query of that name."""
        from entailgraph.queries import library

        rows = library.run(self.store, query, parameters or {}, write=write, timeout=timeout, progress=self._progress)
        return Result.of(list(rows[0]) if rows else [], rows)

    def serve(
        self,
        *,
        host: str = EXPLORER_HOST,
        port: int = EXPLORER_PORT,
        allow_host: Names = None,
        link: Mapping[str, str] | None = None,
    ) -> None:
        """Serve the explorer and its JSON API until interrupted."""
        from entailgraph import web

        web.serve(self, host, port, several(allow_host), link, self._progress)

    def similar(self, term: str, *, measure: str = "lin", limit: int = 20) -> Result:
        """The words that a corpus uses most alike: term, a field for each measure, antonym."""
        from entailgraph.queries import statistics

        return statistics.similar(self.store, term, measure, limit_of(limit), self._progress)

    def antonyms(self, term: str, *, min_confidence: float = 0.5) -> Result:
        """A word's opposites, by a corpus or WordNet: term, confidence."""
        from entailgraph.queries import statistics

        return statistics.antonyms(self.store, term, min_confidence)

    def patterns(self) -> Result:
        """The patterns learned from corpora: relation, pattern, reliability, precision, pairs, seeds, example."""
        from entailgraph.queries import statistics

        return statistics.patterns(self.store)

    def stats(self) -> Result:
        """Counts by kind, method, relation and source, and what was skipped and why: group, name, count."""
        from entailgraph.queries.stats import stats

        return stats(self.store, self._progress)

    def add(self, sources: Sources, *, qualifier: str | None = None, **options: Unpack[SourceOptions]) -> bool:
        """Add sources, and say whether any of them was new."""
        from entailgraph import building

        return building.add(self.store, sources, qualifier, options, self._progress)

    def derive(self, *, type: Names = None, dry_run: bool = False, **options: Unpack[ChainOptions]) -> Result:
        """Replace the DERIVED and MEMBER_OF edges, for all terms or some types: edge, count."""
        from entailgraph.queries.derivation import derive

        with as_only_writer(self.store, wanted=not dry_run):
            return derive(self.store, several(type), scope_of(**options), dry_run, self._progress)

    def copy(
        self,
        target: Location,
        *,
        replace: bool = False,
        type: Names = None,
        terms: Location | Iterable[str] | None = None,
        **options: Unpack[ChainOptions],
    ) -> None:
        """Copy the graph to another store: all of it, or some types and terms with what they entail."""
        from entailgraph.queries import export

        is_part = bool(type) or terms is not None
        if not is_part and scope_of(**options) != scope_of():
            raise InputError("A whole graph is copied with all its rules; options for chains need --type or --terms.")
        with closing(open_store(target)) as other, as_only_writer(other):
            check_replaceable(other, replace)
            if is_part:
                texts = [] if terms is None else _names(terms)
                export.copy_part(self.store, other, several(type), texts, scope_of(**options), self._progress)
            else:
                export.copy_all(self.store, other, self._progress)

    def export(
        self,
        file: Location,
        *,
        format: str | None = None,
        replace: bool = False,
        type: Names = None,
        terms: Location | Iterable[str] | None = None,
        ambiguous: bool = False,
        query_time: bool = False,
        limit: int = 0,
        base_uri: str | None = None,
        **options: Unpack[ChainOptions],
    ) -> int | str:
        """Write a file, and give the number of its entries; as `neo4j-import`, give the command that loads them."""
        from entailgraph.queries import export

        order = export.Order(
            scope_of(**options),
            has_cut_off="min_confidence" in options,
            types=several(type),
            texts=None if terms is None else _names(terms),
            ambiguous=ambiguous,
            query_time=query_time,
            limit=limit_of(limit),
            base_uri=base_uri,
        )
        return export.export(self.store, Path(file), format, replace, order, self._progress)

    def sample(
        self,
        *,
        chains: bool = False,
        corpus: Documents | None = None,
        queries: Location | Iterable[str] | None = None,
        columns: Mapping[str, str] | None = None,
        size: int = 50,
        seed: int = 0,
        stratified: bool = True,
        min_certainty: float = 0,
        **options: Unpack[ChainOptions],
    ) -> Result:
        """Rules to judge, `size` of each method and relation; or chains, `size` of each band of confidence.

        With `corpus` and `queries`: for each query, `size` sentences that rules find, and as many that it finds itself.
        """
        from entailgraph.queries import sampling

        if size < 1 or seed < 0:
            raise InputError("The size of a sample is 1 or more, and its seed 0 or more.")
        if corpus is not None or queries is not None:
            if chains:
                raise InputError("A sample is of chains or of a corpus's rule applications, not of both.")
            return self._sample_applications(corpus, queries, columns, size, seed, options)
        if chains:
            return sampling.sample_chains(self.store, size, seed, stratified, scope_of(**options), self._progress)
        options.setdefault("min_confidence", 0)  # or a weak method would never be judged
        scope = scope_of(**options)
        return sampling.sample_rules(self.store, size, seed, stratified, min_certainty, scope, self._progress)

    def calibrate(
        self,
        judged: Location | Iterable[Location],
        *,
        min_judged: int = 10,
        dry_run: bool = False,
        classifier: bool = False,
    ) -> Result:
        """Turn judged samples into precisions, and weigh the rules anew by them.

        Judged rule applications give precision and recall-share, and change nothing.
        """
        from entailgraph.inputs import read_judgments
        from entailgraph.judged_applications import read_applications
        from entailgraph.queries import applications, calibration

        files = [judged] if isinstance(judged, str | os.PathLike) else list(judged)
        if classifier:
            from entailgraph.judged_rules import read_judged_rules
            from entailgraph.queries.rule_classifier import classify

            with as_only_writer(self.store, wanted=not dry_run):
                return classify(self.store, read_judged_rules(files), dry_run, self._progress)
        if applied := read_applications(files):
            return applications.measure(applied)
        measured = calibration.precisions([judgment for file in files for judgment in read_judgments(file)])
        if dry_run:
            return measured
        with as_only_writer(self.store):
            notes = list(calibration.reweigh(self.store, measured, min_judged, self._progress))
        return Result.of(measured.fields, list(map(tuple, measured)), notes)


def _names(names: Location | Iterable[str]) -> list[str]:
    if not isinstance(names, str | os.PathLike):
        return several(names)
    from entailgraph.inputs import read_names

    return read_names(names)
