"""Runs the network of a spaCy model on many sentences at once, with the results that spaCy gives.

spaCy computes every token afresh. Definitions repeat their words and their runs of words, so here each distinct word
is embedded once, and each layer computes each distinct context once.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from entailgraph.loaders.english.transitions import ArcEager, Maxout

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

Array = NDArray[Any]
Sentence = Sequence[str]

_CLOSE_UP = frozenset({",", ".", "'s", ";", ":"})  # no space stands before these
_AT_ONCE = 2_000  # sentences
_ROWS = 512  # that fit the processor's cache
_ARCHITECTURE = {
    "tok2vec.model.embed.@architectures": "spacy.MultiHashEmbed.v2",
    "tok2vec.model.encode.@architectures": "spacy.MaxoutWindowEncoder.v2",
    "tok2vec.model.encode.window_size": 1,
    "tagger.model.tok2vec.@architectures": "spacy.Tok2VecListener.v1",
    "parser.factory": "parser",
    "parser.learn_tokens": False,
    "parser.model.tok2vec.@architectures": "spacy.Tok2VecListener.v1",
    "parser.model.extra_state_tokens": False,
    "parser.model.use_upper": True,
}


class Analysis(NamedTuple):
    tags: list[str]
    deps: list[str]
    heads: list[int]


def can_run(model: Language) -> bool:
    """Whether it is built as `en_core_web_sm`, `_md` and `_lg` are."""
    from spacy.util import dict_to_dot

    settings = dict_to_dot(model.config["components"])
    is_alike = all(settings.get(name) == value for name, value in _ARCHITECTURE.items())
    return is_alike and model.pipe_names == ["tok2vec", "tagger", "parser"]


def by_spacy(model: Language, sentences: Sequence[Sentence]) -> Iterator[Analysis]:
    """For a model of any other build, such as a transformer."""
    for doc in model.pipe((_doc(model, _spaced(words)) for words in sentences), batch_size=128):
        yield Analysis([word.tag_ for word in doc], [word.dep_ for word in doc], [word.head.i for word in doc])


class Network:
    def __init__(self, model: Language) -> None:
        self._model = model
        tok2vec, tagger, parser = (pipe.model for _, pipe in model.pipeline)  # type: ignore[attr-defined]
        self._embedding = tok2vec.get_ref("embed")
        layers = [layer for layer in tok2vec.get_ref("encode").walk(order="dfs_pre") if layer.param_names]
        self._layers = [_Layer(maxout, norm) for maxout, norm in zip(layers[::2], layers[1::2], strict=True)]
        self._tagging = next(layer for layer in tagger.walk() if layer.param_names)
        self._tags = np.array(model.pipe_labels["tagger"], object)
        self._parser = ArcEager(parser, model.get_pipe("parser").move_names)  # type: ignore[attr-defined]

    def analyse(self, sentences: Sequence[Sentence]) -> Iterator[Analysis]:
        for first in range(0, len(sentences), _AT_ONCE):
            some = sentences[first : first + _AT_ONCE]
            lengths = np.fromiter(map(len, some), np.int64)
            vectors = self._encoded(some, lengths)
            scores = vectors @ self._tagging.get_param("W").T + self._tagging.get_param("b")
            tags = self._tags[scores.argmax(axis=1)].tolist()
            bounds = pairwise([0, *lengths.cumsum().tolist()])
            for (start, end), (deps, heads) in zip(bounds, self._parser.parse(vectors, lengths), strict=True):
                yield Analysis(tags[start:end], deps, heads)

    def _encoded(self, sentences: Sequence[Sentence], lengths: Array) -> Array:
        """A vector for each token. As in spaCy, rows of zeros keep the sentences apart, one for each layer."""
        numbers: dict[tuple[str, bool], int] = {}
        words = [numbers.setdefault(word, len(numbers)) for each in sentences for word in _spaced(each)]
        (vectors,) = self._embedding.predict([_doc(self._model, list(numbers))])
        vectors = np.concatenate([vectors, np.zeros_like(vectors[:1])])
        depth = len(self._layers)
        places = np.arange(len(words)) + depth * np.repeat(np.arange(1, len(sentences) + 1), lengths)
        rows = np.full(places[-1] + depth + 1, len(numbers))  # of `vectors`, for each place
        rows[places] = words
        for reach, layer in zip(reversed(range(depth)), self._layers, strict=True):
            is_needed = np.zeros(len(rows), bool)
            is_needed[places[:, None] + np.arange(-reach, reach + 1)] = True
            windows = rows[np.flatnonzero(is_needed)[:, None] + np.arange(-1, 2)]
            codes = np.ravel_multi_index(tuple(windows.T), [len(vectors)] * 3)
            _, distinct, rows[is_needed] = np.unique(codes, return_index=True, return_inverse=True)
            vectors = layer.apply(vectors, windows[distinct])
        return vectors[rows[places]]


class _Layer:
    """Adds to each vector what a normalised maxout makes of it and its two neighbours."""

    def __init__(self, maxout: Any, norm: Any) -> None:
        self._maxout = Maxout(maxout.get_param("W"), maxout.get_param("b"))
        self._gain, self._shift = norm.get_param("G"), norm.get_param("b")

    def apply(self, vectors: Array, windows: Array) -> Array:
        results = vectors[windows[:, 1]]
        for start in range(0, len(windows), _ROWS):
            some = windows[start : start + _ROWS]
            best = self._maxout.apply(vectors.take(some, axis=0).reshape(len(some), -1))
            best -= best.mean(axis=1, keepdims=True)
            best /= np.sqrt(np.einsum("ij,ij->i", best, best) / best.shape[1] + 1e-8)[:, None]
            results[start : start + _ROWS] += best * self._gain + self._shift
        return results


def _spaced(words: Sentence) -> list[tuple[str, bool]]:
    """Each word, and whether a space follows it."""
    return [(word, following not in _CLOSE_UP) for word, following in pairwise([*words, "."])]


def _doc(model: Language, spaced: Sequence[tuple[str, bool]]) -> Doc:
    from spacy.tokens import Doc

    words, spaces = map(list, zip(*spaced, strict=True))
    return Doc(model.vocab, words=words, spaces=spaces, sent_starts=[True, *[False] * (len(words) - 1)])
