"""The extraction methods, a module each.

A method is a function from an entry to evidence. To add one, write its module, list it here, and give it a line in
graph/methods.py and a precision in graph/profiles.json.
"""

from collections import Counter
from collections.abc import Sequence

from entailgraph.graph.evidence import AMBIGUOUS, ENTRY, LIST, Page, PathCount, Row
from entailgraph.loaders.english.definition import analyse
from entailgraph.loaders.english.model import find_model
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


def prepare() -> None:
    """Fetch what the methods need, once, before any worker starts."""
    find_model()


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
    paths: Counter[str] = Counter()
    for entry in articles:
        definition = next(definitions) if entry.english else None
        rows.append(pages.declaration(entry, definition))
        rows += passages.of(entry)
        for structural in STRUCTURAL:
            rows += structural(entry, definition)
        if definition:
            for method in ENGLISH:
                rows += method(entry, definition)
            rows += opening.joined_with(all_nouns.rules(entry, definition), opening.rules(entry, definition))
            paths.update(all_nouns.paths_between_other_nouns(definition))
    rows += [PathCount(path, uses) for path, uses in paths.items()]
    return rows, skipped
