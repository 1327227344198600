"""People type a part of a name: *Merkel*, *Model T*, *John Kennedy*."""

import math
from collections.abc import Iterable
from itertools import islice

import numpy as np

from entailgraph.graph import names, wordlists
from entailgraph.graph.relations import BORN_IN, CREATED_BY, GENDER, TO_TYPES
from entailgraph.graph.search.array_files import Array
from entailgraph.graph.search.flags import IS_ARTICLE, NAMED
from entailgraph.graph.search.snapshot import Snapshot
from entailgraph.graph.search.words import TITLE, indexed_stems

_MOST_WORDS = 3  # of a short name, and of those that it leaves out
_ABBREVIATION = 4  # letters
_WEIGHED = 6  # titles for one short name


def words_of(text: str) -> list[str]:
    """The words of a text that may be a short name, and else none."""
    words = names.plain_words(text)
    is_grammar = wordlists.words("stop_words").issuperset(words)
    return [] if is_grammar or len(words) > _MOST_WORDS or text.endswith(")") else words


def full_names(snapshot: Snapshot, text: str) -> list[int]:
    """The best known articles whose title a text shortens."""
    if not (words := words_of(text)):
        return []
    is_part = not snapshot.words.size  # of a graph, which has few terms and no index of words
    terms = np.arange(len(snapshot.flags)) if is_part else _titled_with(snapshot, text)
    terms = terms[snapshot.flags[terms] & (IS_ARTICLE | NAMED) == IS_ARTICLE | NAMED]
    rules = np.array(list(map(snapshot.rules_to, terms))) if is_part else snapshot.backward.degrees(terms)
    titles = map(snapshot.names.__getitem__, terms[np.argsort(-rules, kind="stable")].tolist())
    is_abbreviation = text.isupper() and len(text) <= _ABBREVIATION  # "LA" is not the "la" of a French name
    found = (title for title in shortened_to(words, titles) if not is_abbreviation or text in title)
    return [snapshot.names.find(title)[0] for title in found]


def shortened_to(words: list[str], titles: Iterable[str]) -> list[str]:
    """The first few titles that have these words in order, and else only a few parts of a name."""
    return list(islice((title for title in titles if _left_out(words, title)), _WEIGHED))


def _titled_with(snapshot: Snapshot, text: str) -> Array:
    index = snapshot.words
    found = [index.postings(word_stem) for word_stem in indexed_stems(text)]
    if not found or not len(rarest := min(found, key=len)):
        return np.empty(0, np.int64)
    terms = np.unique(index.terms_at(rarest[index.places_at(rarest >> 1) == TITLE]))
    for postings in found:
        if postings is not rarest and len(terms):
            terms = terms[np.unique(index.articles(terms).hits(postings).owners)]
    return terms


def _left_out(words: list[str], title: str) -> list[str]:
    """None, unless the title is a longer form of the name: *History of France* is none of *France*."""
    name, _, tail = names.split_qualifier(title)[0].partition(", ")
    wanted, rest = list(words), []
    for part in name.split():
        if (its := names.plain_words(part)) and wanted[: len(its)] == its:
            del wanted[: len(its)]
        elif part.islower() and part not in wordlists.words("name_particles"):
            return []
        else:
            rest.append(part)
    return [] if wanted or len(rest) > _MOST_WORDS else rest + tail.split()


def shortening(snapshot: Snapshot, text: str, term: int) -> dict[str, float]:
    """Which part of its name a thing goes by: a person by the last, a product by what follows its maker."""
    title, words = snapshot.names[term], names.plain_words(text)
    whole, left_out = names.plain_words(names.split_qualifier(title)[0].partition(", ")[0]), _left_out(words, title)
    edges = snapshot.forward.of(np.array([term]))
    types = {key.rpartition(" ")[2] for key in snapshot.keys.decode(edges.far[edges.have(*TO_TYPES)])}
    sort = (
        "person"
        if "person" in types or edges.have(BORN_IN, GENDER).any()
        else "work"
        if edges.have(CREATED_BY).any()
        else "thing"
    )
    begins, ends = whole[0] == words[0], whole[-1] == words[-1]
    part = (
        "all" if whole == words else "ends" if begins and ends else "start" if begins else "end" if ends else "middle"
    )
    plain = set(names.plain_words(" ".join(left_out)))
    related = {word for name in snapshot.names.take(edges.far) for word in names.plain_words(name)}
    fame = math.log1p(snapshot.rules_to(term))
    return {
        f"{part} of the name of a {sort}": 1,
        f"rules to a {sort} by the {'end' if ends else 'rest'} of its name": fame,
        f"rules from a {sort} with a short name": math.log1p(len(edges)),
        "short name of several words": len(words) > 1,
        "further words left out": len(left_out) - 1,
        "leaves out its type": not types.isdisjoint(plain),
        "leaves out what its rules name": sort != "person" and plain <= related,
        "leaves out only initials": all(word.endswith(".") or word.isupper() for word in left_out),
        "short name of a sense with a qualifier": title.endswith(")"),
    }
