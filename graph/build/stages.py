"""A stage is a file of SQL whose first lines declare the tables that it reads and those that it writes:

    -- Reads: article, rule
    -- Writes: kind

It changes none of its inputs. Any other table that it makes is its own, and is dropped when it ends.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path


@dataclass(frozen=True)
class Stage:
    name: str  # its path under graph/build, less ".sql"
    sql: str
    reads: tuple[str, ...]
    writes: tuple[str, ...]

    @property
    def own(self) -> list[tuple[str, str]]:
        """The tables and views that it makes for itself, each as "TABLE" or "VIEW" and its name."""
        made = re.findall(r"(?:^|;) *CREATE (?:OR REPLACE )?(TABLE|VIEW) (\w+)", self.sql, re.MULTILINE)
        return [(kind, name) for kind, name in made if name not in self.writes]


@cache
def stage_named(name: str) -> Stage:
    sql = (Path(__file__).parent / f"{name}.sql").read_text(encoding="utf-8")

    def declared(word: str) -> tuple[str, ...]:
        return tuple(re.findall(r"\w+", " ".join(re.findall(rf"^-- {word}: (.+)$", sql, re.MULTILINE))))

    return Stage(name, sql, declared("Reads"), declared("Writes"))


def spent_after(stages: Sequence[Stage], place: int) -> set[str]:
    """The tables that earlier stages wrote, and that the stage in this place is the last to read."""
    written = {table for stage in stages[:place] for table in stage.writes}
    return written.intersection(stages[place].reads).difference(*(stage.reads for stage in stages[place + 1 :]))
