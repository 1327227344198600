"""Where a part's words stand in the terms' own articles, and what stands around them."""

from functools import cached_property

import numpy as np

from entailgraph.graph.phrases import NAME, WORD
from entailgraph.graph.search import words
from entailgraph.graph.search import words_text as text
from entailgraph.graph.search.array_files import Array
from entailgraph.queries.ask.lists import roles, sheet
from entailgraph.queries.ask.lists.likeness import starts_run
from entailgraph.queries.ask.lists.parts import TYPE, Part
from entailgraph.queries.ask.lists.subject import Subject
from entailgraph.queries.ask.lists.wordings import compounds_with

_BACK, _AHEAD = np.arange(13)[:, None], np.arange(6)[:, None]  # words that are looked at; the first is the use's own
_ROWS = slice(sheet.COLUMN[sheet.OF_USES[0]], sheet.COLUMN[sheet.OF_USES[-1]] + 1)
_WORD, _MARK, _NAME, _NATION, _OF_NATION = map(sheet.FOLLOWED.index, ("word", "mark", "name", "nation", "of nation"))


def add_uses(found: sheet.Sheet, subject: Subject, part: Part, role_of: Array) -> None:
    known = subject.known
    owners, positions, is_capital = subject.articles.hits(known.postings(part.spellings))
    if part.kind == WORD and (longer := compounds_with(part.spellings[0], subject.reading.phrase.words)):
        is_free = ~np.isin(positions, known.postings(longer) >> 1)
        owners, positions, is_capital = owners[is_free], positions[is_free], is_capital[is_free]
    if not len(owners):
        return
    passages = known.snapshot.words.passages_at(positions)
    is_other = np.zeros(len(owners), bool)
    if part.kind == NAME:
        is_other = ~is_capital
    elif part.kind == WORD or (part.kind == TYPE and subject.reading.phrase.head.islower()):
        is_first = (positions == passages.starts) | (known.snapshot.words.text[positions] & text.OPENS > 0)
        is_other = is_capital & _is_running(passages.places) & ~is_first
    found.mark("in other case", owners[is_other])
    uses = _Uses(subject, part, role_of, owners, positions, passages)
    # A word with a capital may be a title, as in "King of Spain", but a name in lower case is another word.
    counts = (~is_other | (part.kind != NAME)) * np.where(is_other, 0.5, 1).astype(np.float32)
    features = uses.places() | uses.names() | uses.grammar() | uses.heads_and_cues()
    values = np.array([features[name] for name in sheet.OF_USES], np.float32) * counts
    firsts = starts_run(owners).nonzero()[0]
    found.values[_ROWS, owners[firsts]] = np.maximum.reduceat(values, firsts, axis=1)
    totals = np.bincount(owners, counts, len(subject.terms))
    found["uses"] = np.log1p(totals)
    uses.add_tags(found, counts / np.sqrt(np.maximum(totals, 1))[owners])


def _is_running(places: Array) -> Array:
    return (places == words.FIRST_SENTENCE) | (places == words.OPENING)


class _Uses:
    """`_before[n]` has the roles of the n + 1 words before each use, and `_after[n]` those after, in its sentence."""

    def __init__(
        self, subject: Subject, part: Part, role_of: Array, owners: Array, positions: Array, passages: words.Passages
    ) -> None:
        self._subject, self._part, self._index = subject, part, subject.known.snapshot.words
        self._owners, self._positions, self._passages = owners, positions, passages
        self._spellings, self._sizes = self._spelt()
        back = self._index.text.take(positions - _BACK, mode="wrap")
        ahead = self._index.text.take(positions + self._sizes + _AHEAD, mode="clip")
        self._own, self._next = back[0], ahead[0]
        self._ends_in_s = self._index.text[positions + self._sizes - 1] & text.ENDS_IN_S > 0
        is_past = np.logical_or.accumulate((back[1:] == text.GAP) | (back[:-1] & text.OPENS > 0))
        self._stems_before = (back[1:] >> text.STEM_SHIFT) * ~is_past
        is_past = np.logical_or.accumulate((ahead == text.GAP) | (ahead & text.OPENS > 0))
        self._stems_after = (ahead >> text.STEM_SHIFT) * ~is_past
        self._joints = back[:-1] & text.JOINT  # of the use, and of each word before it
        self._each_before = role_of.take(self._stems_before)
        self._before = np.bitwise_or.accumulate(self._each_before)
        self._after = np.bitwise_or.accumulate(role_of.take(self._stems_after))
        self._is_first = passages.places == words.FIRST_SENTENCE
        self._is_field = passages.places == words.FIELD

    def _spelt(self) -> tuple[Array, Array]:
        """Which of the part's spellings each use has, and its size in words."""
        runs, numbers = self._part.spellings, np.zeros(len(self._positions), int)
        if len(runs) > 1 and not self._part.years:
            for number in reversed(range(len(runs))):
                is_it = np.full(len(numbers), bool(runs[number]))
                for at, stem in enumerate(runs[number]):
                    stems = self._index.text.take(self._positions + at, mode="clip") >> text.STEM_SHIFT
                    is_it &= stems == self._index.number_of(stem)
                numbers[is_it] = number
        return numbers, np.array([len(run) for run in runs])[numbers]

    @cached_property
    def _ends_phrase(self) -> Array:
        is_joined = (self._next & (text.JOINT | text.AFTER_MARK) > 0) | (self._after[0] & roles.PREPOSITION > 0)
        return is_joined | (self._stems_after[0] == text.GAP)

    def _past(self, role: int, within: int) -> Array:
        return self._before[within - 1] & role > 0

    def _distance(self, role: int) -> Array:
        """How many words lie between a use and the last word with this role."""
        return np.add.reduce(self._before & role == 0, dtype=np.uint8)

    def places(self) -> dict[str, Array]:
        places, _, starts, sizes, _ = self._passages
        part, opens, is_title = self._part, self._positions == starts, places == words.TITLE
        is_whole = opens & (sizes <= self._sizes + (part.kind == NAME))
        offsets = self._positions - self._subject.articles.starts[self._owners]
        return {
            "in title": is_title,
            "in first sentence": self._is_first | (places == words.CATEGORY),  # a category says as much
            "in opening": places == words.OPENING,
            "in link": places == words.LINK,
            "in field": self._is_field,
            "is link": is_whole & (places == words.LINK),
            "is field": is_whole & self._is_field,
            "own wording": self._spellings == 0,
            "exact wording": self._spellings < len(part.spellings) - part.variants,
            "nearness to start": _is_running(places) / (1 + offsets / 25),
            "ends title": is_title & self._ends_phrase,
            "opens title": is_title & opens,
            "is title": is_title & opens & self._ends_phrase,
        }

    def names(self) -> dict[str, Array]:
        """A name may be a mere part of another, *New Mexico*, or of the article's own, *Dancing Queen*."""
        ends_name, begins_name = self._own & text.CONTINUES > 0, self._next & text.CONTINUES > 0
        title_sizes = self._index.passages_at(self._subject.articles.starts[self._owners]).sizes
        is_early = self._passages.places <= words.FIRST_SENTENCE
        stands_alone = ~ends_name & ~(is_early & (self._positions - self._passages.starts < title_sizes))
        is_whole, is_said_with_s = stands_alone & ~begins_name, self._part.text.endswith("s")
        is_said_with_s &= not self._part.spellings[0] or not self._part.spellings[0][-1].endswith("s")
        return {
            "stands alone": stands_alone,
            "other number": (self._spellings == 0) & (self._ends_in_s != is_said_with_s) & (self._part.kind == NAME),
            "ends a name": ends_name,
            "begins a name": begins_name,
            "whole name": is_whole,
            "whole name early": is_whole & is_early,
            "not after direction": is_whole & ~self._past(roles.DIRECTION, 1),
        }

    def grammar(self) -> dict[str, Array]:
        is_governed = (
            (self._joints == text.OF) | (self._joints == text.IN) | (self._each_before & roles.PREPOSITION > 0)
        )
        is_defined = ((self._each_before & roles.COPULA > 0) & ~np.logical_or.accumulate(is_governed)).any(axis=0)
        is_singular, is_early = ~self._ends_in_s, self._passages.places <= words.FIRST_SENTENCE
        is_hedged = self._past(roles.HEDGE, 4) | (self._after[0] & roles.HEDGE > 0)
        after_relative = self._past(roles.RELATIVE, 3)
        # "The wife of the sixteenth President", but not "the son of a smith, and President".
        is_unbroken = ~np.logical_or.accumulate(self._joints == text.AND)
        is_of_another = ((self._each_before & roles.RELATIVE > 0) & is_unbroken).any(axis=0)
        return {
            "after is": self._is_first & self._past(roles.COPULA, 6),
            "in definition": self._is_first & is_defined,
            "heads definition": is_defined & self._ends_phrase & is_singular,
            "ends phrase": self._ends_phrase & ~is_governed[0],
            "singular": is_singular & is_early,
            "set apart": self._is_first & self._past(roles.APART, 3),
            "just set apart": self._is_first & self._past(roles.APART, 1),
            "hedged": is_hedged,
            "after preposition": self._past(roles.PREPOSITION, 2),
            "after own preposition": self._past(roles.OWN_PREPOSITION, 3),
            "after relative": after_relative,
            "said of another": is_of_another,
            "plainly said": _is_running(self._passages.places) & ~(is_hedged | is_of_another),
        }

    def heads_and_cues(self) -> dict[str, Array]:
        has_verb, to_cue, to_like = bool(self._part.verb), self._distance(roles.CUE), self._distance(roles.LIKE_CUE)
        is_own_cue = (to_cue <= to_like) | (not has_verb)  # "directed by Ada Neri and produced by Bo Lind"
        head = roles.HEAD * (self._part.kind != TYPE)
        return {
            "just before head": self._after[0] & head > 0,
            "before head": self._after[4] & head > 0,
            "just after head": self._past(head, 1),
            "after head": self._past(head, 5),
            "head in sentence": (self._before[-1] | self._after[-1]) & head > 0,
            "just after cue": is_own_cue & (to_cue <= has_verb),
            "after cue": is_own_cue & (to_cue < 5 + 3 * has_verb),
            "after like cue": to_like < 7,
        }

    def add_tags(self, found: sheet.Sheet, strengths: Array) -> None:
        owners, places, joints = self._owners, self._passages.places, self._next & text.JOINT
        joined = np.where(self._own & text.CONTINUES, sheet.JOINED.index("name"), self._own & text.JOINT)
        is_capital = self._next & text.CAPITAL > 0
        is_nation = is_capital & (self._after[0] & roles.NATION > 0)
        followed = np.where(joints < text.INDEFINITE, joints, _WORD)
        followed = np.where(is_capital & (followed == _WORD), _NAME + is_nation, followed)
        followed[is_nation & (joints == text.OF)] = _OF_NATION
        followed[(self._stems_after[0] == text.GAP) | (self._next & text.AFTER_MARK > 0)] = _MARK
        forms = (places.astype(int) * len(sheet.JOINED) + joined) * len(sheet.FOLLOWED) + followed
        found.tag(sheet.FORM, owners, forms, strengths)
        found.tag(sheet.LABEL, owners[self._is_field], self._passages.labels[self._is_field])
        if not self._part.years:
            strengths = strengths * _is_running(places)
            found.tag(sheet.BEFORE, owners, self._stems_before[0], strengths)
            found.tag(sheet.SECOND_BEFORE, owners, self._stems_before[1], strengths)
            found.tag(sheet.AFTER, owners, self._stems_after[0], strengths)
