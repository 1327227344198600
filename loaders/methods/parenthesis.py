"""parenthesis: *Jaguar (band)* is a band, and *Graph (mathematics)* refers to mathematics."""

import re
from collections.abc import Iterator

from entailgraph.graph.evidence import Rule
from entailgraph.graph.names import key, singular_phrase, split_head, split_qualifier
from entailgraph.graph.relations import IS_A, REFERS_TO
from entailgraph.graph.wordlists import words
from entailgraph.loaders.english.definition import Definition
from entailgraph.loaders.entry import Entry

_DATES = re.compile(r",? ?\b(?:born|died|b\.|d\.) .*|\b\d[\d–-]*s?\b ?")


def rules(entry: Entry, definition: Definition | None) -> Iterator[Rule]:
    qualifier = _DATES.sub("", split_qualifier(entry.title)[1] or "").strip(" ,")
    if len(qualifier) < 2 or not qualifier[-1].isalnum():
        return
    before, head, after = split_head(qualifier)
    if definition is None:
        yield Rule(entry.title, qualifier, "parenthesis", REFERS_TO, named=not qualifier.islower())
        return
    defined = qualifier not in words("fixed_compounds") and key(head) in {
        key(split_head(kind)[1]) for kind in definition.types()
    }
    if not after and (
        (defined and (head.islower() or not before))
        or (head.lower() in words("type_qualifiers") and not (before and head.istitle()))
    ):
        # What stands before the head of "(Madonna album)" makes no type.
        kind = qualifier if qualifier.islower() or before == "TV " else head
        yield Rule(
            entry.title,
            singular_phrase(kind if kind.isupper() or " " in kind else kind.lower()),
            "parenthesis",
            IS_A,
            named=False,
        )
    else:
        named = not head.islower()
        yield Rule(entry.title, qualifier, "parenthesis", REFERS_TO if named or after else None, named=named)
