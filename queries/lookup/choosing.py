"""Which of its candidates a text means, and how likely that is."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from entailgraph.graph import names
from entailgraph.graph.errors import UnknownTermError
from entailgraph.graph.fitted import load_model
from entailgraph.graph.methods import MANUAL
from entailgraph.graph.search.array_files import Array
from entailgraph.graph.search.flags import IS_ALIAS, IS_ARTICLE, NAMED
from entailgraph.graph.search.snapshot import Snapshot
from entailgraph.graph.stores.base import Store
from entailgraph.queries.lookup.candidates import (
    TELLING,
    Candidate,
    Features,
    Meaning,
    candidates_of,
    direct_matches,
    is_empty,
    named_by,
)
from entailgraph.queries.lookup.spellings import DIRECT, GUESSES, PART, UNQUALIFIED, rewordings, spaced

WEIGHTS = Path(__file__).with_name("senses.json")
NO_TERM = -1
UNLIKELY = 0.3  # a guess that is less likely than this is not made
_WORTH_LISTING = 0.1  # a full name, beside another sense
_SUGGESTED = 5
_LISTED = 8
_JOINERS = re.compile(r"(?<=\w)[ '’-](?=\w)")  # "coca cola" and "McDonalds" only leave a mark out
_FAR_MORE = 10  # times as many rules
_REMEMBERED = 1 << 16  # texts, for each snapshot
_PREFERRED = math.log(50)  # the log-odds that a store's own qualifier adds to a sense


class Sense(NamedTuple):
    meaning: Meaning
    probability: float  # what the senses of a text leave over is the chance that the graph lacks what it means


_known: WeakKeyDictionary[Snapshot, dict[str, list[Sense]]] = WeakKeyDictionary()


def look_up(snapshot: Snapshot, text: str) -> Meaning | None:
    if not snapshot.qualifiers and (found := snapshot.names.find(text)):
        term, offsets = found[0], snapshot.forward.offsets.data
        if not (flags := snapshot.flags.data[term]) & IS_ALIAS:
            if flags & IS_ARTICLE or not is_empty(snapshot, term):
                return Meaning(term, term)
        elif offsets[term + 1] - offsets[term] == 1 and len(snapshot.keys.find(snapshot.keys[term])) == 1:
            return next(named_by(snapshot, term))  # nothing competes with it
    ranked = weighed(snapshot, text)
    return ranked[0].meaning if ranked else None


def weighed(snapshot: Snapshot, text: str) -> list[Sense]:
    """The senses of a text: the one that it is taken for, and then the others, likeliest first."""
    if (known := _known.get(snapshot)) is None or len(known) > _REMEMBERED:
        known = _known[snapshot] = {}
    if (ranked := known.get(text)) is None:
        ranked = known[text] = _ranked(snapshot, text)
    return ranked


def article_first(snapshot: Snapshot, ranked: Sequence[Sense]) -> list[Sense]:
    """A word that is asked about gives way to its article, if that is likelier: only as a type is *fire* an event."""
    if not ranked or snapshot.flags.data[word := ranked[0].meaning.term] & (IS_ARTICLE | NAMED):
        return list(ranked)
    titled = snapshot.names.find(capitalised(snapshot.names[word]))
    articles = [term for term in titled if snapshot.flags.data[term] & (IS_ARTICLE | NAMED) == IS_ARTICLE]
    return sorted(ranked, key=lambda it: not (it.meaning.term in articles and it.probability > ranked[0].probability))


def capitalised(word: str) -> str:
    return word[:1].upper() + word[1:]


def by_likelihood(
    snapshot: Snapshot, text: str, candidates: Sequence[Candidate], more: Mapping[int, Features]
) -> list[Sense]:
    """A sense for each term among the candidates. `more` has further features of terms: those of a context."""
    model, ways = load_model(WEIGHTS), []
    for meaning, _, features in candidates:
        log_odds = model.log_odds(features | more.get(meaning.term, {}))
        ways.append((math.exp(log_odds + _PREFERRED * _is_preferred(snapshot, text, meaning)), meaning))
    total, found = 1 + math.fsum(odds for odds, _ in ways), dict[int, Sense]()
    for odds, meaning in sorted(ways, key=lambda way: (-way[0], way[1])):
        best, probability = found.get(meaning.term, (meaning, 0))
        found[meaning.term] = Sense(best, probability + odds / total)
    for word in [term for term in found if is_empty(snapshot, term) and not text.endswith(UNQUALIFIED)]:
        if twin := next((sense for sense in found.values() if _is_hidden_by(snapshot, sense.meaning, word)), None):
            found[twin.meaning.term] = twin._replace(probability=twin.probability + found.pop(word).probability)
    return sorted(found.values(), key=lambda sense: -sense.probability)


def _is_hidden_by(snapshot: Snapshot, meaning: Meaning, word: int) -> bool:
    """An empty word is only another spelling of the article that is spelt like it: *physics*, *iPhone*."""
    term, matched, _ = meaning
    name, spelling = _letters(snapshot.names[matched]), snapshot.names[word]
    if term == word or is_empty(snapshot, term) or name not in (_letters(spelling), _letters(names.key(spelling))):
        return False
    if not snapshot.flags[term] & NAMED or snapshot.flags[word] & NAMED:
        return not spelling.endswith(")")
    # A noun is a name that lost its capital only if the name is the better known: *france*, but not *club*.
    to_name, to_word = snapshot.rules_to(term), snapshot.rules_to(word)
    is_better_known = to_name >= to_word if term == matched else to_name > _FAR_MORE * to_word
    return is_better_known or not spelling.islower()


def _letters(name: str) -> str:
    return _JOINERS.sub("", name.casefold())


def context_odds(features: Features) -> float:
    """The log-odds that these features add."""
    model = load_model(WEIGHTS)
    return float(model.log_odds(features) - model.intercept)


def _ranked(snapshot: Snapshot, text: str) -> list[Sense]:
    if not (candidates := candidates_of(snapshot, text)):
        return []
    plain = {meaning.term for meaning, way, _ in candidates if way not in GUESSES}
    ranked = by_likelihood(snapshot, text, candidates, {})
    if _is_unknown_plural(snapshot, text, ranked):
        return []
    if plain or ranked[0].probability >= UNLIKELY:
        full_names = {meaning.term for meaning, way, _ in candidates if way == PART}
        plain |= full_names & {meaning.term for meaning, chance in ranked if chance >= _WORTH_LISTING}
    ranked = [sense for sense in ranked if sense.meaning.term in plain or sense.probability >= UNLIKELY]
    if settled := _settled(snapshot, text, candidates):
        rivals = [sense for sense in ranked if sense.meaning.term != settled.term]
        own = next(sense.probability for sense in ranked if sense.meaning.term == settled.term)
        is_sure = not rivals or settled.matched != settled.term
        return [Sense(settled, settled.weight if is_sure else own), *rivals]
    return ranked


def _is_unknown_plural(snapshot: Snapshot, text: str, ranked: Sequence[Sense]) -> bool:
    """*Sneakers* in lower case are no film, though the graph may lack the shoes."""
    is_plural = text.islower() and text.isalpha() and names.key(text) != text
    are_names = all(
        snapshot.flags[it.meaning.term] & NAMED and snapshot.names[it.meaning.term] != text for it in ranked
    )
    return is_plural and are_names and ranked[0].probability < UNLIKELY


def _settled(snapshot: Snapshot, text: str, candidates: Sequence[Candidate]) -> Meaning | None:
    """What the user has decided: by the store's qualifier, by a rule, or by typing the very name of a term."""
    meanings = [meaning for meaning, way, _ in candidates if way == DIRECT]
    if preferred := [meaning for meaning in meanings if _is_preferred(snapshot, text, meaning)]:
        return preferred[0]
    for meaning in meanings:
        if snapshot.names[meaning.matched] == text.removesuffix(UNQUALIFIED):
            if meaning.matched != meaning.term:
                return meaning if snapshot.forward.of(np.array([meaning.matched])).found_by(MANUAL)[0] else None
            is_meant = text.endswith(UNQUALIFIED) or not is_empty(snapshot, meaning.term)
            rivals = {it.meaning.term for it in candidates} - {meaning.term}
            is_meant |= bool(rivals) and all(outweighs(snapshot, meaning.term, rival) for rival in rivals)
            return meaning if is_meant else None
    return None


def outweighs(snapshot: Snapshot, word: int, rival: int) -> bool:
    """A noun that many rules use is no little-known name in lower case: a *fighter* is no film."""
    is_far_more = _FAR_MORE * (snapshot.rules_to(rival) + 1) < snapshot.rules_to(word)
    return is_far_more and snapshot.names[word].islower() and bool(snapshot.flags[rival] & NAMED)


def _is_preferred(snapshot: Snapshot, text: str, meaning: Meaning) -> bool:
    if not snapshot.qualifiers or text.endswith(UNQUALIFIED):
        return False
    name, base = snapshot.names[meaning.matched].casefold(), spaced(text).casefold()
    return any(name == f"{base} ({qualifier.casefold()})" for qualifier in snapshot.qualifiers)


def senses(snapshot: Snapshot, text: str) -> list[int]:
    """The terms and aliases that a text can stand for, likeliest first."""
    matches = [sense.meaning.matched for sense in weighed(snapshot, text)]
    return list(dict.fromkeys([*matches, *direct_matches(snapshot, text)])) if matches else []


def common_senses(snapshot: Snapshot, text: str) -> list[int]:
    """The senses of a text that are no proper names and no aliases."""
    return [term for term in senses(snapshot, text) if not snapshot.flags[term] & (NAMED | IS_ALIAS)]


def namesakes(snapshot: Snapshot, text: str) -> list[int]:
    """The terms at which a chain to a text may end: its meaning, the empty words that it hides, and its rewordings."""
    if not (meaning := look_up(snapshot, text)):
        return []
    term, typed = meaning.term, spaced(text)
    spellings = {typed, names.singular_phrase(typed)} if snapshot.names[term] != typed else set()
    words = [word for spelling in spellings for word in snapshot.names.find(spelling) if is_empty(snapshot, word)]
    if not snapshot.flags[term] & NAMED:
        reworded = [match for spelling in rewordings(typed) for match in direct_matches(snapshot, spelling)]
        words += [match for match in reworded if not snapshot.flags[match] & (NAMED | IS_ALIAS | IS_ARTICLE)]
    return list(dict.fromkeys([term, *sorted(words)]))


def require(store: Store, snapshot: Snapshot, text: str) -> Meaning:
    if meaning := look_up(snapshot, text):
        return meaning
    raise unknown_term(store, snapshot, text)


def unknown_term(store: Store, snapshot: Snapshot, text: str) -> UnknownTermError:
    """It suggests the names that a text may be short for, or else those that are spelt alike."""
    guesses = [snapshot.names[meaning.term] for meaning, _ in unlikely_senses(snapshot, text)[:_SUGGESTED]]
    return UnknownTermError(text, guesses or store.suggest(text))


def unlikely_senses(snapshot: Snapshot, text: str) -> list[Sense]:
    """The guesses for a text that look-up takes for no term."""
    return [] if weighed(snapshot, text) else by_likelihood(snapshot, text, candidates_of(snapshot, text), {})


def look_up_many(snapshot: Snapshot, texts: Sequence[str]) -> tuple[Array, Array]:
    """The term and the match of each text, or NO_TERM."""
    matched = np.full(len(texts), NO_TERM) if snapshot.qualifiers else snapshot.names.find_many(texts)
    terms, is_plain = matched.copy(), matched != NO_TERM
    is_plain[is_plain] = (snapshot.flags[matched[is_plain]] & IS_ALIAS == 0) & ~are_empty(snapshot, matched[is_plain])
    for place in np.flatnonzero(~is_plain).tolist():
        terms[place], matched[place], _ = look_up(snapshot, texts[place]) or Meaning(NO_TERM, NO_TERM)
    return terms, matched


def are_empty(snapshot: Snapshot, terms: Array) -> Array:
    """`is_empty` for many terms."""
    empty = snapshot.flags[terms] & (IS_ARTICLE | IS_ALIAS) == 0
    edges = snapshot.forward.of(terms[empty])
    empty[np.flatnonzero(empty)[edges.places[edges.weights >= TELLING]]] = False
    return empty


def exactly(snapshot: Snapshot, name: str) -> str:
    """The text that look-up takes for this very term."""
    meaning = look_up(snapshot, name)
    return name + UNQUALIFIED if meaning and snapshot.names[meaning.matched] != name else name


def explain(snapshot: Snapshot, text: str, term: int) -> Iterator[str]:
    """Say which term was taken for a text, unless that is plain, and which others it could have been."""
    if snapshot.names[term] != text:
        yield f'"{text}" is taken as "{snapshot.names[term]}".'
    if others := [snapshot.names[meaning.term] for meaning, _ in weighed(snapshot, text) if meaning.term != term]:
        others = [exactly(snapshot, name) if name == text else name for name in others]
        yield f'Other senses of "{text}": {listed(others)}.'


def listed(texts: Sequence[str]) -> str:
    more = f" and {len(texts) - _LISTED:,} more" if len(texts) > _LISTED else ""
    return ", ".join(f'"{text}"' for text in texts[:_LISTED]) + more


def sureness(snapshot: Snapshot, text: str, meaning: Meaning) -> float:
    """The chance that a text has this meaning."""
    return next((sense.probability for sense in weighed(snapshot, text) if sense.meaning.term == meaning.term), 0)


def unknown_among(texts: Sequence[str], terms: Array) -> Iterator[str]:
    if unknown := list(dict.fromkeys(texts[place] for place in np.flatnonzero(terms == NO_TERM).tolist())):
        yield f"No term is named {listed(unknown)}."
