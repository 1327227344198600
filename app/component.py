"""`nlp.add_pipe("entailgraph")`. spaCy finds this module by an entry point."""

from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from operator import add
from typing import Any

from spacy.attrs import ORTH, SPACY
from spacy.language import Language
from spacy.strings import StringStore
from spacy.tokens import Doc, Span

from entailgraph import api
from entailgraph.graph.search.chains import DEFAULT_CUT_OFF
from entailgraph.queries.apply.matching import Remembered
from entailgraph.queries.apply.tagging import Tagger

NAME = "entailgraph"
_MARK = f"{NAME}:"  # starts the id of a span, which holds its confidence: unlike user data, every copy keeps an id


class EntailTagger:
    """Puts the members of types into `doc.spans`, and into `doc.ents` where these have room."""

    def __init__(self, settings: dict[str, Any], spans_key: str, ents: bool, overwrite_ents: bool) -> None:
        self._settings, self._spans_key, self._ents, self._overwrite_ents = settings, spans_key, ents, overwrite_ents
        _ = self._tagger  # a wrong store or type is told at once

    @cached_property
    def _tagger(self) -> Tagger:
        if not Span.has_extension("confidence"):
            Span.set_extension("confidence", getter=_confidence)
        settings = dict(self._settings)
        with api.open(settings.pop("store")) as kb:
            return kb.tagger(settings.pop("types"), **settings)

    def __getstate__(self) -> dict[str, Any]:
        """Another process maps the store for itself."""
        return {name: value for name, value in vars(self).items() if name != "_tagger"}

    def __call__(self, doc: Doc) -> Doc:
        found = list(self._spans(doc))
        spans = doc.spans[self._spans_key] = [span for span, _ in found]
        doc.spans[self._spans_key].attrs["scores"] = [confidence for _, confidence in found]
        if self._ents and spans:
            own = list({span.start: span for span in reversed(spans)}.values())
            first, second = (own, doc.ents) if self._overwrite_ents else (doc.ents, own)
            taken = {token for span in first for token in range(span.start, span.end)}
            doc.ents = [*first, *(span for span in second if taken.isdisjoint(range(span.start, span.end)))]
        return doc

    def _spans(self, doc: Doc) -> Iterator[tuple[Span, float]]:
        text = _text_of(doc, _spellings(doc.vocab.strings))
        for start, end, _, term, type, confidence in self._tagger(text):
            # A name inside one of spaCy's tokens, as in a web address, has no span.
            if (span := doc.char_span(start, end, label=type, kb_id=term, span_id=f"{_MARK}{confidence}")) is not None:
                yield span, confidence


@lru_cache(maxsize=1)
def _spellings(strings: StringStore) -> Mapping[int, str]:
    return Remembered(strings.__getitem__)


def _text_of(doc: Doc, spelt: Mapping[int, str]) -> str:
    """`doc.text` makes an object for each token, which costs half as much as all the tagging."""
    columns: Any = doc.to_array([ORTH, SPACY])
    words, spaces = columns.reshape(-1, 2).T.tolist()
    return "".join(map(add, map(spelt.__getitem__, words), map(("", " ").__getitem__, spaces)))


def _confidence(span: Span) -> float | None:
    return float(span.id_.removeprefix(_MARK)) if span.id_.startswith(_MARK) else None


@Language.factory(
    NAME,
    assigns=["doc.ents", "doc.spans", "token.ent_type", "token.ent_iob"],
    default_config={
        "store": None,
        "types": [],
        "min_confidence": DEFAULT_CUT_OFF,
        "ambiguous": False,
        "ignore_case": False,
        "spans_key": NAME,
        "ents": True,
        "overwrite_ents": False,
    },
)
def make_component(
    nlp: Language,
    name: str,
    store: str | None,
    types: list[str] | str,
    min_confidence: float,
    ambiguous: bool,
    ignore_case: bool,
    spans_key: str,
    ents: bool,
    overwrite_ents: bool,
) -> EntailTagger:
    settings = {"min_confidence": min_confidence, "ambiguous": ambiguous, "ignore_case": ignore_case}
    return EntailTagger({"store": store, "types": types, **settings}, spans_key, ents, overwrite_ents)
