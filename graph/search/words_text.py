"""The text of the word index: a number for each position, which holds the word's stem and how it is written there."""

import numpy as np

from entailgraph.graph.search.array_files import Array

# The low bits name the skipped word before a word. An article gives way to the word before it: "of the".
NO_JOINT, OF, IN, AND, POSSESSIVE, INDEFINITE, DEFINITE = range(7)
JOINTS = {"of": OF, "in": IN, "and": AND, "s": POSSESSIVE, "a": INDEFINITE, "an": INDEFINITE, "the": DEFINITE}
JOINT = 7
CAPITAL = 8
CONTINUES = 16  # it has a capital, and follows another such word with only a space between
AFTER_MARK = 32  # a comma, a bracket or the like stands before it
OPENS = 64  # a sentence, other than the first of its passage
ENDS_IN_S = 128  # which its stem does not
STEM_SHIFT = 8
GAP, LAST_STEM = 0, (1 << 24) - 1  # after each passage; and the number that any later stems share
LONGEST_TITLE = 6  # words that tell titles apart
_MIXERS = np.full(LONGEST_TITLE, 0x9E3779B97F4A7C15, np.uint64).cumprod()[:, None]


def run_keys(text: Array, starts: Array) -> tuple[Array, Array]:
    """For the runs of one word from these positions, then of two and so on: a hash of the stems, and the next word."""
    runs = text.take(starts + np.arange(LONGEST_TITLE + 1)[:, None], mode="clip")
    return ((runs[:-1] >> STEM_SHIFT) * _MIXERS).cumsum(axis=0), runs[1:]


def ends_title(following: Array) -> Array:
    """A title counts up to its comma or bracket."""
    return (following == GAP) | (following & AFTER_MARK > 0)


def title_keys(text: Array, starts: Array) -> Array:
    """The hash of each title, or 0 for a long one."""
    keys, following = run_keys(text, starts)
    ends = ends_title(following)
    return keys[ends.argmax(axis=0), np.arange(len(starts))] * (ends.any(axis=0) & (text[starts] != GAP))
