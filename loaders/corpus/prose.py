"""From running text to the sentences that are worth parsing."""

import re
import unicodedata
from collections.abc import Iterator

from entailgraph.loaders.english.sentences import sentences, without_asides

# A line that is broken in the middle of a sentence goes on. A heading, an item of a list or a table's row does not.
_PARAGRAPH_END = re.compile(r"\n\s*\n|(?<=[.!?:])[ \t]*\n|\n(?=[ \t]*(?:[-*+•#|>]|\d+[.)] ))")
_HEADING = re.compile(r"^[ \t]*(?:#{1,6} |={2,6}).*$|^[^\n.,]{1,40}$(?=\n[A-Z][a-z]* [a-z])", re.MULTILINE)
_MARKUP = re.compile(r"^\s*(?:[-*+•>]|\d+[.)]) |[*`]+|(?<=\])\([^()\s]*\)")
# Other asides are dropped, but these hold a pattern.
_EXAMPLES = re.compile(r" ?\((?:e\.g\.|for example|for instance|such as|like),? ([^()]+)\)|,? e\.g\.,? ()")
_TELLING_ASIDE = re.compile(r" ?\(((?:including|especially|(?:also|commonly|sometimes) (?:known as|called)) [^();]+)\)")
_FEWEST_WORDS = 3


def prose_sentences(text: str) -> Iterator[str]:
    for paragraph in _PARAGRAPH_END.split(_HEADING.sub("\n", unicodedata.normalize("NFC", text))):
        for sentence in sentences(" ".join(_MARKUP.sub("", paragraph).split()), whole=True):
            if sentence.count(" ") >= _FEWEST_WORDS - 1:
                yield sentence


def for_parser(sentence: str) -> str:
    if "(" not in sentence and "[" not in sentence and "e.g." not in sentence:
        return sentence
    sentence = _EXAMPLES.sub(lambda match: f", such as {match[1]}," if match[1] else ", such as ", sentence)
    return without_asides(_TELLING_ASIDE.sub(r", \1,", sentence))[0].replace(",,", ",").replace(",.", ".")
