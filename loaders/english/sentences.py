"""The first sentences of a text, and the asides in their brackets."""

import re
from collections.abc import Iterator

from entailgraph.graph.wordlists import words

LONGEST_SENTENCE = 1200

# A search skips quickly to a pattern that begins with one set of characters.
_MARK = re.compile(r"""[()\[\]\n.!?](?:(?<![.!?])|["”’']?(?=\s+["“‘'(]?[^\W_]|\s*$))""")
_LAST_WORD = re.compile(r"[\w.]*$")
_DOTTED = re.compile(r"(?:\w{1,2}\.)*[^\W\d]")
_NEW_SENTENCE = re.compile(r"\s+(?:It|Its|He|She|His|Her|They|The|This|These|In|As|At)\b(?!\.)")
_BRACKETED = re.compile(r"\s*+(?:\(([^()]*)\)|\[([^\[\]]*)\]|—([^—]{2,120})—(?=\s*(?:is|are|was|were) ))")
# Plain words in square brackets belong to the sentence, unlike a pronunciation or "[citation needed]".
_INSERTED = re.compile(r"(?<!\S)\[+(?!sic|[^\]]*needed)([a-z -]{3,})\]+")
_QUOTED = re.compile(r"(?<!\S)‘([^‘’]{1,60})’(?!\w)")
_DOUBLED = re.compile(r"is (?<= is is )|was (?<= was was )|the (?<= the )(?=an? [a-z])")  # slips of editing
_STRANDED = re.compile(r"[\s,](?:(?<!,)\s*+(?=[,;:.](?:\s|$))|(?<=,\s)\s*+,|(?<=,,))")


def sentences(text: str, title: str = "", whole: bool = False) -> Iterator[str]:
    """No sentence ends inside brackets, after an abbreviation, or within the title (*Oklahoma! The Musical*)."""
    text = (text if whole else text[: 3 * LONGEST_SENTENCE]).replace("\u200b", "").strip()
    found = text.find(title, 0, len(title) + 40) if title else -1
    protected = range(found, found + len(title) - title.endswith(".")) if found >= 0 else range(0)
    start = depth = 0
    for mark in _MARK.finditer(text):
        sign = mark[0][0]
        if sign in "([":
            depth += text.find(")" if sign == "(" else "]", mark.end(), mark.end() + 400) >= 0
        elif sign in ")]":
            depth = max(depth - 1, 0)
        elif not depth and mark.start() not in protected and _ends_sentence(text, mark):
            if sentence := text[start : mark.end()].strip():
                yield sentence[:LONGEST_SENTENCE]
            start = mark.end()
    if rest := text[start:].strip():
        yield rest[:LONGEST_SENTENCE]


def _ends_sentence(text: str, mark: re.Match[str]) -> bool:
    following = text[mark.end() : mark.end() + 4].lstrip()
    if following[:1].islower():
        return False
    if mark[0][0] != ".":
        return not following.startswith("(")
    word = text[max(mark.start() - 12, 0) : mark.start()].rpartition(" ")[2]
    if not word.isalnum():
        word = last[0] if (last := _LAST_WORD.search(word)) else ""
    if word.lower() in words("abbreviations") or _DOTTED.fullmatch(word):
        return bool(_NEW_SENTENCE.match(text, mark.end()))
    return True


def without_asides(sentence: str) -> tuple[str, list[str]]:
    """The sentence less what stands in brackets, and what stood there."""
    asides: list[str] = []

    def take(match: re.Match[str]) -> str:
        asides.append(match[1] or match[2] or match[3] or "")
        return " " if match.string[match.end() : match.end() + 2] in ("is", "wa", "ar", "we") else ""

    sentence = _INSERTED.sub(r" \1 ", sentence) if "[" in sentence else sentence
    sentence = _QUOTED.sub(r'"\1"', sentence) if "‘" in sentence else sentence
    removed = 1
    while removed and ("(" in sentence or "[" in sentence or "—" in sentence):
        sentence, removed = _BRACKETED.subn(take, sentence)
    sentence = _DOUBLED.sub("", " ".join(_STRANDED.sub("", sentence).split()))
    return sentence.replace(" is kind of ", " is a kind of "), asides
