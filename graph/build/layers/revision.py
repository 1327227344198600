"""One change to a store's sources, and the graph that follows from it."""

import time
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import replace
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from entailgraph.graph import differences
from entailgraph.graph.build.layers import graphs
from entailgraph.graph.build.layers.evidence_files import EvidenceFiles
from entailgraph.graph.build.layers.graphs import CERTAINTIES, linking_inputs, needs_linking
from entailgraph.graph.build.layers.keeping import IS_MANUAL, RULE_TABLE, Shelf
from entailgraph.graph.build.layers.manual_rules import ManualRules
from entailgraph.graph.build.layers.own_rules import COVERED_RULES, COVERED_TERMS, Layer
from entailgraph.graph.database import scratch_database
from entailgraph.graph.errors import InputError, StoreError
from entailgraph.graph.parquet_files import rows_of, write_query
from entailgraph.graph.profiles import CALIBRATED, Profile, load_profile
from entailgraph.graph.progress import Progress
from entailgraph.graph.record import CYPHER_SOURCE, OWN_RULES, RULES, TERMS, Info, Kept, Record
from entailgraph.graph.stores.base import Store
from entailgraph.graph.wording import listed

EARLIER_GRAPH = "earlier graph"  # the name under which a graph without evidence becomes a source
_UNMATCHED = "rejections that matched nothing"


@contextmanager
def revising(store: Store, folder: Path, progress: Progress, *, anew: bool = False) -> Iterator["Revision"]:
    """The caller is the store's only writer. With `anew`, all but the user's own rules is to be replaced."""
    with scratch_database(folder) as database:
        try:
            yield Revision(store, database, folder, progress, anew)
        except duckdb.Error as error:
            cause = str(error).partition("\n")[0]
            raise StoreError(f"The graph for {store.address} could not be made in {folder}: {cause}") from error


class Revision:
    def __init__(
        self, store: Store, database: DuckDBPyConnection, folder: Path, progress: Progress, anew: bool
    ) -> None:
        self._store, self._database, self._folder, self._progress = store, database, folder, progress
        self.shelf = Shelf(database, folder / "shelf")
        self._files = EvidenceFiles(store, self.shelf, progress)
        self._before: Record | None = None
        with suppress(StoreError) if anew else nullcontext():  # a damaged graph can be replaced
            self._before = store.read(folder / "before", progress)
        info = self._before.info if self._before else store.info(unfinished=True) or Info(load_profile())
        self.profile: Profile = info.profile
        self.layers = dict(info.layers)
        self.sources = {kept.name: kept for kept in info.kept or ()}
        if self._before and info.kept is None:
            self.sources = {kept.name: kept for kept in self._adopted(self._before, with_evidence=not anew)}
        self._earlier = dict(self.sources)
        self._base = None if anew else self._before  # has the linked graph of `_linked_from` under its layer
        self._linked_from = linking_inputs(list(self.sources.values()))
        self._given: list[str] = []  # the names of the sources that are new or given again
        self._manual = ManualRules(database, self._files, self._before)
        if anew:
            self._leave_own_rules(info)
        self._carried = set(self.sources) if anew else set()  # over from the graph that is replaced

    def put(self, kept: Kept, *, is_added: bool) -> None:
        """Add a source as the latest, in place of any of its name."""
        old = self._earlier.get(kept.name)
        if self._drop_origin(kept.name) or (old and is_added and old.source.digest != kept.source.digest):
            self._progress.note(f"{kept.name} replaces the source of that name.")
        self._carried.discard(kept.name)
        latest = max((other.time for other in self.sources.values()), default=0)
        self.sources.pop(kept.name, None)
        self.sources[kept.name] = replace(kept, time=max(time.time(), latest + 1e-3), was_added=is_added)
        if is_added or not old or old.source.digest != kept.source.digest:
            self._given.append(kept.name)

    def put_part(self, part: Record, name: str) -> None:
        """Add a part of another graph, as a source that is linked already."""
        is_alone = not any(map(needs_linking, self.sources.values()))
        self.sources.pop(name, None)
        self.sources[name] = self.shelf.linked(part, name, with_own_rules=True)
        self._manual.edited.insert(0, part)
        if is_alone:
            self.profile = part.info.profile
            self._lay_over(part, [self.sources[name]])

    def choose_profile(self, profile: Profile | None) -> None:
        """For a graph that is built anew. Where none is given, it is weighed as the last one was."""
        if profile:
            self.profile, self.layers = profile, {}
        elif self.profile.name != CALIBRATED:
            self.profile = load_profile(self.profile.name)
        if self.profile.name == CALIBRATED or CERTAINTIES in self.layers:
            self._progress.note("The store's calibration stays; --profile default drops it.")

    def write_graph(self, record: Record) -> None:
        """Write another store's graph with its sources. Of two sources with one name, the later stays."""
        if self.profile.name == CALIBRATED and self.profile != record.info.profile:
            self._progress.note(f"The copy has its own weights, in place of the calibration of {self._store.address}.")
        if all(kept in (record.info.kept or ()) for kept in self.sources.values()) and not self._manual.has_edits():
            self._write(record, self._changes(record))
            return
        self._files.add(record.evidence)
        theirs = list(self._adopted(record, True) if record.info.kept is None else record.info.kept)
        for kept in theirs:
            ours = self.sources.get(kept.name)
            if not ours or ours.time <= kept.time:
                self.sources[kept.name] = kept
            elif needs_linking(kept):
                own = {OWN_RULES: ours.files[OWN_RULES]}
                self.sources[kept.name] = replace(kept, files=kept.files | own, time=ours.time)
        self.profile, self.layers = record.info.profile, dict(record.info.layers)
        self._manual.edited.insert(0, record)
        self._lay_over(record, theirs)
        self._carried -= {kept.name for kept in theirs if self.sources[kept.name] == kept}
        self.write()

    def remove(self, name: str) -> None:
        if name == CYPHER_SOURCE and name not in self.sources and self._manual.has_edits():
            # An edit took the place of an extracted rule, which only linking can bring back.
            self._manual.keeps_edits, self._base = False, None
        elif not self._drop_origin(name) | bool(self.sources.pop(name, None)):
            known = listed([f'"{source}"' for source in self._earlier]) or "none"
            raise InputError(f'The store has no source "{name}"; it has {known}.')

    def write(self, workers: int | None = None) -> bool:
        """Make the graph, write it and say what changed. False where all is as it was."""
        sources = list(self.sources.values())
        base = self._base if self._base and linking_inputs(sources) == self._linked_from else None
        if base:
            graphs.uncover(self._database, base, self._files.of_layers(base.info.layers), self.profile)
            refused = base.info.refused
        else:
            base = self._link(sources, workers)
            refused = base.info.skipped
        record, unmatched = self._with_own_rules(base, sources)
        skipped = sum((Counter(kept.skipped) for kept in sources), Counter(refused)) + Counter({_UNMATCHED: unmatched})
        origins = {source.name: source for kept in sources for source in (*kept.origins, kept.source)}
        info = Info(
            self.profile,
            tuple(origins.values()),
            dict(skipped),
            base.info.qualifiers,
            tuple(sources),
            refused,
            self.layers,
        )
        change = self._changes(record)
        if self._before and not change and self._base is self._before and _same(self._earlier.values(), sources):
            return False
        evidence = tuple(file for name, file in self._files.at_hand().items() if name in info.files)
        self._write(replace(record, info=info, evidence=evidence), change)
        if self._carried:
            self._progress.note(
                f"Your own rules stay, until `entail remove` names them: {listed(sorted(self._carried))}."
            )
        return True

    def _changes(self, record: Record) -> str | None:
        if not self._before:
            return None
        return differences.summary(differences.differences(self._database, self._before, record))

    def _write(self, record: Record, change: str | None) -> None:
        self._store.write(record, self._progress)
        if self._before:
            self._progress.note(change or "No term or rule has changed.")

    def _adopted(self, record: Record, with_evidence: bool) -> Iterator[Kept]:
        own = list(self.shelf.own_sources(record))
        if with_evidence and needs_linking(linked := self.shelf.linked(record, EARLIER_GRAPH, with_own_rules=False)):
            rows_of(self._database, [record.rules], RULES).create_view("adopted")
            extracted = self._database.sql(f"SELECT DISTINCT source FROM adopted WHERE NOT {IS_MANUAL}").fetchall()
            only_own = {kept.name for kept in own} - {name for (name,) in extracted}
            yield replace(linked, origins=tuple(origin for origin in linked.origins if origin.name not in only_own))
        yield from own

    def _leave_own_rules(self, info: Info) -> None:
        """The tables that a graph was built from are no layer over it if they are all that it has."""
        is_layered = {source.name for source in info.sources} - self.sources.keys()
        is_layered |= {kept.name for kept in self.sources.values() if needs_linking(kept)}
        self.sources = {
            kept.name: _own_part(kept)
            for kept in self.sources.values()
            if OWN_RULES in kept.files and kept.source.kind == RULE_TABLE and (is_layered or kept.was_added)
        }

    def _drop_origin(self, name: str) -> bool:
        """Take a source's rules out of each linked graph that has them, and say whether one did."""
        holders = [kept for kept in self.sources.values() if any(origin.name == name for origin in kept.origins)]
        for kept in holders:
            if len(kept.origins) == 1:
                del self.sources[kept.name]
            else:
                self.sources[kept.name] = self.shelf.without_origins(
                    kept, self._files.fetch(kept.files.values()), [name]
                )
        return bool(holders)

    def _lay_over(self, record: Record, sources: list[Kept]) -> None:
        self._base, self._linked_from = record, linking_inputs(sources)

    def _link(self, sources: list[Kept], workers: int | None) -> Record:
        previous = self._linked_terms(self._before) if self._before and self._base is self._before else None
        files = self._files.fetch(name for kept in sources for name in kept.files.values())
        record = graphs.link_kept(
            self._database, sources, files, self._folder / "linked", self.profile, previous, workers, self._progress
        )
        certainties = self.layers.get(CERTAINTIES)
        graphs.view_linked(
            self._database, record, self._files.fetch([certainties])[certainties] if certainties else None
        )
        return record

    def _linked_terms(self, record: Record) -> Path:
        """Its terms as linking left them."""
        if record.info.kept is not None and COVERED_TERMS not in record.info.layers:
            return record.terms
        graphs.uncover(self._database, record, self._files.of_layers(record.info.layers), self.profile)
        return write_query(self._database.table("base_term"), self._folder / "previous.parquet", TERMS)

    def _with_own_rules(self, base: Record, sources: list[Kept]) -> tuple[Record, int]:
        """The record with the top layer, and the number of rejections that have nothing to reject."""
        fresh = self._manual.gather(sources, self._given)
        self.layers = {table: name for table, name in self.layers.items() if table == CERTAINTIES}
        if base is not self._base and not self.layers and self._manual.are_none():
            return replace(base, withdrawn=self._manual.all_edits()), 0
        with self._progress.task("Applying your rules"):
            layer = Layer(self._database, base.info.qualifiers)
            record = graphs.touch_up(self._database, base, layer, self._folder) if base is self._before else None
            record = record or replace(
                base,
                terms=write_query(layer.terms(), self._folder / "terms.parquet", TERMS),
                rules=write_query(layer.rules(), self._folder / "rules.parquet", RULES),
            )
        withdrawn = self._manual.cover_overruled()
        covered = self._database.sql("FROM covered ORDER BY lhs, rhs, relation, source")
        self.layers |= self.shelf.keep({COVERED_RULES: covered, COVERED_TERMS: layer.covered_terms()})
        for note in layer.notes(fresh, self._manual.sides_before()):
            self._progress.note(note)
        return replace(record, withdrawn=withdrawn), len(layer.unmatched)


def _own_part(kept: Kept) -> Kept:
    if not needs_linking(kept):
        return kept
    return replace(kept, files={OWN_RULES: kept.files[OWN_RULES]}, rows={OWN_RULES: kept.rows[OWN_RULES]}, reading="")


def _same(earlier: Collection[Kept], later: Collection[Kept]) -> bool:
    def contents(sources: Collection[Kept]) -> list[Kept]:
        return [replace(kept, time=0, was_added=False) for kept in sorted(sources, key=lambda kept: kept.time)]

    return contents(earlier) == contents(later)
