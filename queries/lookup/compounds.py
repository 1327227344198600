"""A list may leave out the word that its names share: *Mice* for *computer mice*, *Cheddar* for *Cheddar cheese*."""

from collections import Counter
from collections.abc import Sequence

from entailgraph.graph import names, wordlists
from entailgraph.graph.search.flags import IS_ARTICLE
from entailgraph.graph.stores.base import Store
from entailgraph.queries.lookup.candidates import direct_matches, named_by
from entailgraph.queries.lookup.context import Surroundings, closeness, describe
from entailgraph.queries.lookup.reach import names_starting, snapshot_for

_NEARER = 0.15  # how much closer to the topic of its surroundings a compound must lie than what the name alone means
_SHARED = 3  # names of a list that have one type
_NEAR = 0.3  # how close to it at the least


def compound_for(store: Store, text: str, taken: str | None, around: Surroundings) -> str | None:
    """The article on a name with one more word from its surroundings, if that fits them better than `taken`."""
    noun = names.key(text)
    found = _articles(store, noun, _words_in(around)) or (
        _of_the_lists_kind(store, noun, taken, around) if taken else []
    )
    if not found:
        return None
    described = describe(store, [*found, taken] if taken else found)
    to_context, to_list = closeness(text, described, around)
    fits = (to_context + to_list) / max(int(to_context.any()) + int(to_list.any()), 1)
    best = int(fits[: len(found)].argmax())
    is_kind = taken and described[-1].kinds and described[-1].kinds <= described[best].kinds  # a bass guitar
    return found[best] if not is_kind and fits[best] >= max(_NEAR, fits[-1] + _NEARER if taken else 0) else None


def _words_in(around: Surroundings) -> list[str]:
    words = {names.key(word) for word in names.plain_words(around.text)}
    words.update(*(neighbour.heads for neighbour in around.neighbours))
    return sorted(words - wordlists.words("stop_words") - wordlists.words("vague_types"))


def _of_the_lists_kind(store: Store, noun: str, taken: str, around: Surroundings) -> list[str]:
    """Where the name alone has no type of its list, the titles that begin with it and have one: *Microwave oven*."""
    counts = Counter(head for neighbour in around.neighbours for head in neighbour.heads)
    shared = {head for head, count in counts.items() if count >= _SHARED}
    own = describe(store, [taken])[0]
    if not own.kinds or shared & own.heads:
        return []
    pairs = (title.split() for title in names_starting(store, f"{noun.capitalize()} "))
    found = _articles(store, noun, [pair[1] for pair in pairs if len(pair) == 2 and pair[1].islower()])
    return (
        [title for title, its in zip(found, describe(store, found), strict=True) if shared & its.heads] if found else []
    )


def _articles(store: Store, noun: str, words: Sequence[str]) -> list[str]:
    spellings = [spelling for word in words for spelling in (f"{word} {noun}", f"{noun} {word}", f"{noun}{word}")]
    snapshot = snapshot_for(store, spellings)
    terms = {next(named_by(snapshot, match)).term for text in spellings for match in direct_matches(snapshot, text)}
    titles = (snapshot.names[term] for term in terms if snapshot.flags[term] & IS_ARTICLE)
    # A redirect may lead to a mere topic, as "denim jacket" does to Denim.
    return sorted(
        title for title in titles if title[1:].islower() and noun in title.lower() and names.key(title) != noun
    )
