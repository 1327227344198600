"""Where a part's words stand in the terms' own articles, and what stands around them."""

from functools import cached_property

import numpy as np

from entailgraph.graph.phrases import NAME, PLACE, WORD
from entailgraph.graph.search import words
from entailgraph.graph.search import words_text as text
from entailgraph.graph.search.array_files import Array
from entailgraph.queries.ask.lists import roles, sheet
from entailgraph.queries.ask.lists.likeness import starts_run
from entailgraph.queries.ask.lists.parts import TYPE, Part
from entailgraph.queries.ask.lists.subject import Subject
from entailgraph.queries.ask.lists.wordings import compounds_with

_BACK, _AHEAD = np.arange(15)[:, None], np.arange(7)[:, None]  # words that are looked at; the first is the use's own
_OF_TYPE, _OF_CONDITION = sheet.OF_TYPE_USES + sheet.OF_ANY_USES, sheet.OF_ANY_USES + sheet.OF_CONDITION_USES
_WORD, _MARK, _NAME, _NATION, _OF_NATION = map(sheet.FOLLOWED.index, ("word", "mark", "name", "nation", "of nation"))


def add_uses(found: sheet.Sheet, subject: Subject, part: Part, role_of: Array) -> None:
    known = subject.known
    owners, positions, is_capital = subject.articles.hits(known.postings(part.spellings))
    if part.kind in (WORD, NAME, PLACE) and (longer := compounds_with(part.spellings[0], subject.reading.phrase.words)):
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
    features = uses.places() | uses.names() | uses.grammar() | uses.cues()
    features |= uses.complements() if part.kind == TYPE else uses.heads() | uses.ties()
    wanted = _OF_TYPE if part.kind == TYPE else _OF_CONDITION
    values = np.array([features[name] for name in wanted], np.float32) * counts
    firsts = starts_run(owners).nonzero()[0]
    rows = slice(sheet.COLUMN[wanted[0]], sheet.COLUMN[wanted[-1]] + 1)
    found.values[rows, owners[firsts]] = np.maximum.reduceat(values, firsts, axis=1)
    totals = np.bincount(owners, counts, len(subject.terms))
    found["uses"] = np.log1p(totals)
    found["clean uses"] = np.log1p(np.bincount(owners, counts * features["clean"], len(totals)))
    is_worded = np.bincount(owners, counts * (passages.places != words.LINK), len(totals)) > 0
    found["only denied"], found["none clean"] = (
        is_worded & (found["not denied"] == 0),
        is_worded & (found["clean"] == 0),
    )
    if found["only denied"].any():
        is_open = counts * (passages.places != words.LINK) * ~uses.are_refused()
        found["only refused"] = is_worded & (np.bincount(owners, is_open, len(totals)) == 0)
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
        self._ahead, self._each_after = ahead, role_of.take(self._stems_after)
        self._after = np.bitwise_or.accumulate(self._each_after)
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

    @cached_property
    def _is_predicated(self) -> Array:
        """Whether a use says what the subject is: "served as the 41st President", not "was the man who shot" him."""
        to_verb = self._distance(roles.HOLDING)
        to_break = self._distance(roles.PREPOSITION | roles.PRONOUN | roles.RELATIVE | roles.HEDGE)
        return (to_verb < 6) & (to_verb < to_break) & ~self._is_of_another

    @cached_property
    def _is_of_another(self) -> Array:
        """As in "the wife of the President". An "and", or a verb that no pronoun owns, returns to the subject."""
        each = self._each_before
        is_verb = (each[:-3] & roles.HOLDING > 0) & ((each[1:-2] | each[2:-1] | each[3:]) & roles.PRONOUN == 0)
        returns = self._joints == text.AND
        returns[1:-2] |= is_verb
        return ((each & roles.RELATIVE > 0) & ~np.logical_or.accumulate(returns)).any(axis=0)

    @cached_property
    def _is_denied(self) -> Array:
        """Said of someone else, or taken back by a word beside it: "not a member of", "a candidate for", "partner"."""
        return self._is_of_another | ((self._before[3] | self._after[1]) & roles.HEDGE > 0)

    @cached_property
    def _is_clean(self) -> Array:
        """Neither denied, nor a landmark, nor a part of a longer name."""
        is_clean = ~(self._is_denied | self._is_near_hedge | self._past(roles.DIRECTION, 2))
        if self._part.kind in (NAME, PLACE):
            goes_on = (self._next & text.CONTINUES > 0) & (self._after[0] & roles.HEAD == 0)
            is_clean &= (self._own & text.CONTINUES == 0) & ~goes_on
        return is_clean

    @cached_property
    def _is_near_hedge(self) -> Array:
        return (self._before[7] | self._after[2]) & roles.HEDGE > 0

    @cached_property
    def _nations_after(self) -> Array:
        """Which of the words after each use begin the name of a nation, and of no owner: "of France's regions"."""
        own, following = self._each_after[:-1], self._ahead[1:]
        is_short = (own & roles.NATION > 0) & (following & text.CONTINUES == 0)
        is_long = (own & roles.NATION_FIRST > 0) & (self._each_after[1:] & roles.NATION_SECOND > 0)
        is_name = (self._ahead[:-1] & text.CAPITAL > 0) & (following & text.JOINT != text.POSSESSIVE)
        return is_name & (is_short | is_long)

    @cached_property
    def _complements(self) -> Array:
        """What each use is "of", as one of `sheet.COMPLEMENTS`: "capital and largest city of Peru" is of a nation."""
        ahead = self._ahead[:-1]
        joints, is_over = ahead & text.JOINT, (ahead & text.AFTER_MARK > 0) | (self._stems_after[:-1] == text.GAP)
        is_over |= (joints == text.IN) | (self._each_after[:-1] & (roles.PREPOSITION | roles.PRONOUN) > 0)
        is_of = (joints == text.OF) & ~np.logical_or.accumulate(is_over)
        kinds = np.where(self._nations_after, 3 + (is_of.cumsum(axis=0) == 1), 1 + (ahead & text.CAPITAL > 0))
        return (is_of * kinds).max(axis=0)

    def _past(self, role: int, within: int) -> Array:
        return self._before[within - 1] & role > 0

    def _distance(self, role: int) -> Array:
        """How many words lie between a use and the last word with this role."""
        return np.add.reduce(self._before & role == 0, dtype=np.uint8)

    def are_refused(self) -> Array:
        refusals = self._subject.known.remembered(roles.refusals)
        return (np.isin(self._stems_before[:3], refusals) & (self._each_before[:3] & roles.HEDGE > 0)).any(axis=0)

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
        is_running, to_pronoun = _is_running(self._passages.places), self._distance(roles.PRONOUN)
        is_beside = self._past(roles.PREPOSITION, 3) & ~self._past(roles.OWN_PREPOSITION | roles.CUE, 3)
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
            "said of another": self._is_of_another,
            "plainly said": is_running & ~(is_hedged | self._is_of_another),
            "not denied": ~self._is_denied & (self._passages.places != words.LINK),
            "clean": self._is_clean & (self._passages.places != words.LINK),
            "clean and direct": self._is_clean & is_running & ~is_beside,
            "clean and early": self._is_clean & self._is_first,
            "is object": (to_pronoun < 4) & (to_pronoun < self._distance(roles.HOLDING)),
            "predicated": self._is_predicated,
            "just predicated": self._is_predicated & self._past(roles.HOLDING, 2),
            "near hedge": self._is_near_hedge,
        }

    def cues(self) -> dict[str, Array]:
        has_verb, to_cue, to_like = bool(self._part.verb), self._distance(roles.CUE), self._distance(roles.LIKE_CUE)
        is_own_cue = (to_cue <= to_like) | (not has_verb)  # "directed by Ada Neri and produced by Bo Lind"
        return {
            "just after cue": is_own_cue & (to_cue <= has_verb),
            "after cue": is_own_cue & (to_cue < 5 + 3 * has_verb),
            "after like cue": to_like < 7,
        }

    def complements(self) -> dict[str, Array]:
        return {
            "of a nation": self._complements == sheet.COMPLEMENTS.index("nation"),
            "of another name": (self._complements > 1) & (self._complements < sheet.COMPLEMENTS.index("nation")),
            "owns something": ((self._ahead[:3] & text.JOINT == text.POSSESSIVE) & (self._stems_after[:3] > 0)).any(
                axis=0
            ),
        }

    def heads(self) -> dict[str, Array]:
        """A condition and the head may stand in one phrase: "king of Chad", and not "king of the Chad Basin"."""
        is_before_head = (self._after[0] & roles.HEAD > 0) & (self._next & (text.JOINT | text.AFTER_MARK) == 0)
        is_before_head &= self._own & text.CONTINUES == 0
        is_complement = (self._joints[0] == text.OF) & (self._next & text.CONTINUES == 0)
        is_complement &= self._next & text.JOINT != text.POSSESSIVE
        joins_head = is_before_head | (is_complement & self._past(roles.HEAD, 1))
        is_own = ~np.logical_or.accumulate((self._joints[1:5] == text.OF) | (self._joints[1:5] == text.IN))
        is_further = ((self._each_before[1:5] & roles.HEAD > 0) & is_own).any(axis=0)
        return {
            "just before head": self._after[0] & roles.HEAD > 0,
            "before head": self._after[4] & roles.HEAD > 0,
            "just after head": self._past(roles.HEAD, 1),
            "after head": self._past(roles.HEAD, 5),
            "head in sentence": (self._before[-1] | self._after[-1]) & roles.HEAD > 0,
            "joins head": joins_head & ~self._is_denied,
            "completes head": is_complement & self._ends_phrase & (self._past(roles.HEAD, 1) | is_further),
            "predicated with head": joins_head & self._is_predicated & ~self._is_denied,
        }

    def ties(self) -> dict[str, Array]:
        """A member says so once for a whole series. A candidate or a partner says that instead, or beside it."""
        to_tie = self._distance(roles.TIE)
        is_tied = (to_tie < self._distance(roles.HEDGE)) & self._is_clean
        is_listed = [(word & text.AFTER_MARK > 0) | (word & text.JOINT == text.AND) for word in (self._own, self._next)]
        return {
            "after tie": is_tied,
            "just after tie": is_tied & (to_tie < 2),
            "in series": is_listed[0] & (is_listed[1] | (self._stems_after[0] == text.GAP)),
            "landmark": self._past(roles.DIRECTION, 4),
        }

    def add_tags(self, found: sheet.Sheet, strengths: Array) -> None:
        owners, places, joints = self._owners, self._passages.places, self._next & text.JOINT
        joined = np.where(self._own & text.CONTINUES, sheet.JOINED.index("name"), self._own & text.JOINT)
        is_capital = self._next & text.CAPITAL > 0
        is_nation = self._nations_after[0]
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
        if self._part.kind == TYPE:
            found.tag(sheet.COMPLEMENT, owners, self._complements, strengths)
