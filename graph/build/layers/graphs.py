"""The linked graph under the top layer: linked anew from the kept evidence, or uncovered in a store's graph."""

import shutil
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pyarrow as pa
from duckdb import DuckDBPyConnection

from entailgraph.graph.build.layers.keeping import IS_LINKED_TERM, IS_MANUAL, STATISTICS, as_loaded
from entailgraph.graph.build.layers.own_rules import COVERED_RULES, COVERED_TERMS, Layer
from entailgraph.graph.parquet_files import rows_of, spliced, write_parquet
from entailgraph.graph.profiles import Profile
from entailgraph.graph.progress import Progress
from entailgraph.graph.record import OWN_RULES, RULES, TERMS, Info, Kept, Record

_MOST_TOUCHED = 50_000
CERTAINTIES = "certainties"  # those that the rule classifier gave
CERTAINTY_SCHEMA = pa.schema(dict.fromkeys(("lhs", "rhs", "relation"), pa.string()) | {"certainty": pa.float64()})


def needs_linking(kept: Kept) -> bool:
    return bool(kept.files.keys() - {OWN_RULES})


def linking_inputs(sources: Sequence[Kept]) -> dict[str, object]:
    """All of the sources that the linked graph depends on."""
    return {
        kept.name: ({**kept.files, OWN_RULES: None}, kept.qualifier, kept.seeds)
        for kept in filter(needs_linking, sources)
    }


def link_kept(
    database: DuckDBPyConnection,
    sources: Sequence[Kept],
    files: Mapping[str, Path],
    folder: Path,
    profile: Profile,
    previous_terms: Path | None,
    workers: int | None,
    progress: Progress,
) -> Record:
    folder.mkdir()
    sources = sorted(filter(needs_linking, sources), key=lambda kept: kept.name)
    if not sources:
        record = Record.in_folder(folder, Info(profile))
        write_parquet([], record.terms, TERMS)
        write_parquet([], record.rules, RULES)
        return record
    from entailgraph.graph.build.assembly import link  # corrections apply without importing all of linking

    counted = folder / "counted"
    for table, name in (item for kept in sources for item in kept.files.items() if item[0].startswith(STATISTICS)):
        counted.mkdir(exist_ok=True)
        shutil.copyfile(files[name], counted / f"{table.removeprefix(STATISTICS)}.parquet")
    record = link(
        as_loaded(database, sources, files, folder),
        folder,
        profile,
        qualified={kept.name: kept.qualifier for kept in sources if kept.qualifier},
        previous_terms=previous_terms,
        statistics=counted if counted.exists() else None,
        workers=workers,
        progress=progress,
    )
    inherited = (qualifier for kept in sources for qualifier in kept.qualifiers)
    return replace(record, info=replace(record.info, qualifiers=tuple(sorted({*record.info.qualifiers, *inherited}))))


def uncover(database: DuckDBPyConnection, record: Record, layers: Mapping[str, Path], profile: Profile) -> None:
    """Make the views `base_term` and `base_rule` of a record without its manual rules. `layers` has files by table."""

    def view(name: str, file: Path | None, schema: pa.Schema) -> None:
        rows_of(database, [file] if file else [], schema).create_view(name)

    view("shown_term", record.terms, TERMS)
    view("shown_rule", record.rules, RULES)
    view("covered_term", layers.get(COVERED_TERMS), TERMS)
    view("covered_rule", layers.get(COVERED_RULES), RULES)
    view("classified", layers.get(CERTAINTIES), CERTAINTY_SCHEMA)
    # An edit in Cypher may have deleted a term that a covered rule has, or made that rule again.
    database.execute(f"""
        CREATE OR REPLACE TABLE uncovered AS
        SELECT * REPLACE ({profile.weight_sql()} AS weight) FROM (
            SELECT covered_rule.* REPLACE (coalesce(classified.certainty, covered_rule.certainty) AS certainty)
            FROM covered_rule LEFT JOIN classified USING (lhs, rhs, relation)
        ) WHERE NOT {IS_MANUAL} AND lhs IN (SELECT name FROM shown_term) AND rhs IN (SELECT name FROM shown_term);
        CREATE OR REPLACE VIEW base_rule AS
        FROM shown_rule ANTI JOIN uncovered USING (lhs, rhs, relation) WHERE NOT {IS_MANUAL} UNION ALL FROM uncovered
    """)
    terms = "FROM shown_term ANTI JOIN covered_term USING (name) UNION ALL FROM covered_term WHERE kind IS NOT NULL"
    if record.info.kept is None:
        linked = IS_LINKED_TERM.format(rules="base_rule")
        database.execute(f"CREATE OR REPLACE TABLE linked_term AS FROM shown_term WHERE {linked}")
        terms = "FROM linked_term"
    database.execute(f"CREATE OR REPLACE VIEW base_term AS {terms}")


def touch_up(database: DuckDBPyConnection, record: Record, layer: Layer, folder: Path) -> Record | None:
    """An uncovered record under a new layer, by changing only the rows that either layer touches, if those are few."""
    database.execute(f"""
        CREATE TABLE touched_lhs AS SELECT lhs FROM shown_rule WHERE {IS_MANUAL}
            UNION SELECT lhs FROM uncovered UNION SELECT lhs FROM covered UNION SELECT lhs FROM own;
        CREATE TABLE touched_name AS SELECT name FROM covered_term UNION SELECT name FROM own_term
    """)
    if record.info.kept is None or database.execute("FROM touched_lhs OFFSET ?", [_MOST_TOUCHED]).fetchone():
        return None
    files, written, names = Record.in_folder(folder, record.info), {}, []
    with ThreadPoolExecutor() as threads:
        for old, new, column, rows, schema in (
            (record.terms, files.terms, "name", layer.terms("name IN (FROM touched_name)"), TERMS),
            (record.rules, files.rules, "lhs", layer.rules("lhs IN (FROM touched_lhs)"), RULES),
        ):
            touched = database.table(f"touched_{column}").to_arrow_table()[column].combine_chunks()
            names += touched.to_pylist()
            if len(touched):
                batches = spliced(old, column, touched, rows.to_arrow_table())
                written[new] = threads.submit(write_parquet, batches, new, schema)
        for write in written.values():
            write.result()
    return replace(
        record,
        terms=files.terms if files.terms in written else record.terms,
        rules=files.rules if files.rules in written else record.rules,
        touched=tuple(dict.fromkeys(names)),
    )


def view_linked(database: DuckDBPyConnection, record: Record, certainties: Path | None) -> None:
    """Make the same views of a graph that has just been linked."""
    rows_of(database, [record.terms], TERMS).create_view("base_term")
    rows_of(database, [record.rules], RULES).create_view("linked_rule" if certainties else "base_rule")
    if certainties:
        rows_of(database, [certainties], CERTAINTY_SCHEMA).create_view("classified")
        database.execute(f"""
            CREATE OR REPLACE VIEW base_rule AS
            SELECT * EXCLUDE (is_classified)
                REPLACE (if(is_classified, {record.info.profile.weight_sql()}, weight) AS weight)
            FROM (
                SELECT linked_rule.* REPLACE (coalesce(classified.certainty, linked_rule.certainty) AS certainty),
                    classified.certainty IS NOT NULL AS is_classified
                FROM linked_rule LEFT JOIN classified USING (lhs, rhs, relation)
            )
        """)
