"""alias: the other names in the first sentence, bold or not, and those that a glossary lists."""

from collections.abc import Iterator

from entailgraph.graph.evidence import Rule
from entailgraph.graph.names import plain_words, singular_phrase, split_qualifier
from entailgraph.loaders.english.definition import Definition
from entailgraph.loaders.english.subject import Subject, looks_like_a_name, names_in_aside
from entailgraph.loaders.entry import Entry

_MOST_WORDS = 8
_NO_NAME = ("by ", "in ", "as ", "for ", "under ", "with ", "to ", "more ", "formally ")


def rules(entry: Entry, definition: Definition | None) -> Iterator[Rule]:
    title = split_qualifier(entry.title)[0]
    names = [*entry.aliases, *(_names_of_subject(definition, title) if definition else ())]
    sentence = definition.sentence if definition else None
    for name in dict.fromkeys(names):
        if name.casefold().replace('"', "") != title.casefold():
            yield Rule(name, entry.title, "alias", sentence=sentence)


def _names_of_subject(definition: Definition, title: str) -> Iterator[str]:
    framed = definition.first.frame
    if framed.subject is not Subject.TITLE:
        return
    in_asides = [
        name
        for aside in definition.asides
        if 0 < definition.sentence.find(aside) <= len(framed.domain) + len(", ".join(framed.names)) + 12
        for name in names_in_aside(aside)
        if not name.isupper() or _abbreviates(name, title)
    ]
    for name in (*framed.called, *in_asides):
        size = len(name.split())
        if looks_like_a_name(name) and len(name) > 1 and size <= _MOST_WORDS and name[0].isalnum():
            yield name
        elif (
            name.islower()
            and size <= 3
            and name.replace(" ", "").replace("-", "").isalpha()
            and not name.startswith(_NO_NAME)
        ):
            yield singular_phrase(name)


def _abbreviates(letters: str, title: str) -> bool:
    return len(letters) > 1 and letters[0].lower() in [word[0] for word in plain_words(title)[:2]]
