"""The names that a page's first sentence sets in bold."""

import re

from entailgraph.loaders import limits
from entailgraph.loaders.english.sentences import sentences
from entailgraph.loaders.wiki import markup

_BOLD = re.compile(r"'''(.+?)'''(?!')")
_BOLD_TAG = re.compile(r"</?(?:b|strong)>", re.IGNORECASE)
# One name may be bold in parts: '''James''' "'''Jim'''" '''Carrey''', '''William''' ('''Bill''') '''Gates'''.
_WITHIN_A_NAME = re.compile(r"'''(?: \('''([^'()]++)'''\) |([\"”]?(?: |&nbsp;)[\"“]?))'''(?!')")
_BRACKET = re.compile(r"\([^()]*+\)")
_PART_OF_A_WORD = re.compile(r"\w'''\w{3}")


def bold_names(styled: str, text: str, title: str) -> list[str]:
    """`styled` is the lead with its emphasis, and `text` the same as plain text."""
    if "<" in styled:
        styled = _BOLD_TAG.sub("'''", styled)
    joined = _WITHIN_A_NAME.sub(lambda gap: gap[2] or f" ({gap[1]}) ", styled)
    names = dict.fromkeys(map(_name, _BOLD.findall(joined)))
    if list(names) in ([], [title]):
        return list(names)
    # No sentence ends within its first name, whatever full stops that has.
    first = next(sentences(text, next(iter(names))), "")
    found = [name for name in names if name in first and (name == title or _could_be_a_name(name))]
    # Bold parts of words spell out an abbreviation, and so may the bold words among them.
    spelling = {bracket for bracket in _BRACKET.findall(joined) if _PART_OF_A_WORD.search(bracket)}
    spelt = {_name(bold) for bracket in spelling for bold in _BOLD.findall(bracket)}
    return [name for name in found if name not in spelt and _stands_whole(name, first)]


def _name(bold: str) -> str:
    name = markup.plain(bold).strip(" ,;:")
    return name[1:-1].strip() if re.fullmatch('["“][^"“”]+["”]', name) else name


def _could_be_a_name(name: str) -> bool:
    return 1 < len(name) <= limits.TERM_CHARACTERS and any(map(str.isalpha, name))


def _stands_whole(name: str, sentence: str) -> bool:
    """Not the first letters of a word, as where '''Am'''pere explains an abbreviation. A plural may follow."""
    before, found, after = sentence.partition(name)
    while found:
        if not before[-1:].isalpha() and not after.removeprefix("es").removeprefix("s")[:1].isalpha():
            return True
        before, found, after = (name[-1] + after).partition(name)
    return False
