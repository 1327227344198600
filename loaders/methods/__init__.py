"""The extraction methods, a module each.

A method is a function from an entry to evidence. To add one, write its module, list it here, and give it a line in
graph/methods.py and a precision in graph/profiles.json.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain

from entailgraph.graph.evidence import AMBIGUOUS, ENTRY, LIST, Page, PathCount, Row
from entailgraph.loaders.english.definition import Definition, analyse
from entailgraph.loaders.entry import Entry
from entailgraph.loaders.methods import (
    alias,
    all_nouns,
    be_complement,
    category,
    category_name,
    infobox,
    infobox_field,
    life_dates,
    link,
    listed_kind,
    opening,
    pages,
    parenthesis,
    passages,
    pronoun,
    redirect,
    short_description,
    title,
)
from entailgraph.loaders.methods.sharing import AT_A_TIME

# These need no English, and get no definition where the wiki is in another language.
STRUCTURAL = (parenthesis.rules, alias.rules)
ENGLISH = (
    be_complement.rules,
    life_dates.rules,
    short_description.rules,
    category.rules,
    category_name.rules,
    infobox.rules,
    infobox_field.rules,
    title.rules,
    pronoun.rules,
    listed_kind.rules,
)

_SKIPPED = {AMBIGUOUS: "disambiguation pages", LIST: "list pages"}


def extract(entries: Sequence[Entry]) -> tuple[list[Row], Counter[str]]:
    """The evidence in a batch of entries, and how many were skipped for each reason."""
    rows: list[Row] = []
    skipped: Counter[str] = Counter()
    articles = []
    for entry in entries:
        if entry.redirect:
            rows += redirect.rules(entry)
        elif entry.is_category:
            rows += category.parent_rules(entry) if entry.english else ()
        elif pages.is_housekeeping(entry):
            skipped["pages that are no articles"] += 1
        elif (kind := pages.kind_of(entry)) == ENTRY:
            articles.append(entry)
        else:
            rows.append(Page(entry.title, kind))
            skipped[_SKIPPED[kind]] += 1
    rows += link.rules(entries)

    definitions = iter(analyse([entry for entry in articles if entry.english]))
    read = [(entry, next(definitions) if entry.english else None) for entry in articles]
    for first in range(0, len(read), AT_A_TIME):
        rows += _evidence_in(read[first : first + AT_A_TIME])
    paths = Counter(path for _, each in read if each for path in all_nouns.paths_between_other_nouns(each))
    rows += [PathCount(path, uses) for path, uses in paths.items()]
    return rows, skipped


def _evidence_in(articles: Sequence[tuple[Entry, Definition | None]]) -> Iterator[Row]:
    """Each method runs on all the articles in turn, and the rows are given article by article."""
    found: list[list[Row]] = [[pages.declaration(*each), *passages.of(each[0])] for each in articles]
    for structural in STRUCTURAL:
        for rows, article in zip(found, articles, strict=True):
            rows += structural(*article)
    english = [(rows, entry, each) for rows, (entry, each) in zip(found, articles, strict=True) if each]
    for method in ENGLISH:
        for rows, entry, definition in english:
            rows += method(entry, definition)
    parsed = [list(all_nouns.rules(entry, definition)) for _, entry, definition in english]
    for (rows, entry, definition), by_parser in zip(english, parsed, strict=True):
        rows += opening.joined_with(by_parser, opening.rules(entry, definition))
    return chain.from_iterable(found)
