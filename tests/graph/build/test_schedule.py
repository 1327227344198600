"""Statements that run side by side give what they give in order."""

import duckdb
import pytest

from entailgraph.commands.demo import DEMO_WIKI
from entailgraph.graph.build import schedule
from entailgraph.graph.build.linking import STAGES
from entailgraph.graph.build.linking.workspace import LinkingWorkspace
from entailgraph.graph.build.stages import Stage, stage_named
from entailgraph.graph.database import scratch_database
from entailgraph.graph.profiles import load_profile
from entailgraph.loaders.pipeline import load


def waits(*stages):
    """For each step, the numbers of those that it waits for."""
    with duckdb.connect() as database:
        return [sorted(step.after) for step in schedule.plan(database, stages, keep=("a",))]


def stage(sql, reads="", writes=""):
    return Stage("test", sql, tuple(reads.split()), tuple(writes.split()))


def test_readers_wait_for_a_change_and_a_change_for_the_readers():
    sql = "CREATE TABLE a AS SELECT 1; CREATE TABLE b AS FROM a; CREATE TABLE c AS FROM a; DELETE FROM a"
    assert waits(stage(sql, writes="a b c")) == [[], [0], [0], [0, 1, 2]]


def test_a_comment_and_a_column_make_nothing_wait():
    sql = "CREATE TABLE a AS SELECT 1 AS b;\n-- Unlike a\nCREATE TABLE b AS SELECT 2"
    assert waits(stage(sql, writes="a b")) == [[], []]


def test_who_reads_a_view_reads_its_tables():
    sql = "CREATE TABLE a AS SELECT 1; CREATE VIEW v AS FROM a; CREATE TABLE b AS FROM v; DELETE FROM a"
    assert waits(stage(sql, writes="a b")) == [[], [0], [0, 1], [0, 1, 2], [1, 2, 3]]


def test_two_stages_take_turns_with_the_name_of_a_table_of_their_own():
    first, second = (
        stage(f"CREATE TABLE own AS SELECT 1; CREATE TABLE {name} AS FROM own", writes=name) for name in "ab"
    )
    assert waits(first, second) == [[], [0], [0, 1], [2], [3], [3, 4]]


def test_linking_gives_the_same_when_each_step_runs_as_late_as_it_may(tmp_path):
    loaded, found = load([DEMO_WIKI], tmp_path), []
    for pick in (min, max):
        with scratch_database(workers=1) as database:
            work = LinkingWorkspace(database, loaded, load_profile(), {})
            steps, ended = schedule.plan(database, list(map(stage_named, STAGES)), keep=("term",)), set()
            while ready := [at for at, step in enumerate(steps) if at not in ended and step.after <= ended]:
                database.execute(steps[pick(ready)].statement)
                ended.add(pick(ready))
            found.append([work.rows(f"FROM {table} ORDER BY ALL") for table in ("final", "term", "passage")])
    assert found[0] == found[1]
    assert all(found[0])


def run(sql, writes, megabytes):
    with scratch_database(megabytes=megabytes, workers=1) as database:
        database.execute("SET temp_directory = ''")
        list(schedule.run(database, schedule.plan(database, [stage(sql, writes=writes)]), lanes=2))
        return [database.table(name).fetchall() for name in writes.split()]


LARGE = "CREATE TABLE {} AS SELECT count(*) FROM (SELECT DISTINCT md5(range::VARCHAR) FROM range(2000000));"


def test_steps_that_fit_in_memory_only_alone_still_run():
    assert run(LARGE.format("a") + LARGE.format("b"), "a b", 260) == [[(2_000_000,)]] * 2


def test_a_step_that_fails_alone_ends_the_run():
    with pytest.raises(duckdb.OutOfMemoryException):
        run(LARGE.format("a").replace("2000000", "20000000"), "a", 260)
