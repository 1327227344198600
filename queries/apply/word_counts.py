"""Texts as counts of their words, made without a Python object for each."""

from collections.abc import Iterator, Sequence
from itertools import count

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy.sparse import csr_array

from entailgraph.graph import names, wordlists

# Each byte of ASCII that is no letter or digit becomes a space.
_SPACED = np.array([byte if byte > 127 or chr(byte).isalnum() else 32 for byte in range(256)], np.uint8)
_OTHER_MARKS = r"[^\x00-\x7f\pL\pM\pN]"
_LONGEST = 30  # letters; more are encoded data
_CHARACTERS = 1 << 24  # in a piece


class Vocabulary:
    """Numbers the words, in lower case and in the singular, as they come. Words of grammar and numbers are left out."""

    def __init__(self) -> None:
        self.words: list[str] = []
        self._numbers: dict[str, int] = dict.fromkeys(wordlists.words("stop_words"), -1)

    def __len__(self) -> int:
        return len(self.words)

    def count(self, texts: pa.Array) -> csr_array:
        """A row for each text, and a column for each word that is known so far."""
        lower = pc.replace_substring_regex(pc.utf8_lower(texts.cast(pa.large_string())), _OTHER_MARKS, " ")
        _, offsets, data = lower.buffers()
        spaced = pa.py_buffer(_SPACED[np.frombuffer(data or b"", np.uint8)])
        split = pc.ascii_split_whitespace(pa.Array.from_buffers(lower.type, len(lower), [None, offsets, spaced]))
        words = pc.dictionary_encode(split.flatten())
        numbers = np.fromiter(map(self._number, words.dictionary.to_pylist()), np.int32, len(words.dictionary))
        columns = numbers[words.indices.to_numpy()]
        kept = np.flatnonzero(columns >= 0)
        counts = csr_array(
            (np.ones(len(kept), np.float32), columns[kept], kept.searchsorted(split.offsets.to_numpy())),
            shape=(len(texts), len(self)),
        )
        counts.sum_duplicates()
        return counts

    def count_strings(self, texts: Sequence[str]) -> csr_array:
        from scipy.sparse import vstack

        parts = [self.count(pa.array(piece, pa.large_string())) for piece in _pieces(texts)]
        return vstack([widened(part, len(self)) for part in parts], format="csr")

    def numbers_of(self, words: Sequence[str]) -> NDArray[np.int32]:
        """For the words of another vocabulary, which are in their final form."""
        new = [word for word in words if word not in self._numbers]
        self._numbers.update(zip(new, count(len(self.words))))
        self.words += new
        return np.fromiter(map(self._numbers.__getitem__, words), np.int32, len(words))

    def numbers_so_far(self) -> NDArray[np.int32]:
        """With those of the words that an *s* may be a plural of, though its singular is another: *axes*, *GPUs*."""
        others = [self._number(word[:-1]) for word in list(self._numbers) if word.endswith("s")]
        return np.array([number for number in (*self._numbers.values(), *others) if number >= 0], np.int32)

    def _number(self, word: str) -> int:
        if (number := self._numbers.get(word)) is None:
            if not _is_word(word):
                return -1
            if not _is_word(singular := names.singular(word)):
                singular = word  # or "1990s" in one text would make a word of "1990" in all later ones
            if (number := self._numbers.get(singular)) is None:
                number = self._numbers[singular] = len(self.words)
                self.words.append(singular)
            self._numbers[word] = number
        return number


def _is_word(text: str) -> bool:
    return 1 < len(text) <= _LONGEST and not text.isdigit()


def widened(counts: csr_array, width: int) -> csr_array:
    """With empty columns for the words that came later."""
    return csr_array((counts.data, counts.indices, counts.indptr), shape=(counts.shape[0], width))


def _pieces(texts: Sequence[str]) -> Iterator[list[str]]:
    piece: list[str] = []
    size = 0
    for text in texts:
        piece.append(text if text.isascii() else text.encode(errors="replace").decode())  # half a surrogate pair
        if (size := size + len(text)) > _CHARACTERS:
            yield piece
            piece, size = [], 0
    yield piece
