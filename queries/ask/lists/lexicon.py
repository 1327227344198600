"""What a graph tells the reader of phrases: which words belong together, which are names, and which are slips."""

import re
from functools import cache

from entailgraph.graph import names, wordlists
from entailgraph.graph.phrases import Lexicon, tokens
from entailgraph.graph.phrases.times import time_at
from entailgraph.graph.phrases.units import place_of
from entailgraph.graph.search.flags import IS_ARTICLE, NAMED
from entailgraph.graph.search.words import indexed_stems
from entailgraph.graph.search.words_text import AFTER_MARK, ENDS_IN_S, JOINT
from entailgraph.queries.ask.lists.known import Known

_MOSTLY = 0.8  # of a word's uses have a capital, if it is a name
_LARGE = 1_000_000  # words. That a smaller wiki lacks a short word is no sign of a slip
_RARE = 2  # uses, which may be the same slip in an article
_WORD = re.compile(r"(?<![\w'’-])[^\W\d_]{5,}(?![\w-])")


class GraphLexicon(Lexicon):
    def __init__(self, known: Known) -> None:
        self._known, self._snapshot = known, known.snapshot

    def is_compound(self, text: str) -> bool:
        if super().is_compound(text) or text.casefold() in _fixed():
            return True
        snapshot, words = self._snapshot, text.split()
        # "French wine" and "1990s music" have articles, and still mean what their words do.
        is_transparent = place_of(words[0]) or time_at(words) or words[0].lower() in wordlists.mapping("genders")
        for term in self._known.meanings(text)[:3] if self._known.has(text) else ():
            flags, name = snapshot.flags[term], names.split_qualifier(snapshot.names[term])[0]
            if name.casefold() != text.casefold() and not (flags & NAMED and text != text.lower()):
                continue
            if is_transparent and not (flags & IS_ARTICLE and name == text and name.istitle()):
                continue
            if flags & IS_ARTICLE or (flags & NAMED and snapshot.rules_to(term)):
                return not flags & NAMED or not text.islower() or self._is_written_as_name(text)
        return False

    def is_type(self, text: str) -> bool:
        terms = self._known.type_terms(text) if self._known.has(text) else ()
        return bool(terms) and not self._snapshot.flags[terms[0]] & NAMED

    def is_modifier(self, plural: str, following: str) -> bool:
        index, text = self._snapshot.words, f"{plural} {following}"
        if self._known.has(text) or index.size < _LARGE:
            return True
        positions = self._known.postings((indexed_stems(text),)) >> 1
        is_so = (index.text[positions] & ENDS_IN_S > 0) & (index.text[positions + 1] & (JOINT | AFTER_MARK) == 0)
        return bool(is_so.sum() > _RARE)

    def is_name(self, words: str) -> bool:
        snapshot, stems = self._snapshot, indexed_stems(words)
        if place_of(words):
            return True
        if len(stems) > 1 and " " in words:
            return (self._known.remembered(_capital_share, stems) or 0) >= _MOSTLY
        if stems and (share := snapshot.words.capital_share(stems[0])) is not None:
            return share >= _MOSTLY
        found = self._known.meanings(words)
        return all(snapshot.flags[term] & NAMED for term in found) if found else words[0].isupper()

    def _is_written_as_name(self, text: str) -> bool:
        share = self._known.remembered(_capital_share, indexed_stems(text))
        return share is None or share >= _MOSTLY

    def corrected(self, text: str) -> tuple[str, dict[str, str]]:
        """The text with each word that the graph lacks replaced by a common one that is spelt nearly alike."""
        changes = {word: right for word in _WORD.findall(text) if (right := self._meant_by(word))}
        return _WORD.sub(lambda match: changes.get(match[0], match[0]), text), changes

    def _meant_by(self, word: str) -> str | None:
        snapshot, key = self._snapshot, names.key(word)
        uses = sum(len(snapshot.words.postings(stem)) for stem in indexed_stems(word))
        is_large = snapshot.words.size >= _LARGE
        if uses > _RARE * is_large or self._known.meanings(word) or word.lower() in _listed() or key in _listed():
            return None
        if not (slips := (len(key) >= (5 if is_large else 8)) + (len(key) >= 7 and is_large)):
            return None
        from rapidfuzz import process
        from rapidfuzz.distance import DamerauLevenshtein

        choices = self._known.vocabulary.get(key[0], [])
        if not (nearest := process.extractOne(key, choices, scorer=DamerauLevenshtein.distance, score_cutoff=slips)):
            return None
        right: str = nearest[0]
        if uses and sum(len(snapshot.words.postings(stem)) for stem in indexed_stems(right)) < 100 * uses:
            return None
        if key != word.casefold():
            right = re.sub(r"(?<=[^aeiou])y$", "ie", right) + ("es" if right.endswith(("s", "x", "ch", "sh")) else "s")
        return right.capitalize() if word[0].isupper() else right


def _capital_share(known: Known, stems: tuple[str, ...]) -> float | None:
    """How often a run of words begins and ends with a capital."""
    index = known.snapshot.words
    return index.capital_share_of_run(stems, 1 + _RARE * (index.size >= _LARGE))


@cache
def _fixed() -> frozenset[str]:
    return frozenset(map(str.casefold, wordlists.words("fixed_compounds")))


@cache
def _listed() -> frozenset[str]:
    """The words that the reader knows by itself."""
    pairs = (wordlists.mapping(name).items() for name in ("nationalities", "regions", "cues", "roles", "genders"))
    entries = [*(word for listed in pairs for pair in listed for word in pair), *tokens.grammar_words()]
    entries += [word for name in ("wishes", "stop_words", "phrase_fillers") for word in wordlists.words(name)]
    return frozenset(word for entry in entries for word in names.plain_words(entry))
