"""listed-kind: the article on a type names its kinds, as in "Common vegetables include cabbage and leeks"."""

import re
from collections.abc import Iterator

from entailgraph.graph.evidence import Rule
from entailgraph.graph.names import key, singular, singular_phrase, split_qualifier
from entailgraph.graph.relations import IS_A
from entailgraph.graph.wordlists import words
from entailgraph.loaders.english.definition import Definition
from entailgraph.loaders.english.parser import parse
from entailgraph.loaders.english.sentences import sentences, without_asides
from entailgraph.loaders.entry import Entry
from entailgraph.loaders.methods.pages import declaration

_MAY_LIST = re.compile(r"includ|such as|xample| like |(?:ypes|inds|orms) of| other ")
_KINDS = r"(?:examples?|types?|kinds?|varieties|forms)"
_PHRASE = r"(?P<type>[a-z-]+(?: [a-z-]+){0,4}?)"
_INCLUDE = r"(?:includes?|are):?"
_PRAISE = (
    r"(?:(?:the|some|a few|most|more|common|well-known|familiar|typical|main|major|other|popular|many|two|three) )*"
)
# In each, `type` must be the title. The list follows the match.
_BEFORE_A_LIST = [
    re.compile(rf"^{_PRAISE}{_KINDS} of {_PHRASE} {_INCLUDE} "),
    re.compile(rf"\b{_KINDS} of {_PHRASE}(?:,? (?:such as|including|like|for example,?)|:) "),
    re.compile(rf"(?:^|\b(?=many|some|other|common|most)){_PRAISE}{_PHRASE}(?<=s),? (?:such as|like|including) "),
    re.compile(rf"^{_PRAISE}{_PHRASE}(?<=s) include:? "),
]
_BARE_EXAMPLES = re.compile(rf"{_PRAISE}examples {_INCLUDE} ")
_AFTER_A_LIST = [
    re.compile(rf"(?:for example, )?(?P<list>[a-z, -]+) are (?:all |both )?{_PRAISE}{_KINDS} of {_PHRASE}\."),
    re.compile(rf"for example, (?P<list>[a-z, -]+) are (?:all |both )?{_PHRASE}[.,]"),
]
_NEXT_ITEM = re.compile(r",? (?:and|or|as well as) |, ")
_ITEM = re.compile(r"(?:(?:the|an?) )?([a-z][a-z-]+(?: [a-z][a-z-]+){0,2})(?:[.;]|$)")
_SMALL_WORD = re.compile(r"\b(?:of|in|on|at|to|by|for|as|is|are|was|can|may|it|so|etc|any|all|not|but)\b")


def rules(entry: Entry, definition: Definition) -> Iterator[Rule]:
    text, name = entry.opening or entry.lead, split_qualifier(entry.title)[0]
    if not (name[1:].islower() and _MAY_LIST.search(text)):
        return
    for number, sentence in enumerate(sentences(text, name, whole=True)):
        if not _MAY_LIST.search(sentence):
            continue
        said = without_asides(sentence)[0]
        kinds = _kinds(
            said[:1].lower() + said[1:], key(name), follows_definition=number == 1 and bool(definition.types())
        )
        if kinds and not declaration(entry, definition).named:
            for kind in kinds:
                yield Rule(kind, entry.title, "listed-kind", IS_A, sentence, named=False, target=entry.title)


def _kinds(sentence: str, name: str, follows_definition: bool) -> list[str]:
    """Further on, "Examples include" may be of anything that has been mentioned since."""
    if follows_definition and (bare := _BARE_EXAMPLES.match(sentence)):
        return _items(sentence[bare.end() :], name)
    for pattern in _BEFORE_A_LIST:
        if (found := pattern.search(sentence)) and _is_title(found["type"], name):
            return _items(sentence[found.end() :], name)
    found = next(filter(None, (pattern.match(sentence) for pattern in _AFTER_A_LIST)), None)
    return _items(found["list"], name) if found and _is_title(found["type"], name) else []


def _is_title(phrase: str, name: str) -> bool:
    return key(re.sub("^(?:an?|the) ", "", phrase)) == name


def _items(text: str, name: str) -> list[str]:
    """The plain nouns that a list begins with. It ends with the one after "and", or where other words come in."""
    items: list[str] = []
    start = 0
    for joiner in [*_NEXT_ITEM.finditer(text), None]:
        item = _ITEM.match(text[start : joiner.start() if joiner else None])
        if not item or _SMALL_WORD.search(item[1]) or words("function_words").intersection(item[1].split()):
            break
        items.append(item[1])
        if not joiner or item[0].endswith((".", ";")) or (len(items) > 1 and not text.endswith(", ", 0, start)):
            break
        start = joiner.end()
    return [
        kind for kind in map(singular_phrase, _nouns(items, name)) if kind != name and kind not in words("empty_nouns")
    ]


def _nouns(items: list[str], name: str) -> list[str]:
    """In "red, white and sparkling wines" or "wet, dry and gel", the single words are modifiers.

    Few sentences come this far, so each can afford a parse of its own.
    """
    if not items:
        return []
    parsed = parse([f"It is about {', '.join(items)}."])[0]
    tags = dict(zip(parsed.words, parsed.tags, strict=True))
    nouns = [item for item in items if tags.get(item.rpartition(" ")[2], "NN").startswith("NN")]
    shares_head = " " in items[-1] and key(items[-1]).endswith(name.rpartition(" ")[2])
    if len(nouns) == len(items) and not shares_head:
        return nouns
    return [item for item in nouns if " " in item or singular(item) != item]
