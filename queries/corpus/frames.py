"""The frames of a verb: the predicates that it forms, with the type that fills each slot."""

from collections import Counter
from functools import cache, partial

from duckdb import DuckDBPyConnection

from entailgraph.graph import names
from entailgraph.graph.relations import IS_A
from entailgraph.graph.search.chains import Scope
from entailgraph.graph.search.snapshot import Snapshot
from entailgraph.graph.search.traversal import search
from entailgraph.graph.templates.template import Template
from entailgraph.graph.wordlists import words
from entailgraph.queries.lookup import look_up
from entailgraph.queries.results import Result

_FIELDS = ("frame", "subject", "object", "uses", "subjects", "objects", "sentence")
_TYPES = Scope(0.5, relations=(IS_A,))
_NO_TYPES = ("vague_types", "top_types")
_SAMPLE = 200  # statements of a frame whose fillers are typed
_FILLERS_SHOWN = 3
_NEARLY_AS_MANY = 0.7  # a narrower type wins where it has this share of the fillers that the widest has
_ABOUT_THE_SAME = 1.15
_LEAST_SHARE = 0.12  # of a slot's fillers that its type has
# A frame that is seldom met, among a verb's many uses, is mostly a misread sentence or a mere adjunct.
_FRAMES = f"""
SELECT predicate, object IS NOT NULL, count(DISTINCT sentence) AS uses,
    list(subject ORDER BY md5(sentence), subject, object)[:{_SAMPLE}],
    list(object ORDER BY md5(sentence), subject, object)[:{_SAMPLE}], arg_min(sentence, (length(sentence), sentence))
FROM statement WHERE verb = ? GROUP BY 1, 2 QUALIFY uses >= 0.02 * sum(uses) OVER () OR uses = max(uses) OVER ()
ORDER BY uses DESC, 1, 2
"""


def frames(database: DuckDBPyConnection, snapshot: Snapshot, verb: str) -> Result:
    types_of = cache(partial(_types_of, snapshot))
    rows = []
    for predicate, has_object, uses, *slots, sentence in database.execute(_FRAMES, [verb]).fetchall():
        fillers = [Counter(filter(None, slot)) for slot in slots]
        types = [_common_type(Counter(t for each in slot.elements() for t in types_of(each)), slot) for slot in fillers]
        shown = [[filler for filler, _ in slot.most_common(_FILLERS_SHOWN)] for slot in fillers]
        rows.append((Template(predicate, has_object=has_object).name, *types, uses, *shown, sentence))
    return Result.of(_FIELDS, rows)


def _types_of(snapshot: Snapshot, filler: str) -> list[str]:
    """The filler's head and its types, nearest first."""
    head = filler.rpartition(" ")[2]
    meaning = look_up(snapshot, filler) or (look_up(snapshot, head) if head.islower() else None)
    paths = search(snapshot, meaning.term, _TYPES).paths() if meaning else []
    keys = [[names.key(name) for name in path[1:]] for path in paths]
    reached = [path[-1] for path in keys if words("top_types").isdisjoint(path)]  # what is above those says no more
    own = [names.key(head)] if head.islower() else []
    return [key for key in dict.fromkeys([*own, *reached]) if not any(key in words(name) for name in _NO_TYPES)]


def _common_type(types: Counter[str], fillers: Counter[str]) -> str | None:
    most = max(types.values(), default=0)
    if not most or most < max(min(2, fillers.total()), _LEAST_SHARE * fillers.total()):
        return None
    narrowest = min(count for count in types.values() if count >= _NEARLY_AS_MANY * most)
    # Of types with about the same fillers, as synonyms have, the one that the text itself uses most is shown.
    alike = (key for key, count in types.items() if narrowest <= count <= _ABOUT_THE_SAME * narrowest)
    return max(alike, key=lambda key: (fillers[key], -types[key]))
