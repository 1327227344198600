"""pronoun: an opening that calls its person "she" is about a woman. So is one that calls her an actress."""

import re
from collections.abc import Iterator

from entailgraph.graph.evidence import Rule
from entailgraph.graph.relations import GENDER
from entailgraph.graph.wordlists import mapping
from entailgraph.loaders.english.definition import Definition
from entailgraph.loaders.entry import Entry
from entailgraph.loaders.methods.topic import Topic, topic_of, type_nouns

_PRONOUN = re.compile(r" (?:([Ss]he|[Hh]er)|[Hh](?:e|is))(?= )")
_MAJORITY = 3  # times as many pronouns of one gender as of the other; the rest speak of other people
_SHOWN = 60  # characters on each side of the first pronoun


def rules(entry: Entry, definition: Definition) -> Iterator[Rule]:
    if topic_of(entry, definition) is not Topic.PERSON:
        return
    gendered = mapping("gendered_nouns")
    if gender := next(filter(None, map(gendered.get, type_nouns(definition))), None):
        yield Rule(entry.title, gender, "pronoun", GENDER, definition.sentence, named=False)
        return
    text = (entry.opening or entry.lead).replace("\n", " ")
    pronouns = list(_PRONOUN.finditer(text))
    alike = [pronoun for pronoun in pronouns if bool(pronoun[1]) == bool(pronouns[0][1])]
    if alike and len(alike) >= _MAJORITY * (len(pronouns) - len(alike)):
        gender = "woman" if alike[0][1] else "man"
        yield Rule(entry.title, gender, "pronoun", GENDER, _words_around(text, alike[0].start()), named=False)


def _words_around(text: str, index: int) -> str:
    start = text.rfind(". ", max(index - _SHOWN, 0), index + 1) + 1 or text.rfind(" ", 0, max(index - _SHOWN, 0)) + 1
    end = text.find(". ", index, index + _SHOWN) + 1 or text.find(" ", index + _SHOWN) + 1 or len(text)
    return text[start:end].strip()
