"""From running text to the sentences that are worth parsing."""

import re
import unicodedata
from collections.abc import Iterator

from entailgraph.loaders.english.sentences import sentences, without_asides

# A line that is broken in the middle of a sentence goes on. A heading, an item of a list or a table's row does not.
_PARAGRAPH_END = re.compile(r"""\n\s*\n|(?:(?<=[.!?:])|(?<=[.!?]["”]))[ \t]*\n|\n(?=[ \t]*(?:[-*+•#|>]|\d+[.)] ))""")
_HEADING = re.compile(r"^[ \t]*(?:#{1,6} |={2,6}).*$|^[^\n.,]{1,40}$(?=\n[A-Z][a-z]* [a-z])", re.MULTILINE)
_MARKUP = re.compile(r"^\s*(?:[-*+•>]|\d+[.)]) |[*`]+|(?<=\])\([^()\s]*\)")
# Other asides are dropped, but these hold a pattern.
_EXAMPLES = re.compile(r" ?\((?:e\.g\.|for example|for instance|such as|like),? ([^()]+)\)|,? e\.g\.,? ()")
# After a plural, a list that ends at a comma or a stop: "birds, for instance wrens and robins, nest here".
_FOR_EXAMPLE = re.compile(r"(?<=s), for (?:example|instance) (?=[^,.;]+[,.;])")
_TELLING_ASIDE = re.compile(r" ?\(((?:including|especially|(?:also|commonly|sometimes) (?:known as|called)) [^();]+)\)")
_AND_SO_ON = re.compile(r",? etc\.?$")
_FEWEST_WORDS = 3


def paragraphs(text: str) -> Iterator[Iterator[str]]:
    """The sentences of each, without headings and markup."""
    for paragraph in _PARAGRAPH_END.split(_HEADING.sub("\n", unicodedata.normalize("NFC", text))):
        yield sentences(" ".join(_MARKUP.sub("", paragraph).split()), whole=True)


def prose_sentences(text: str) -> Iterator[str]:
    for paragraph in paragraphs(text):
        yield from (sentence for sentence in paragraph if sentence.count(" ") >= _FEWEST_WORDS - 1)


def for_parser(sentence: str) -> str:
    sentence = _FOR_EXAMPLE.sub(", such as ", sentence)
    if "(" not in sentence and "[" not in sentence and "e.g." not in sentence:
        return sentence
    sentence = _EXAMPLES.sub(lambda match: f", such as {_as_list(match[1])}," if match[1] else ", such as ", sentence)
    return without_asides(_TELLING_ASIDE.sub(r", \1,", sentence))[0].replace(",,", ",").replace(",.", ".")


def _as_list(items: str) -> str:
    """Brackets end a list that has only commas. Once they are gone, it takes an "and" to do so."""
    *first, last = _AND_SO_ON.sub("", items).split(", ")
    return f"{', '.join(first)} and {last}" if first and not {"and", "or"} & {*last.split()} else items
