"""The questions, asked with the words around their terms."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from entailgraph.graph.relations import IS_A, NAMES, SAME_AS
from entailgraph.graph.search.chains import Scope
from entailgraph.graph.search.snapshot import Snapshot
from entailgraph.graph.stores.base import Store
from entailgraph.queries.ask import entailment
from entailgraph.queries.definitions import definitions_of
from entailgraph.queries.lookup import exactly, listed, snapshot_for
from entailgraph.queries.lookup.choosing import article_first, weighed
from entailgraph.queries.lookup.context import Fitting, context_words, describe, senses_in, stems_of, topic_words
from entailgraph.queries.lookup.spellings import UNQUALIFIED
from entailgraph.queries.results import Result

KINDRED = (NAMES, SAME_AS, IS_A)


class Choice(NamedTuple):
    text: str  # to ask with
    sense: Fitting | None  # where the context speaks for one
    notes: list[str]


def choose(store: Store, texts: Sequence[str], context: str) -> dict[str, Choice]:
    """The sense of each text. Where the context fits none of them, look-up decides as it always does."""
    snapshot, in_context = snapshot_for(store, texts), stems_of(context)
    for_any, choices = context_words(store, context), {}
    for text in dict.fromkeys(texts):
        choices[text] = Choice(text, None, [])
        if len(weighed(snapshot, text)) < 2:
            continue
        own = stems_of(text)
        words = context_words(store, context, text) if own & in_context else for_any
        best, *others = senses_in(store, text, words, context, is_chosen=True)
        if best.fits:
            notes = [f'In this context, "{text}" is taken as "{best.name}".']
            notes.append(f'Other senses of "{text}": {listed([other.name for other in others])}.')
            choices[text] = Choice(_on_either_side(snapshot_for(store, [best.name]), best.name), best, notes)
        else:
            choices[text].notes.append(f'The context does not tell the senses of "{text}" apart.')
    return choices


def _on_either_side(snapshot: Snapshot, name: str) -> str:
    """The text for this very term, though a word on the left may give way to its article."""
    text = exactly(snapshot, name)
    is_taken = snapshot.names[article_first(snapshot, weighed(snapshot, text))[0].meaning.term] == name
    return text if is_taken or text != name else name + UNQUALIFIED


def ask(store: Store, question: Callable[..., Result], texts: Sequence[str], context: str) -> Result:
    """A question about the senses that a context picks for its texts."""
    choices = choose(store, texts, context)
    rows = question(*(choices[text].text for text in texts))
    replaced = tuple(f'Other senses of "{choice.text}"' for choice in choices.values() if choice.sense)
    notes = [note for choice in choices.values() for note in choice.notes]
    return _picked(rows, range(len(rows)), notes + [note for note in rows.notes if not note.startswith(replaced)])


def ask_backward(store: Store, question: Callable[[str], Result], text: str, context: str, limit: int) -> Result:
    """The same for what entails a text, less the rows that are out of place."""
    rows = ask(store, question, [text], context)
    relations = rows.column("relation") if "relation" in rows.fields else [IS_A] * len(rows)
    is_kept = are_in_place(store, rows.column("path"), relations, text, context)
    kept, notes = [place for place in range(len(rows)) if is_kept[place]], rows.notes
    if held := [term for term, stays in zip(rows.column("term"), is_kept, strict=True) if not stays]:
        notes.append(f"Held back as out of place: {listed(held)}.")
    return _picked(rows, kept[: limit or None], notes)


def are_in_place(
    store: Store, paths: Sequence[Sequence[str]], relations: Sequence[str], text: str, context: str
) -> list[bool]:
    """Which chains to the senses of a text belong in a context.

    Where the sense fits the context, so do its names and its kinds, and whatever else shares a word with it. Any other
    chain has to share a word with the context.
    """
    if not (topic := topic_words(store, context, text)):
        return [True] * len(paths)
    goals, words = list(dict.fromkeys(path[-1] for path in paths)), context_words(store, context, text)
    is_chosen = len(weighed(snapshot_for(store, [text]), text)) > 1
    fitting = {
        goal: stems - stems_of(f"{goal} {text}")
        for goal, (stems, *_) in zip(goals, describe(store, goals), strict=True)
        if not stems.isdisjoint(words if is_chosen else topic)
    }
    is_kept = [path[-1] in fitting and relation in KINDRED for path, relation in zip(paths, relations, strict=True)]
    doubted = [place for place, stays in enumerate(is_kept) if not stays]
    for place, stems in zip(doubted, describe_chains(store, [paths[place] for place in doubted]), strict=True):
        is_own_name = len(paths[place]) <= 2 and relations[place] in (NAMES, SAME_AS)
        is_kept[place] = is_own_name or bool(stems & topic or stems.intersection(fitting.get(paths[place][-1], ())))
    return is_kept


def describe_chains(store: Store, paths: Sequence[Sequence[str]]) -> list[frozenset[str]]:
    """A chain's context is that of the first term on it that has a definition."""
    defined = definitions_of(store, list({name for path in paths for name in path[:-1]}))
    subjects = [next((name for name in path[:-1] if name in defined), path[0]) for path in paths]
    distinct = list(dict.fromkeys(subjects))
    described = dict(zip(distinct, describe(store, distinct), strict=True))
    return [described[subject].words for subject in subjects]


def score(store: Store, lhs: Sequence[str], rhs: Sequence[str], scope: Scope, context: str) -> Result:
    choices = choose(store, [*lhs, *rhs], context)
    rows = entailment.score(store, [choices[text].text for text in lhs], [choices[text].text for text in rhs], scope)
    return Result.of(rows.fields, list(zip(lhs, rhs, *map(rows.column, rows.fields[2:]), strict=True)), rows.notes)


def _picked(rows: Result, places: Sequence[int], notes: list[str]) -> Result:
    def column(field: str, part: slice) -> list[Any]:
        return list(map(rows.column(field).__getitem__, places[part]))

    return Result(rows.fields, len(places), column, notes.copy)
