"""The Cypher library: the queries in the folder `cypher`, run by name on either store.

A file starts with a comment that says what it gives, and one for each parameter: `// $name = default: meaning`.
It runs as it stands in any client of Neo4j. Where LadybugDB needs a query of its own, NAME.ladybug.cypher has it.
"""

import json
import re
import shlex
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from entailgraph.graph.errors import InputError
from entailgraph.graph.progress import SILENT, Progress
from entailgraph.graph.search.chains import Scope
from entailgraph.graph.stores.base import WHOLE_GRAPH, Derivation, Store
from entailgraph.graph.stores.labels import DEFAULT_LABEL, index_name, labelled
from entailgraph.queries.lookup import explain, require, snapshot_for

DEFAULT_TIMEOUT = 60.0
_FOLDER = Path(__file__).parent
_PARAMETER = re.compile(r"^// \$(\w+)(?: = (.+?))?: ", re.MULTILINE)
_TERM_PARAMETERS = ("term", "type", "lhs", "rhs", "root")

# The files are in Neo4j's dialect. These are LadybugDB's words for the few idioms that it lacks.
_FOR_LADYBUG = [
    (r"\[r:ENTAILS (WHERE [^>]*(?:>[^{][^>]*)*)\]->\{1,(\d+)\}", r"[:ENTAILS* TRAIL 1..\2 (r, _ | \1)]->"),
    (r"reduce\(c = 1\.0, .*?, 1\.0\)\)", "list_product(properties(rels(p), 'weight'))"),
    (r"reduce\(s = '', .*? \+ ' '\)", "(list_to_string(' ', properties(rels(p), 'relation')) + ' ')"),
    (r"\[n IN nodes\(p\) \| n\.name\]", "properties(nodes(p), 'name')"),
    (
        r"\[e IN relationships\(p\) \| 'head' .*?\)\]",
        "list_transform(properties(rels(p), 'methods'), m -> 'head' IN m)",
    ),
    (
        r"none\(i IN range.*\n.*\n *\}\)",
        "NOT EXISTS { MATCH (x:Term)-[no:ENTAILS]->(y:Term) WHERE no.weight = 0 AND list_position(path, x.name) > 0 "
        "AND list_position(path, x.name) < list_position(path, y.name) }",
    ),
    (r"\bhead\((\w+)\)", r"\1[1]"),
]


@dataclass(frozen=True)
class Query:
    name: str
    text: str

    @property
    def summary(self) -> str:
        return self.text.partition("\n")[0].removeprefix("// ")

    @property
    def defaults(self) -> dict[str, Any]:
        """Of each parameter; None for one that must be given."""
        return {name: json.loads(value) if value else None for name, value in _PARAMETER.findall(self.text)}

    def in_dialect(self, dialect: str, label: str = DEFAULT_LABEL) -> str:
        if dialect != "ladybug":
            return labelled(self.text, label).replace(index_name(DEFAULT_LABEL, "search"), index_name(label, "search"))
        if (own := _FOLDER / f"{self.name}.ladybug.cypher").exists():
            return own.read_text(encoding="utf-8")
        text = self.text
        for idiom, replacement in _FOR_LADYBUG:
            text = re.sub(idiom, replacement, text)
        return text

    def for_browser(self, given: Mapping[str, Any], label: str = DEFAULT_LABEL) -> str:
        """The text, after a command that sets its parameters in Neo4j Browser or cypher-shell."""
        settings = ", ".join(f"{name}: {json.dumps(value)}" for name, value in self.values(given).items())
        text = self.in_dialect("neo4j", label)
        return f":param {{{settings}}};\n{text}" if settings else text

    def values(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """All parameters, each of the type of its default. One without a default is text."""
        defaults = self.defaults
        if unknown := [name for name in given if name not in defaults]:
            takes = ", ".join(defaults) or "no parameters"
            raise InputError(f'The query "{self.name}" has no parameter "{unknown[0]}"; it takes {takes}.')
        values = {}
        for name, default in defaults.items():
            if (value := given.get(name, default)) is None:
                raise InputError(f'The query "{self.name}" needs --param {name}=VALUE.')
            try:
                values[name] = str(value) if default is None else type(default)(value)
            except (TypeError, ValueError):
                raise InputError(f'The parameter {name} is a number such as {default}, not "{value}".') from None
        return values


@cache
def queries() -> dict[str, Query]:
    files = sorted(_FOLDER.glob("*.cypher"), key=lambda file: file.stem)
    return {file.stem: Query(file.stem, file.read_text(encoding="utf-8")) for file in files if "." not in file.stem}


def named(name: str) -> Query:
    if name not in queries():
        raise InputError(f'The library has no query "{name}"; choose among {", ".join(queries())}.')
    return queries()[name]


def run(
    store: Store,
    query_or_name: str,
    parameters: Mapping[str, Any] | None = None,
    *,
    write: bool = False,
    timeout: float = DEFAULT_TIMEOUT,
    progress: Progress = SILENT,
) -> list[dict[str, Any]]:
    """The rows of some Cypher, or of a query of the library. A time-out of 0 is none."""
    if not 0 <= timeout < float("inf"):
        raise InputError(f"The time-out is a number of seconds, or 0 for none, not {timeout}.")
    if not re.fullmatch(r"[\w-]*", query_or_name.strip()):
        return store.cypher(query_or_name, parameters or {}, write=write, timeout=timeout, progress=progress)
    query = named(query_or_name.strip())
    values = query.values(parameters or {})
    relations, methods = ((values[name],) if name in values else () for name in ("relation", "method"))
    Scope(relations=relations, methods=methods).check(of_rules=True)
    # Terms are looked up as in every other question. This also refuses a store that holds no graph.
    texts = {name: values[name] for name in _TERM_PARAMETERS if name in values}
    if "MEMBER_OF" in query.text and Derivation("phrase", texts["type"]) in store.derivations():
        del texts["type"]
    snapshot = snapshot_for(store, list(texts.values()))
    for name, text in texts.items():
        term = require(store, snapshot, text).term
        values[name] = snapshot.names[term]
        for note in explain(snapshot, text, term):
            progress.note(note)
    text = query.in_dialect(store.dialect, store.label)
    rows = store.cypher(text, values, write=False, timeout=timeout, progress=progress)
    if not rows and (command := _missing_derivation(store, query, values)):
        progress.note(f'The query "{query.name}" reads derived edges; run `{command}` first.')
    return rows


def _missing_derivation(store: Store, query: Query, values: Mapping[str, Any]) -> str | None:
    """The command that makes the edges which a query reads, unless it has run."""
    if "SUBTYPE_OF" in query.text:
        option, name = "--taxonomy", values["root"]
        sufficient = {Derivation("taxonomy", name)}
    elif "MEMBER_OF" in query.text:
        option, name = "--type", values["type"]
        sufficient = {WHOLE_GRAPH, Derivation("type", name), Derivation("phrase", name)}
    else:
        return None
    return f"entail derive {option} {shlex.quote(name)}" if sufficient.isdisjoint(store.derivations()) else None
