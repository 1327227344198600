"""all-nouns: every other noun of a definition, with the dependency path that leads to it from the title.

*Abbey Road is an album released by The Beatles* gives Abbey Road ⇒ The Beatles along `released by`. The path tells
the relation here, and the band once all paths have been counted.
"""

import re
from collections.abc import Iterator

from entailgraph.graph.evidence import ALL_NOUNS, Rule
from entailgraph.graph.relations import CREATED_BY, FIELD, LOCATED_IN, ORIGIN, PART_OF, REFERS_TO
from entailgraph.graph.wordlists import words
from entailgraph.loaders.english.definition import Definition
from entailgraph.loaders.english.parser import NAME, NATIONALITY, NUMBER, YEAR, Parse, places_of
from entailgraph.loaders.english.phrases import Phrase, phrase_at
from entailgraph.loaders.english.subject import Subject
from entailgraph.loaders.entry import Entry

_LONGEST_PATH = 7
_NOUN = "N"  # a noun on the way; prepositions and verbs stand as themselves
_ARGUMENTS = frozenset({"pobj", "dobj", "appos", "conj", "nsubj", "poss", "oprd", "attr"})

_SITUATED = r"(?:(?:located|situated|based|headquartered|lying|lies|found|that is located|which is located) )?"
_FURTHER_PLACES = r"(?: N(?: (?:in|of|within))?)*"
_TO_NAMES = [
    (LOCATED_IN, re.compile(rf"{_SITUATED}(?:in|within|at){_FURTHER_PLACES}")),
    (ORIGIN, re.compile(r"(?:(?:originating|originated|hailing) (?:from|in)|from|formed in)(?: N)*")),
    (CREATED_BY, re.compile(rf"(?:(?:{'|'.join(sorted(words('creating_words')))}) )?by(?: N)?")),
]
_NO_ENTAILMENT = re.compile(r"\b(?:born|died|raised|buried|educated|than|unlike|except|not|between|near|named)\b")
_REST_OF_NAME = re.compile(r"[a-z]{1,3}[-'’][A-Z]")  # "Ain el-Turck" is not Ain
_IN_PART = frozenset("mostly mainly partly partially primarily largely predominantly".split())
_PARTS = frozenset("part member component section portion division subsidiary suburb".split())
_FIELDS = frozenset(
    "branch field subfield professor scholar historian researcher expert specialist subdiscipline".split()
)


def rules(entry: Entry, definition: Definition) -> Iterator[Rule]:
    first = definition.first
    parse, sure = first.parse, first.frame.subject is not Subject.OTHER_THING
    links = {link.anchor: link.title for link in entry.lead_links if not link.to_section}

    def rule(rhs: str, relation: str, path: str, named: bool, target: str | None = None) -> Rule:
        relation, path = (relation, path) if sure else (REFERS_TO, f"other subject {path}")
        return Rule(entry.title, rhs, ALL_NOUNS, relation, definition.sentence, named, links.get(rhs, target), path)

    for domain in re.split(" and | or ", first.frame.domain):
        if domain.islower() and domain.count(" ") < 3 and not domain.startswith(("the ", "a ", "an ", "its ", "some ")):
            yield rule(domain, FIELD, "opening in", named=False)
    for complement in first.complements:
        for place in complement.phrase.places():
            yield rule(place, ORIGIN, "nationality", named=True, target=place)

    types = _type_positions(definition)
    for head in _nouns(parse):
        steps = _path(parse, head, types) if head not in types else None
        if steps is None or _NO_ENTAILMENT.search(path := " ".join(steps[1])):
            continue
        phrase = phrase_at(parse, head)
        if _is_birthplace(phrase):
            continue
        relation = _relation(phrase, parse.seen[steps[0]], path, steps[0] in types)
        if relation == PART_OF and "former" in parse.seen[: steps[0]]:
            relation = REFERS_TO
        if phrase.is_name:
            if name := _name(phrase):
                yield rule(name, relation, path, named=True, target=_with_region(parse, head))
        elif len(phrase.noun) > 2 and phrase.noun not in words("empty_nouns") and _is_no_apposition(parse, head):
            # The head of a field or a whole is seldom one itself: "computer science", but not "science".
            for kind in phrase.types()[: None if relation == REFERS_TO else 1]:
                yield rule(kind, relation, path, named=False)


def paths_between_other_nouns(definition: Definition) -> Iterator[str]:
    """The paths that start at neither the title nor its type, which make a path less telling."""
    parse, types = definition.first.parse, _type_positions(definition)
    nouns = [noun for noun in _nouns(parse) if noun not in types]
    for noun in nouns:
        above = {other for other in nouns if other < noun}
        while above and (steps := _path(parse, noun, above)) and steps[0] in above:
            yield " ".join(steps[1])
            above.remove(steps[0])


def _type_positions(definition: Definition) -> set[int]:
    """The nouns that stand for the title: its types, and the empty heads that would have been."""
    parse = definition.first.parse
    statements = [each for each in (definition.first, *definition.indirect) if each.parse is parse]
    found = [complement for statement in statements for complement in statement.complements]
    positions = {index for each in found for index in range(each.phrase.start, each.phrase.head + 1)}
    return positions | {each.outer for each in found if each.outer is not None} | set(parse.children(1, "attr"))


def _nouns(parse: Parse) -> list[int]:
    return [
        index
        for index in range(1, len(parse.tags))
        if parse.tags[index].startswith("NN")
        and parse.deps[index] in _ARGUMENTS
        and parse.seen[index] not in (YEAR, NUMBER)
    ]


def _path(parse: Parse, noun: int, starts: set[int]) -> tuple[int, list[str]] | None:
    """Where the way up from a noun meets one of `starts` or the main verb, and the words on that way."""
    steps = ["'s"] if parse.deps[noun] == "poss" else []
    index = noun
    while len(steps) <= _LONGEST_PATH:
        joined, above = parse.deps[index] == "conj", parse.heads[index]
        if above in starts or above == index:
            return above, steps[::-1]
        if not parse.tags[above].startswith("NN"):
            if parse.seen[above] not in ("is", "are") and not (joined and parse.tags[index].startswith("VB")):
                steps.append(parse.seen[above])
        elif not joined:
            steps.append(_NOUN)
        index = above
    return None


def _relation(phrase: Phrase, governor: str, path: str, from_type: bool) -> str:
    if path == "of" and governor in _PARTS and (phrase.is_name or (governor == "part" and phrase.determiner)):
        return PART_OF
    if not phrase.is_name:
        is_field = path in ("of", "in") and governor in _FIELDS and not (phrase.determiner or phrase.is_plural)
        is_speciality = path == "specializing in" and not (phrase.determiner or phrase.is_plural)
        return FIELD if is_field or is_speciality else REFERS_TO
    if (_is_one_of_several(phrase) or phrase.parse.word(phrase.start - 2) in _IN_PART) and not path.endswith("by"):
        return REFERS_TO  # what lies "in Europe and Asia" has parts that lie in only one
    if from_type and governor in words("places") and re.fullmatch(f"of{_FURTHER_PLACES}", path):
        return LOCATED_IN
    return next((relation for relation, pattern in _TO_NAMES if pattern.fullmatch(path)), REFERS_TO)


def _is_birthplace(phrase: Phrase) -> bool:
    """In "born in Pisa, in Tuscany" the parse often ties the second place to something else."""
    parse, index = phrase.parse, phrase.start - 1
    while parse.tag(index) in ("IN", "DT", ",", "CD", "NNP"):
        index -= 1
    return parse.word(index) in ("born", "died")


def _is_one_of_several(phrase: Phrase) -> bool:
    parse = phrase.parse
    joined = [phrase.head, *parse.children(phrase.head, "conj")]
    return any(parse.deps[noun] == "conj" and parse.tag(phrase_at(parse, noun).start - 1) == "CC" for noun in joined)


def _name(phrase: Phrase) -> str:
    """A name stays whole: *United Kingdom* gives no *Kingdom*, and *University of Cambridge* no *University*."""
    parse, head = phrase.parse, phrase.head
    name = parse.words[head]
    if (parse.seen[head] == NATIONALITY and name not in places_of(name)) or name.lower() in words("empty_nouns"):
        return ""
    if _starts_longer_name(parse, head - 2) or _REST_OF_NAME.match(" ".join(parse.words[head + 1 : head + 2])):
        return ""
    return f"{name} of {parse.words[head + 2]}" if _starts_longer_name(parse, head) else name


def _starts_longer_name(parse: Parse, index: int) -> bool:
    joined = parse.word(index) == NAME and parse.word(index + 1) == "of" and parse.word(index + 2) == NAME
    if not joined or parse.deps[index] == "attr":
        return False
    before, _, last = parse.words[index].rpartition(" ")
    return not before or last in words("institutions")


def _with_region(parse: Parse, head: int) -> str | None:
    """ "Lockport, New York" is how Wikipedia tells this Lockport from the others."""
    if parse.word(head + 1) == "," and parse.word(head + 2) in (NAME, NATIONALITY):
        return f"{parse.words[head]}, {parse.words[head + 2]}"
    return None


def _is_no_apposition(parse: Parse, head: int) -> bool:
    """In "by the singer Madonna" and "in the state of Ohio", the common noun describes the name, not the title."""
    return parse.word(head + 1) != NAME and (parse.word(head + 1), parse.word(head + 2)) != ("of", NAME)
