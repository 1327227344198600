"""Linking costs over a second however small its evidence is, and many tests link the same.

So the same evidence, in the same order and with the same options, is linked once in a test run. The tests of
graph/build always link.
"""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from entailgraph.graph.parquet_files import digest_of
from entailgraph.graph.record import Record

ALWAYS_LINKING = Path(__file__).parents[1] / "graph" / "build"


@pytest.fixture(scope="session")
def link_once(tmp_path_factory):
    from entailgraph.graph.build.linking import link_entries

    linked = {}

    def link(loaded, folder, profile, qualified, previous_terms, *others):
        evidence = replace(loaded, files=[(file.suffixes, digest_of(file)) for file in loaded.files])
        inputs = repr((evidence, profile, qualified, previous_terms and digest_of(previous_terms), others[0]))
        if inputs not in linked:
            record = link_entries(loaded, folder, profile, qualified, previous_terms, *others)
            linked[inputs] = kept, _ = tmp_path_factory.mktemp("linked"), record.info
            for file in (record.terms, record.rules, record.passages):
                shutil.copy(file, kept)
            return record
        kept, info = linked[inputs]
        return Record.in_folder(shutil.copytree(kept, folder, dirs_exist_ok=True), info)

    return link


@pytest.fixture(scope="module", autouse=True)
def _same_evidence_is_linked_once(request, link_once):
    with pytest.MonkeyPatch.context() as patch:
        if not request.path.is_relative_to(ALWAYS_LINKING):
            patch.setattr("entailgraph.graph.build.assembly.link_entries", link_once)
        yield
