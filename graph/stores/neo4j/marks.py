"""We own what we marked. The mark of a term or a rule is a checksum of what we wrote, so it also shows an edit."""

from collections.abc import Iterable
from typing import NamedTuple

from entailgraph.graph.methods import MANUAL, METHODS
from entailgraph.graph.profiles import Profile
from entailgraph.graph.record import CYPHER_SOURCE, RULES, TERMS

MARK = "entail_mark"
PLAIN_MARK = 0  # of what `derive` writes
TERM_PROPERTIES = [*TERMS.names, "url", MARK]
RULE_PROPERTIES = [*RULES.names[2:], MARK]
_ROUNDING = 1.5e-4  # one in a weight's last digit


def _checksum(*values: str) -> str:
    """31 bits, which Neo4j keeps in the room of one property. These expressions are part of the format."""
    texts = ", ".join(f"coalesce(({value})::VARCHAR, '')" for value in values)
    return f"(md5_number_lower(concat_ws('|', {texts})) >> 33)::BIGINT"


# DuckDB SQL over the columns of a term, and of a rule.
TERM_MARK = _checksum("name", "key", "kind", "named", "definition")
RULE_MARK = _checksum(
    *("lhs", "rhs", "relation", "sentence", "array_to_string(methods, ' ')"),
    *(f"try_cast({number} * 1e9 AS BIGINT)" for number in ("weight", "certainty")),
)


class Authorship(NamedTuple):
    """Format 1 marked nothing. It knew its edges by their weights, which follow from their other properties."""

    profiles: tuple[Profile, ...] = ()  # none once all that is ours has its mark
    manual_sources: tuple[str, ...] = ()  # of the manual rules that came from files

    def our_edge(self) -> str:
        """DuckDB SQL for whether an edge is as we wrote it."""
        fits = [f"abs(weight - {profile.weight_sql()}) < {_ROUNDING}" for profile in self.profiles]
        unmarked = f"""{MARK} IS NULL AND relation IS NOT NULL AND len(methods) > 0
            AND list_has_all({sql_texts(METHODS)}, methods) AND ({" OR ".join(fits)}) AND (
                NOT list_contains(methods, '{MANUAL}')
                OR list_contains({sql_texts(self.manual_sources)}, coalesce(source, '')))"""
        is_ours = f"{MARK} = {RULE_MARK} OR {unmarked if fits else 'false'}"
        return f"coalesce(source IS DISTINCT FROM '{CYPHER_SOURCE}' AND ({is_ours}), false)"


def sql_texts(values: Iterable[str]) -> str:
    quoted = ("'" + value.replace("'", "''") + "'" for value in values)
    return f"[{', '.join(quoted)}]::VARCHAR[]"
