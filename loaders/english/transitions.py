"""The moves of spaCy's arc-eager parser, made in all sentences at the same time."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

_SHIFT, _REDUCE, _LEFT, _RIGHT, _BREAK = range(5)
_KINDS = "SDLRB"  # the letters that their names begin with
_NONE = -1  # in place of a token. Each array of tokens has a spare last row, which this finds
_MARGIN = 3  # empty slots between two sentences: the parser looks this deep into a stack
_LIFTED = "||"  # in the label of an arc that would cross others, before the label of its true head


class Maxout:
    """The greatest of several linear maps."""

    def __init__(self, weights: Array, biases: Array) -> None:
        self._weights, self._biases = weights.transpose(1, 2, 0).copy(), biases.T[:, None].copy()

    def apply(self, rows: Array) -> Array:
        pieces = rows @ self._weights
        pieces += self._biases
        return pieces.max(axis=0)


class ArcEager:
    def __init__(self, model: Any, moves: Sequence[str]) -> None:
        """`model` is that of a spaCy parser, and `moves` are named as it names them: "S", "L-nsubj"."""
        self._narrowing = next(layer for layer in model.get_ref("tok2vec").walk() if layer.param_names)
        lower, self._upper = model.get_ref("lower"), model.get_ref("upper")
        # A last number in each token's vector says whether the token is absent.
        weights = np.concatenate([lower.get_param("W"), lower.get_param("pad")[0, ..., None]], axis=3)
        self._hidden = Maxout(np.concatenate(weights, axis=2), lower.get_param("b"))
        self._kinds = np.array([_KINDS.index(move[0]) for move in moves])
        self._shift, self._reduce = moves.index("S"), moves.index("D")
        self._labels = np.array([*(move[2:] for move in moves), "ROOT"], object)
        # What is added to the moves' scores, for each set of allowed kinds as bits.
        is_allowed = np.arange(1 << _BREAK)[:, None] >> self._kinds & 1
        self._offsets = np.where(is_allowed, self._upper.get_param("b"), -np.inf).astype(np.float32)

    def parse(self, vectors: Array, lengths: Array) -> Iterator[tuple[list[str], list[int]]]:
        """The label and the head of each token, for each sentence. `vectors` has a row for each token of them all."""
        narrow = vectors @ self._narrowing.get_param("W").T + self._narrowing.get_param("b")
        narrow = np.pad(narrow, (0, 1))
        narrow[_NONE, -1] = 1
        states = _States(lengths)
        while len(context := states.context()):
            # With an empty stack or buffer, only one move is allowed.
            moves = np.where(context[:, 2] == _NONE, self._shift, self._reduce)
            choosing = np.flatnonzero((context[:, 0] != _NONE) & (context[:, 2] != _NONE))
            if len(seen := context[choosing]):
                hidden = self._hidden.apply(narrow.take(seen, axis=0).reshape(len(seen), -1))
                scores = hidden @ self._upper.get_param("W").T
                moves[choosing] = (scores + self._offsets[states.allowed(seen)]).argmax(axis=1)
            states.make(moves, self._kinds[moves], context)
        ends = lengths.cumsum()
        heads = np.where(states.heads == _NONE, np.arange(len(narrow)), states.heads)[:-1]
        all_heads = (heads - np.repeat(ends - lengths, lengths)).tolist()
        all_labels = self._labels[states.attached_by].tolist()
        for start, end in pairwise([0, *ends.tolist()]):
            yield _lowered(all_labels[start:end], all_heads[start:end])


class _States:
    """Each sentence has a run of slots. Its stack grows from their start, and its buffer shrinks towards their end."""

    def __init__(self, lengths: Array) -> None:
        tokens = np.arange(lengths.sum())
        margins = _MARGIN * np.arange(1, len(lengths) + 1)
        self._slots = np.full(len(tokens) + margins[-1] + _MARGIN, _NONE)
        self._slots[tokens + np.repeat(margins, lengths)] = tokens
        self._front = lengths.cumsum() - lengths + margins  # of the buffer of each unfinished sentence
        self._top = self._front - 1  # of its stack
        self.heads, self.attached_by, self._last_left, self._last_right, self._elder = np.full(
            (5, len(tokens) + 1), _NONE
        )
        self._was_put_back = np.zeros(len(tokens) + 1, bool)

    def context(self) -> Array:
        """The tokens that decide the next move in each unfinished sentence: two of its buffer, three of its stack,
        and the latest children of the first of each."""
        is_open = (self._slots[self._top] != _NONE) | (self._slots[self._front] != _NONE)
        front, top = self._front, self._top = self._front[is_open], self._top[is_open]
        near = self._slots[np.array([front, front + 1, top, top - 1, top - 2])]
        return np.vstack([near, self._last_left[near[[0, 2]]], self._last_right[near[2]]]).T

    def allowed(self, context: Array) -> Array:
        """The kinds of move, as bits, where neither stack nor buffer is empty. None may end the sentence early."""
        shift = (context[:, 1] != _NONE) & ~self._was_put_back[context[:, 0]]
        return shift << _SHIFT | (context[:, 3] != _NONE) << _REDUCE | 1 << _LEFT | 1 << _RIGHT

    def make(self, moves: Array, kinds: Array, context: Array) -> None:
        following, _, top, under = context.T[:4]
        left, right = kinds == _LEFT, kinds == _RIGHT
        put_back = (kinds == _REDUCE) & (self.heads[top] == _NONE) & (under != _NONE)

        head, child = following[left], top[left]
        self._last_right[self.heads[child]] = self._elder[child]  # a left arc replaces the child's right one
        self.heads[child], self.attached_by[child], self._last_left[head] = head, moves[left], child
        self._was_put_back[head] = False

        head, child = top[right], following[right]
        self.heads[child], self.attached_by[child], self._elder[child] = head, moves[right], self._last_right[head]
        self._last_right[head] = child

        pushed = right | (kinds == _SHIFT)
        self._top += np.where(pushed, 1, -1)
        self._slots[self._top[pushed]] = following[pushed]
        self._front += pushed
        self._front -= put_back
        self._slots[self._front[put_back]] = top[put_back]
        self._was_put_back[top[put_back]] = True


def _lowered(labels: list[str], heads: list[int]) -> tuple[list[str], list[int]]:
    """Tie each lifted word to the nearest word under its head that has the wanted label, if there is one."""
    for word in range(len(labels)) if _LIFTED in "".join(labels) else ():
        labels[word], _, wanted = labels[word].partition(_LIFTED)
        under = [heads[word]] if wanted else []
        for above in under:  # it grows meanwhile
            under += [child for child, head in enumerate(heads) if head == above and child not in (above, word)]
        heads[word] = next((other for other in under[1:] if labels[other] == wanted), heads[word])
    return labels, heads
