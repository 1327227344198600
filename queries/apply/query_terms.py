"""Cuts a search query into its terms."""

import re

import numpy as np

from entailgraph.graph import names, wordlists
from entailgraph.graph.errors import InputError
from entailgraph.graph.search.flags import IS_ARTICLE, NAMED
from entailgraph.graph.search.snapshot import Snapshot
from entailgraph.graph.search.words import indexed_stems
from entailgraph.queries.apply.matching import longest_first
from entailgraph.queries.ask.in_context import KINDRED
from entailgraph.queries.lookup.choosing import UNLIKELY, weighed

MOST_WORDS = 64
_LONGEST_TERM = 6  # words
_QUERY_PART = re.compile(r'["“]([^"“”]+)["”]|([^\s"“”]+)')
_AROUND_WORD = ".,;:!?()[]{}"
_FEW_RULES = 2
_MOSTLY = 0.5


def terms_in(snapshot: Snapshot, query: str) -> list[str]:
    """The longest terms of a query, and every other word of it. Quotation marks hold a phrase together."""
    parts = [(quoted.strip() or _bare(snapshot, word), bool(quoted)) for quoted, word in _QUERY_PART.findall(query)]
    parts = [(text, is_quoted) for text, is_quoted in parts if names.plain_words(text)]
    if not parts or len(parts) > MOST_WORDS:
        raise InputError(f"A query has from 1 to {MOST_WORDS} words, and this one has {len(parts):,}.")
    phrases = {
        (first, stop): " ".join(text for text, _ in parts[first:stop])
        for first in range(len(parts))
        for stop in range(first + 1, min(first + _LONGEST_TERM, len(parts)) + 1)
        if stop == first + 1 or not any(is_quoted for _, is_quoted in parts[first:stop])
    }
    matches = [(*ends, [0]) for ends, text in phrases.items() if ends[1] == ends[0] + 1 or _is_one_term(snapshot, text)]
    return [phrases[first, stop] for first, stop, _ in longest_first(matches)]


def is_grammar(word: str) -> bool:
    return word in wordlists.words("stop_words") and word not in ("no", "not", "without")


def _bare(snapshot: Snapshot, word: str) -> str:
    """Without the marks around it, unless they belong to its name, as in *.NET*."""
    bare = word.strip(_AROUND_WORD)
    return word if word.startswith(".") and snapshot.keys.find(word.casefold()) else bare


def _is_one_term(snapshot: Snapshot, phrase: str) -> bool:
    """A phrase with hardly any names or kinds does better word by word, and *the car* is no band."""
    first, *_, last = phrase.split()
    if is_grammar(first) or (is_grammar(last) and len(last) > 1) or not (senses := weighed(snapshot, phrase)):
        return False
    (term, _, _), probability = senses[0]
    if set(map(names.key, snapshot.names[term].split())) < set(map(names.key, phrase.split())):
        return False  # "cat toys" redirects to Cat, which is only a word of it
    if snapshot.flags[term] & NAMED:
        return probability >= UNLIKELY and may_be_name(snapshot, phrase, snapshot.names[term])
    if snapshot.flags[term] & IS_ARTICLE:
        return True
    return int(snapshot.backward.of(np.array([term])).have(*KINDRED).sum()) > _FEW_RULES


def may_be_name(snapshot: Snapshot, text: str, name: str) -> bool:
    """Unless it is typed in lower case, as the graph's articles mostly write it. A whole title of several words may."""
    if not text.islower() or not (stems := indexed_stems(text)) or (" " in text and text == name.lower()):
        return True
    index = snapshot.words
    capitals = index.capital_share(stems[0]) if len(stems) == 1 else index.capital_share_of_run(stems)
    return capitals is None or capitals >= _MOSTLY
