"""Names as people type them into a search box."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from entailgraph.graph.search.array_files import Array

# Letters that Unicode does not split into a plain letter and a mark.
_PLAIN = {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "þ": "th", "æ": "ae", "œ": "oe", "ß": "ss"}


def folded(texts: pa.Array) -> pa.Array:
    """Without case, accents, and the marks that people do not type."""
    is_foreign = pc.invert(pc.string_is_ascii(texts))
    plain = pc.utf8_lower(
        pc.replace_substring_regex(pc.utf8_normalize(texts.filter(is_foreign), "NFKD"), r"\p{Mn}", "")
    )
    for letter, typed in _PLAIN.items():
        plain = pc.replace_substring(plain, letter, typed)
    texts = pc.replace_substring_regex(pc.replace_with_mask(texts, is_foreign, plain), r"""[().,:'’"]""", "")
    return pc.utf8_ltrim_whitespace(pc.utf8_lower(pc.replace_substring_regex(texts, r"[\s_–-]{2,}|[_–-]", " ")))


def places_with(names: list[str], text: str) -> Array:
    """The places of the names that have a text in them."""
    wanted = folded(pa.array([text]))[0].as_py()
    return np.flatnonzero(pc.match_substring(folded(pa.array(names, pa.string())), wanted))
