"""The stretches of an opening that speak of its subject, and not of something else that it mentions."""

import re
from collections.abc import Iterator

from entailgraph.graph.names import split_qualifier
from entailgraph.loaders.english.definition import Definition
from entailgraph.loaders.english.sentences import sentences, without_asides
from entailgraph.loaders.english.subject import Subject
from entailgraph.loaders.entry import Entry
from entailgraph.loaders.methods.topic import VESSEL, Topic, type_nouns

_BEFORE_SUBJECT = re.compile(r" (?:(?<=, )|(?<=\d{4} ))")
_PARTICIPLE = re.compile(r"(?:Born|Built|Written|Starring|Set|A member|[A-Z][a-z]+ed) ")
_SYNONYMS = [
    {"film", "movie"},
    {"series", "show", "sitcom", "program", "programme"},
    {"band", "group"},
    {"song", "single"},
    {"book", "novel"},
    {"club", "team"},
    {"city", "town", "village", "municipality"},
]
# From here on, the words are about something else, or are not stated as true.
_ELSEWHERE = "whose|where|when|while|because|although|not|never|but"
_END_FOR_A_PERSON = re.compile(
    rf"[; ](?:(?<=;)|(?<=, )(?:which|who)\b|(?:{_ELSEWHERE}|married"
    r"|(?:his|her) (?:father|mother|son|daughter|wife|husband|brother|sister|parents|family))\b)"
)
_END_FOR_A_THING = re.compile(
    rf"[; ](?:(?<=;)|(?<=, )which\b|(?:{_ELSEWHERE}|who|after|before|named|based (?:up)?on|adapt\w+|rema[kd]e|sequel"
    r"|prequel|inspired|covered|version|follow\w+|successor|replac\w+|tells|includes?|contains?|home (?:of|to))\b)"
)


def clauses(entry: Entry, definition: Definition, topic: Topic) -> Iterator[tuple[str, str]]:
    """Each sentence about the subject, with the words that it says of it."""
    name = split_qualifier(entry.title)[0]
    text = entry.opening or entry.lead
    frame = definition.first.frame
    is_defined = frame.subject is not Subject.OTHER_THING
    if is_defined and definition.sentence:
        sentence = without_asides(definition.sentence)[0] if definition.asides else definition.sentence
        yield definition.sentence, about_subject(sentence.replace(frame.mention, "", 1), topic)
        text = text.partition(definition.sentence)[2]
    subjects = _subjects(name, definition, topic)
    for sentence in sentences(text, whole=True):
        if found := _subject_in(sentence, subjects):
            said = without_asides(sentence[found.stop :])[0] if "(" in sentence else sentence[found.stop :]
            yield sentence, about_subject(said, topic)
            if found.start and _PARTICIPLE.match(sentence):
                yield sentence, about_subject(sentence[0].lower() + sentence[1 : found.start], topic)


def about_subject(words: str, topic: Topic) -> str:
    end = (_END_FOR_A_PERSON if topic is Topic.PERSON else _END_FOR_A_THING).search(words)
    return words[: end.start()] if end else words


def _subjects(name: str, definition: Definition, topic: Topic) -> tuple[str, ...]:
    """The ways to name the subject again, in lower case."""
    name = name.partition(", ")[0].lower()
    if topic is Topic.PERSON:
        return "he ", "she ", f"{name} ", f"{name.rpartition(' ')[2]} "
    nouns = set(type_nouns(definition)[:1])
    nouns = nouns.union(*(alike for alike in _SYNONYMS if alike & nouns))
    others = ["they "] if definition.first.frame.plural or nouns & {"band", "club"} else []
    others += ["she "] if topic is Topic.OTHER and VESSEL.search(definition.sentence) else []
    named = (f"{name} ", f"the {name} ", f'"{name}" ')
    return "it ", *named, *others, *(f"{article} {noun} " for noun in nouns for article in ("the", "this"))


def _subject_in(sentence: str, subjects: tuple[str, ...]) -> range | None:
    """Where the sentence names the subject, at its start or after the words that lead up to it."""
    leads_up = sentence.startswith(("In ", "On ", "From ", "Since ", "After ", "As ")) or _PARTICIPLE.match(sentence)
    lower = sentence.lower()
    if len(lower) != len(sentence):
        lower = sentence[:1].lower() + sentence[1:]
    for start in [0, *(found.end() for found in _BEFORE_SUBJECT.finditer(sentence))] if leads_up else [0]:
        if lower.startswith(subjects, start):
            end = start + max(len(subject) for subject in subjects if lower.startswith(subject, start))
            if sentence[end : end + 1].islower():
                return range(start, end)
    return None
