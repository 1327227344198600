"""What other articles say of some terms. Peru's names its neighbours, whose own may be silent on it."""

from typing import NamedTuple

import numpy as np

from entailgraph.graph.phrases import NAME, WORD
from entailgraph.graph.search import words_text as text
from entailgraph.graph.search.array_files import Array
from entailgraph.graph.search.flags import IS_ARTICLE, NAMED
from entailgraph.queries.ask.lists import roles, sheet
from entailgraph.queries.ask.lists.known import Known
from entailgraph.queries.ask.lists.likeness import places_in
from entailgraph.queries.ask.lists.parts import Part

_FAINT = 0.05  # of the rules to all terms with one name, below which a mention is not of this one


class Mentions(NamedTuple):
    """The titles that stand in one article."""

    terms: Array
    positions: Array
    sizes: Array
    shares: Array  # how likely the name means this term, by how well known its namesakes are
    start: int = 0  # of the article
    end: int = 0


_NONE = Mentions(np.empty(0, np.int64), np.empty(0, np.int64), np.empty(0, np.int64), np.empty(0))


def teller_of(known: Known, part: Part) -> int | None:
    """The term whose article may name what has a part: that of a name, or of the type that a word makes."""
    terms = (*part.types[:2], *part.targets[:1]) if part.kind == WORD else part.targets[: part.kind == NAME]
    return next((term for term in terms if known.snapshot.flags[term] & IS_ARTICLE), None)


def mentions_for(known: Known, part: Part) -> Mentions:
    return _NONE if (teller := teller_of(known, part)) is None else known.remembered(_mentions, teller)


def _mentions(known: Known, teller: int) -> Mentions:
    snapshot, index = known.snapshot, known.snapshot.words
    article = index.articles(np.array([teller]))
    start, end = int(article.starts[0]), int(article.ends[0])
    terms, positions, sizes = index.titles_within(start, end)
    is_kept = (index.text[positions] & text.CAPITAL > 0) | (snapshot.flags[terms] & NAMED == 0)
    terms, positions, sizes = terms[is_kept], positions[is_kept], sizes[is_kept]
    runs, weights = (positions - start) * text.LONGEST_TITLE + sizes, snapshot.backward.degrees(terms) + 1
    shares = weights / np.bincount(runs, weights)[runs]
    is_kept = (shares >= _FAINT) & (terms != teller)
    return Mentions(terms[is_kept], positions[is_kept], sizes[is_kept], np.sqrt(shares[is_kept]), start, end)


def add_mentions(found: sheet.Sheet, known: Known, terms: Array, said: Mentions, role_of: Array) -> None:
    if not len(said.terms) or not len(ours := ((owners := places_in(terms, said.terms)) >= 0).nonzero()[0]):
        return
    article = known.snapshot.words.text[said.start : said.end]
    owners, offsets, shares = owners[ours], said.positions[ours] - said.start, said.shares[ours]
    opens = (article == text.GAP) | (article & text.OPENS > 0)
    opens[0] = True
    sentences = opens.cumsum()[offsets] - 1
    around = np.bitwise_or.reduceat(role_of.take(article >> text.STEM_SHIFT), opens.nonzero()[0])[sentences]
    ends = article[[offsets, offsets + said.sizes[ours]]]
    is_joined = (ends & text.AFTER_MARK > 0) | (ends & text.JOINT == text.AND)
    values = {
        "mentioned": 1,
        "mentioned with head": around & roles.HEAD > 0,
        "mentioned with cue": around & (roles.CUE | roles.LIKE_CUE) > 0,
        "mentioned in series": is_joined.mean(axis=0),
        "mentioned early": 1 / (1 + offsets / 50),
    }
    for feature, value in values.items():
        np.maximum.at(found[feature], owners, (shares * value).astype(np.float32))
    strengths = shares / np.sqrt(np.bincount(owners))[owners]
    found.tag(sheet.BEFORE_MENTION, owners, article[offsets - 1] >> text.STEM_SHIFT, strengths)
