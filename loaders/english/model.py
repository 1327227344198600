"""The spaCy model: the one that the user names or has installed, else the small English one, fetched once."""

from __future__ import annotations

import asyncio
import importlib.util
import os
import tempfile
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from filelock import FileLock

from entailgraph.graph.cache import cache_folder
from entailgraph.graph.errors import InputError
from entailgraph.loaders.english.network import Analysis, Network, Sentence, by_spacy, can_run

if TYPE_CHECKING:
    from spacy.language import Language

_MODEL, _VERSION = "en_core_web_sm", "3.8.0"
_NO_TOKENIZER = "entailgraph.SpaceTokenizer"
_SETTING = "ENTAIL_SPACY_MODEL"


def find_model() -> str:
    """A name or a folder that `spacy.load` takes."""
    if named := os.environ.get(_SETTING):
        return named
    if importlib.util.find_spec(_MODEL):
        return _MODEL
    folder = cache_folder() / f"{_MODEL}-{_VERSION}"
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        if not folder.exists():
            try:
                with ThreadPoolExecutor(1) as thread:  # a notebook's own thread runs an event loop already
                    thread.submit(asyncio.run, _fetch(folder)).result()
            except Exception as error:  # rattler's errors share no base
                raise InputError(
                    f"The spaCy model {_MODEL} could not be fetched from conda-forge; "
                    f"install it, or set {_SETTING} to a model's folder."
                ) from error
    return str(folder)


async def _fetch(folder: Path) -> None:
    from rattler import Client, Gateway
    from rattler.package_streaming import download_and_extract

    found = await Gateway().query(["conda-forge"], ["noarch"], [f"spacy-model-{_MODEL} =={_VERSION}"], recursive=False)
    package = next(record for records in found for record in records)
    with tempfile.TemporaryDirectory(dir=folder.parent) as unpacked:
        await download_and_extract(Client(), package.url, Path(unpacked), package.sha256)
        Path(unpacked, "site-packages", _MODEL, folder.name).rename(folder)


@cache
def load_model() -> Language:
    """The tagger and the parser alone."""
    import spacy
    from spacy.tokenizer import Tokenizer
    from spacy.util import registry
    from thinc.api import NumpyOps, set_current_ops

    # spaCy's own BLIS falls back to a slow generic kernel on recent processors; NumPy's BLAS does not.
    set_current_ops(NumpyOps(use_blis=False))
    # Sentences come as words, and making the English tokenizer would take a third of the time to load.
    registry.tokenizers.register(_NO_TOKENIZER, func=lambda: lambda model: Tokenizer(model.vocab))
    name = find_model()
    try:
        unused = ["tokenizer", "ner", "senter", "attribute_ruler", "lemmatizer"]
        return spacy.load(name, exclude=unused, config={"nlp": {"tokenizer": {"@tokenizers": _NO_TOKENIZER}}})
    except OSError as error:
        raise InputError(f'The spaCy model "{name}" cannot be loaded; check {_SETTING}.') from error


@cache
def analyser() -> Callable[[Sequence[Sentence]], Iterator[Analysis]]:
    from spacy.attrs import LANG, intify_attr

    model = load_model()
    # OpenBLAS prefetches past the part of its buffer that it uses. In a virtual machine, that makes small products
    # three times as slow until a large one has touched those pages.
    np.ones((1024, 512), np.float32) @ np.ones((512, 1024), np.float32)
    if not can_run(model):
        return partial(by_spacy, model)
    # spaCy works twenty attributes out of each new word, of which the network reads four.
    read = {LANG, *map(intify_attr, model.config["components"]["tok2vec"]["model"]["embed"]["attrs"])}
    vocabulary: Any = model.vocab
    vocabulary.lex_attr_getters = {attr: get for attr, get in vocabulary.lex_attr_getters.items() if attr in read}
    return Network(model).analyse
