"""What a sentence says that its subject is: the complements of "be", with conjuncts, through transparent heads."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

from entailgraph.graph.evidence import CONJUNCT, DISJUNCT
from entailgraph.graph.names import plain_words
from entailgraph.graph.wordlists import mapping, words
from entailgraph.loaders.english.parser import NATIONALITY, Parse
from entailgraph.loaders.english.phrases import Phrase, phrase_at, read_phrase

_BE = ("is", "are", "was", "were")
_QUANTIFIER = re.compile(
    r"(?:one|any|either|each|some|any one|two|three|20|the (?:first|second|third|fourth|last|(?!w)\w{2,}[^r]est)) of "
    r"|among |either |both "
)
_MENTIONED = re.compile(
    r"(?:(?:that|which) is )?(?:\w+ly |often |sometimes )?"
    r"(?:(?:used|given|applied) (?:in \w+ |by \w+ )?(?:to (?:describe|refer to|denote|mean|designate)|for|to)"
    r"|for|of|describing|denoting|meaning|referring to|(?:that|which) (?:describes|refers to|means|denotes)) "
)


@dataclass(slots=True)
class Complement:
    phrase: Phrase
    types: list[str]
    doubt: str | None = None  # CONJUNCT or DISJUNCT
    outer: int | None = None  # the transparent head through which it was found


def complements(parse: Parse, start: int, plural: bool = False) -> list[Complement]:
    """The phrase at `start`, and those that are joined to it."""
    found = []
    shared: list[str] = []
    phrases = list(_coordination(parse, start))
    either = any(parse.word(phrase.start - 1) in ("or", "and/or") for phrase in phrases[1:])
    for position, phrase in enumerate(phrases):
        if phrase.determiner or (phrase.start > phrases[0].start and _follows_other_words(parse, phrase)):
            shared = []
        inner = _behind_transparent_head(phrase, plural)
        if inner is not None:
            for complement in complements(parse, inner):
                complement.outer = phrase.head
                complement.doubt = complement.doubt or (DISJUNCT if either else None)
                blockers = [word for word in phrase.far_reaching() if word.islower()]
                complement.types = [" ".join([*blockers, kind]) for kind in complement.types]
                found.append(complement)
            continue
        if types := _types(phrase, shared):
            may_modify = _may_modify(phrases[position + 1 :])
            found.append(Complement(phrase, types, CONJUNCT if may_modify else DISJUNCT if either else None))
        shared = shared or phrase.far_reaching()
    return found


def _may_modify(following: list[Phrase]) -> bool:
    """In "a film, stage and radio actor", the list leads without an article to a noun with a modifier."""
    return any(phrase.start < phrase.head for phrase in takewhile(lambda phrase: not phrase.determiner, following))


def later_complements(parse: Parse) -> list[Complement]:
    """Those of a further verb with the same subject: "and was leader of"."""
    found = []
    for index in range(3, len(parse.seen) - 1):
        before = index - 1 - (parse.seen[index - 1] in ("also", "currently", "later"))
        is_joined = parse.seen[before] == "and" and parse.deps[index] == "conj" and parse.heads[index] == 1
        if is_joined and parse.seen[index] in _BE and parse.tag(index + 1) != "VBN":
            found += complements(parse, index + 1)
    return found


def subject_complements(parse: Parse, title: str) -> list[Complement]:
    """The noun that ends the subject of "The 1956 Formula One season featured...", where the rest is the title."""
    phrase = read_phrase(parse, 0) if parse.word(0) == "The" else None
    if not phrase or phrase.head < 2 or phrase.is_name or phrase.is_plural or parse.words[1].islower():
        return []
    has_verb = parse.tag(phrase.head + 1) in ("VBZ", "VBD", "VBN", "MD")
    subject, name = "".join(plain_words(" ".join(parse.words[1 : phrase.head + 1]))), "".join(plain_words(title))
    alone = Phrase(parse, phrase.head, phrase.head)
    return [Complement(alone, _types(alone, []))] if has_verb and name in subject else []


def root_complements(parse: Parse, plural: bool) -> list[Complement]:
    """Those of a text without a verb: "Capital of France". "Career statistics" defines no single thing."""
    root = parse.deps.index("ROOT") if "ROOT" in parse.deps else 0
    phrase = read_phrase(parse, 0)
    if phrase and phrase.head >= root and parse.tags[root].startswith("NN") and (plural or not phrase.is_plural):
        return complements(parse, 0)
    return []


def _coordination(parse: Parse, start: int) -> Iterator[Phrase]:
    if quantifier := _QUANTIFIER.match(_text_from(parse, start, skip_adverbs=True)):
        while parse.tags[start] == "RB":
            start += 1
        start += quantifier[0].count(" ")
    phrase = read_phrase(parse, start)
    heads = []
    while phrase:
        yield phrase
        heads.append(phrase.head)
        phrase = _adjacent_conjunct(phrase) or _distant_conjunct(parse, heads)


def _adjacent_conjunct(phrase: Phrase) -> Phrase | None:
    parse = phrase.parse
    start = phrase.head + 1
    start += parse.word(start) == ","
    joined = parse.word(start) in ("and", "or", "and/or", "&", "/")
    start += joined
    if start == phrase.head + 1:
        return None
    following = read_phrase(parse, start)
    if following is None or parse.deps[following.head] in ("nsubj", "nsubjpass") or _is_verb_with_object(following):
        return None
    if not joined:
        # After a bare comma, only a list goes on: not "a city, capital of..." but "a poet, critic and editor".
        in_list = parse.word(following.head + 1) in (",", "and", "or", ".") or parse.deps[following.head] == "conj"
        if (
            not in_list
            or following.is_name
            or following.determiner == "the"
            or parse.tag(start) in ("RB", "VBN", "VBG")
        ):
            return None
    return following


def _is_verb_with_object(phrase: Phrase) -> bool:
    return phrase.parse.deps[phrase.head] == "dobj" or phrase.parse.word(phrase.head + 1) in ("a", "an", "the")


def _distant_conjunct(parse: Parse, heads: list[int]) -> Phrase | None:
    """In "a city in France and the capital of Savoy", the parse knows what "and" joins."""
    for child in range(heads[-1] + 2, len(parse.deps)):
        if parse.deps[child] == "conj" and parse.heads[child] in heads and parse.tags[child].startswith("NN"):
            phrase = phrase_at(parse, child)
            # After a common noun, "and the" more often continues that noun's list.
            is_apart = phrase.determiner in ("a", "an") or (
                phrase.determiner and not parse.word(phrase.start - 2).islower()
            )
            if is_apart and parse.word(phrase.start - 1) in ("and", "or") and not phrase.is_name:
                return phrase
    return None


def _follows_other_words(parse: Parse, phrase: Phrase) -> bool:
    return parse.tag(phrase.start - 1) not in ("CC", ",")


def _text_from(parse: Parse, start: int, skip_adverbs: bool = False) -> str:
    while skip_adverbs and parse.tag(start) == "RB":
        start += 1
    return " ".join(parse.seen[start : start + 12]).lower()


def _behind_transparent_head(phrase: Phrase, plural: bool) -> int | None:
    """Where the phrase begins that this one only introduces."""
    parse, after = phrase.parse, phrase.head + 1
    kind = mapping("transparent_heads").get(phrase.noun)
    if kind is None or phrase.is_name:
        return None
    if kind == "mention":
        link = _MENTIONED.match(_text_from(parse, after))
        # "A name of a boy" is a name, and so is "the Latin name for Paris".
        if not link or (
            link[0] == "of " and (phrase.determiner != "the" or phrase.noun not in ("name", "alias", "pseudonym"))
        ):
            return None
        start = after + link[0].count(" ")
    elif parse.word(after) == "of":
        start = after + 1
    else:
        return None
    if _QUANTIFIER.match(_text_from(parse, start)):
        return start
    inner = read_phrase(parse, start)
    if inner is None or (inner.is_name and not inner.is_plural) or (inner.determiner == "the" and kind != "mention"):
        return None
    if (kind == "rank" and not inner.is_plural) or (kind == "collection" and not (plural and inner.is_plural)):
        return None
    return start


def _types(phrase: Phrase, shared: list[str]) -> list[str]:
    parse, noun = phrase.parse, phrase.noun
    following = parse.word(phrase.head + 1)
    if phrase.is_name and not _is_title(phrase):
        return []
    if parse.seen[phrase.head] in ("people", "peoples") and (phrase.determiner or following not in ("who", "that")):
        return []  # a people is no person
    if noun in words("person_words") or (noun == "one" and following == "who"):
        return [" ".join([*(word for word in phrase.far_reaching() if word.islower()), "person"])]
    if len(noun) < 2 or not noun[0].isalpha():
        return []
    types = phrase.types(shared)
    if noun in words("empty_types"):
        types = [kind for kind in types if " " in kind and parse.tags[phrase.head - 1] == "NN" and following != "of"]
    if following == "of" and (noun in words("empty_types") or noun in words("vague_types")):
        inner = read_phrase(parse, phrase.head + 2)
        blockers = [word for word in phrase.far_reaching() if word.islower()]
        if inner and inner.start == inner.head and not inner.is_plural and parse.tags[inner.head] == "NN":
            types.insert(0, " ".join([*blockers, noun, "of", parse.words[inner.head]]))
    return types


def _is_title(phrase: Phrase) -> bool:
    """Whether a capitalised head is still a type: "a Senator" and "King of Spain", but not "Paris" or "an American"."""
    parse = phrase.parse
    if parse.seen[phrase.head] == NATIONALITY:
        return False
    return (
        phrase.determiner in ("a", "an")
        or parse.word(phrase.head + 1) in ("of", "from")
        or phrase.start + 1 < phrase.head
    )
