"""The calls that measure a graph by judgments."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Unpack

from entailgraph.arguments import (
    ChainOptions,
    Documents,
    Location,
    scope_of,
)
from entailgraph.calls.applying import Applying
from entailgraph.graph.errors import InputError
from entailgraph.graph.stores import as_only_writer
from entailgraph.queries.results import Result

if TYPE_CHECKING:
    pass


class Judging(Applying):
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
        from entailgraph.queries.judging import sampling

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
        from entailgraph.loaders.questions.inputs import read_judgments
        from entailgraph.loaders.questions.judged_applications import read_applications
        from entailgraph.queries.judging import applications, calibration

        files = [judged] if isinstance(judged, str | os.PathLike) else list(judged)
        if classifier:
            from entailgraph.loaders.questions.judged_rules import read_judged_rules
            from entailgraph.queries.judging.rule_classifier import classify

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
