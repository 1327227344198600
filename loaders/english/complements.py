"""What a sentence says that its subject is: the complements of "be", with conjuncts, through transparent heads."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

from entailgraph.graph.evidence import CONJUNCT, DISJUNCT
from entailgraph.graph.names import plain_words, split_head
from entailgraph.graph.wordlists import mapping, words
from entailgraph.loaders.english.parser import NATIONALITY, Parse, places_of
from entailgraph.loaders.english.phrases import Phrase, is_agent, phrase_at, read_phrase
from entailgraph.loaders.english.transparent import (
    QUANTIFIER,
    REWORKINGS,
    introduced,
    kind_of_its_own,
    modified_by_its_type,
    text_from,
)

_BE = ("is", "are", "was", "were")
# After these, "as" brings what a thing is to its users: "a plant that is grown as a vegetable".
USES = ("used", "eaten", "consumed", "grown", "cultivated", "served", "drunk", "worn", "kept", "classified", "classed")
SPECIES = ("species", "subspecies", "genus", "breed", "cultivar")  # what is one of these has members
USED_AS = "used as"  # the wording of a type that was found so
_SELDOM = frozenset("sometimes occasionally formerly once rarely historically originally be been not never".split())
_MEDIA = frozenset("film movie television radio stage screen theatre theater voice".split())
_FIRMS = ("company", "firm", "corporation")
_MAKES = ("makes", "made", "manufactures", "manufactured", "builds", "built")
_NUMBERED = re.compile(r"\d-[a-z]{4,}")  # "a 3-manifold"
_LEGISLATURE = re.compile(
    r"(?:[\w.'’-]+ ){0,4}?(?:Parliament|Senate|House of (?:Representatives|Commons|Delegates|Assembly)|Bundestag"
    r"|Knesset|(?:National|Legislative|State) Assembly|Legislative Council|Legislature|Chamber of Deputies|Lok Sabha)\b"
)


@dataclass(slots=True)
class Complement:
    phrase: Phrase
    types: list[str]
    doubt: str | None = None  # CONJUNCT, DISJUNCT or USED_AS
    outer: int | None = None  # the transparent head through which it was found

    @property
    def rank(self) -> str:
        """The outermost noun, as written: *genus* in "a genus of moths"."""
        return self.phrase.parse.seen[self.phrase.head if self.outer is None else self.outer]


def complements(parse: Parse, start: int, plural: bool = False) -> list[Complement]:
    """The phrase at `start`, and those that are joined to it."""
    found: list[Complement] = []
    shared: list[str] = []
    phrases = list(_coordination(parse, start))
    either = any(parse.word(phrase.start - 1) in ("or", "and/or") for phrase in phrases[1:])
    either = either or (not plural and _is_mixture(phrases))
    for position, phrase in enumerate(phrases):
        if phrase.determiner or (phrase.start > phrases[0].start and _follows_other_words(parse, phrase)):
            shared = []
        if (inner := introduced(phrase, plural)) is not None:
            found += (behind := list(_behind(phrase, inner, DISJUNCT if either else None)))
            # A sequel is still one; and a tribe of Celts is a tribe, where the name gives no type.
            if phrase.noun not in REWORKINGS and (behind or phrase.noun != "tribe"):
                continue
        if _is_medium_of(phrase, phrases[position + 1 :]):
            shared = shared or phrase.far_reaching()
            continue
        doubt = CONJUNCT if _may_modify(phrases[position + 1 :]) else DISJUNCT if either else None
        modifier = modified_by_its_type(phrase)
        if phrase.noun not in ("family", "order", "class") or not modifier:
            found += [Complement(phrase, types, doubt)] if (types := _types(phrase, shared)) else []
        if modifier and (types := _types(modifier, shared)):
            found.append(Complement(modifier, types, doubt, phrase.head))
        shared = shared or phrase.far_reaching()
    return found


def _is_mixture(phrases: list[Phrase]) -> bool:
    """One thing that is "fruits and vegetables", or "a genus of shrubs and trees", has some of each."""
    if len(phrases) < 2 or not all(phrase.is_plural and not phrase.determiner for phrase in phrases):
        return False
    parse = phrases[0].parse
    return parse.word(phrases[-1].start - 1) == "and" and "one" not in parse.seen[: phrases[0].start]


def _behind(outer: Phrase, start: int, doubt: str | None) -> Iterator[Complement]:
    """The types that a transparent head introduces, and the kind that it makes with the first of them."""
    blockers = [word for word in outer.far_reaching() if word.islower()]
    for position, complement in enumerate(complements(outer.parse, start)):
        complement.outer = outer.head
        complement.doubt = complement.doubt or doubt
        complement.types = [" ".join([*blockers, kind]) for kind in complement.types]
        yield complement
        if position == 0 and not complement.doubt and (kind := kind_of_its_own(outer, complement.phrase)):
            yield Complement(outer, [" ".join([*blockers, kind])])


def uses(parse: Parse, types: list[Complement]) -> list[Complement]:
    """What the subject is "used as" or "eaten as", where no other common noun stands between it and those words."""
    found = []
    own = {0, *(each.phrase.head for each in types), *(each.outer for each in types)}
    for index, word in enumerate(parse.seen):
        if word not in USES or _SELDOM.intersection(parse.seen[max(index - 2, 0) : index]):
            continue
        start = index + 1 + (parse.tag(index + 1) == "RB")
        noun = max((at for at in range(index) if parse.tags[at] in ("NN", "NNS")), default=0)
        is_rank = parse.seen[noun] in ("family", "genus", "order", "group")
        if parse.word(start) == "as" and (noun in own or is_rank) and parse.word(start + 1) not in ("the", "part"):
            found += [each for each in complements(parse, start + 1) if not each.doubt and not each.phrase.is_name]
    for complement in found:
        complement.doubt = USED_AS
    return found


def _may_modify(following: list[Phrase]) -> bool:
    """In "a film, stage and radio actor", the list leads without an article to a noun with a modifier."""
    return any(phrase.start < phrase.head for phrase in takewhile(lambda phrase: not phrase.determiner, following))


def _is_medium_of(phrase: Phrase, following: list[Phrase]) -> bool:
    """A person is no medium and no genre, so in "a movie, stage and voice actor" these only say what kind of actor."""
    is_medium = phrase.noun in _MEDIA or phrase.noun in mapping("genres")
    return (
        is_medium and _may_modify(following) and any(is_agent(each.noun) or each.noun == "band" for each in following)
    )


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
    phrase = read_phrase(parse, 0) if parse.word(0) in ("The", "A", "An") or parse.tag(0) == "NNP" else None
    if not phrase or phrase.head <= bool(phrase.determiner) or phrase.is_name or phrase.is_plural:
        return []
    written = parse.words[bool(phrase.determiner) : phrase.head + 1]
    subject, name = "".join(plain_words(" ".join(written))), "".join(plain_words(title))
    if written[0].islower() and subject.endswith(name):
        return []  # "A sea lion eats fish" does not say that it is a lion
    is_title = name in subject and (bool(phrase.determiner) or subject.startswith(name))
    has_verb = parse.tag(phrase.head + 1) in (("VBZ", "VBD", "VBN", "MD") if phrase.determiner else ("VBZ",))
    alone = Phrase(parse, phrase.head, phrase.head)
    return [Complement(alone, _types(alone, []))] if has_verb and name and is_title else []


def root_complements(parse: Parse, plural: bool) -> list[Complement]:
    """Those of a text without a verb: "Capital of France". "Career statistics" defines no single thing."""
    root = parse.deps.index("ROOT") if "ROOT" in parse.deps else 0
    phrase = read_phrase(parse, 0)
    if phrase and phrase.noun == "question" and phrase.is_plural:
        return []  # "Questions about X" says what a tag is for, and not what X is
    if phrase and phrase.head >= root and parse.tags[root].startswith("NN") and (plural or not phrase.is_plural):
        return complements(parse, 0)
    return []


def _coordination(parse: Parse, start: int) -> Iterator[Phrase]:
    first = start
    while parse.tag(first) == "RB" and parse.word(first) not in ("not", "never", "no"):
        first += 1
    if quantifier := QUANTIFIER.match(text_from(parse, first)):
        start = first + quantifier[0].count(" ")
    phrase = read_phrase(parse, start)
    heads = []
    while phrase:
        yield phrase
        heads.append(phrase.head)
        phrase = _adjacent_conjunct(phrase) or _distant_conjunct(parse, heads) or _second_of_both(parse, first, heads)


def _second_of_both(parse: Parse, first: int, heads: list[int]) -> Phrase | None:
    """ "Both" promises a second type, so it needs no parse: "both a study of stars and an art"."""
    if parse.word(first) != "both" or len(heads) > 1:
        return None
    joints = (at for at in range(heads[0], len(parse.seen)) if parse.seen[at : at + 2] in (("and", "a"), ("and", "an")))
    return next((read_phrase(parse, joint + 1) for joint in joints), None)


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
        in_list |= following.determiner in ("a", "an")  # an apposition says what the subject is once more
        if (
            not in_list
            or following.is_name
            or following.determiner == "the"
            or parse.tag(start) in ("RB", "VBN", "VBG")
        ):
            return None
    return following


def _is_verb_with_object(phrase: Phrase) -> bool:
    """ "And hosts concerts" is one. After "is", "and lead mine" cannot be."""
    parse = phrase.parse
    may_be_verb = parse.tags[phrase.start] != "NN" or parse.word(1) != "is"
    return (may_be_verb and parse.deps[phrase.head] == "dobj") or parse.word(phrase.head + 1) in ("a", "an", "the")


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


def _types(phrase: Phrase, shared: list[str]) -> list[str]:
    parse, noun = phrase.parse, phrase.noun
    following = parse.word(phrase.head + 1)
    if phrase.is_name and not _is_title(phrase):
        return []
    if phrase.is_binomial:
        return [" ".join(parse.words[phrase.head - 1 : phrase.head + 1])]
    if parse.seen[phrase.head] in ("people", "peoples") and (
        phrase.determiner or following not in ("who", "whose", "that")
    ):
        is_a_people = phrase.determiner in ("a", "an") or parse.seen[phrase.head] == "peoples"
        return ["ethnic group"] if is_a_people else []
    if noun == "member" and following == "of" and _LEGISLATURE.match(" ".join(parse.words[phrase.head + 2 :])):
        return ["politician"]
    if noun in words("person_words") or (noun == "one" and following == "who"):
        return [" ".join([*(word for word in phrase.far_reaching() if word.islower()), "person"])]
    if len(noun) < 2 or not (noun[0].isalpha() or _NUMBERED.fullmatch(noun)):
        return []
    types = phrase.types(shared)
    if noun in words("empty_types") and not (noun == "type" and following in ("that", "which", "where", "without")):
        is_compound = parse.tags[phrase.head - 1] in ("NN", "NNS") and following != "of"
        types = [kind for kind in types if " " in kind and is_compound]
    if noun in _FIRMS and following in ("that", "which"):
        return [*types, *_by_its_products(parse, phrase.head + 2)]
    return [*_with_complement(phrase), *types] if following == "of" else types


def _by_its_products(parse: Parse, verb: int) -> Iterator[str]:
    """*Car maker* and *truck maker*, for a company "that makes cars and trucks"."""
    for product in _coordination(parse, verb + 1) if parse.word(verb) in _MAKES else ():
        if product.is_plural and not product.determiner and not product.is_name:
            is_compound = product.start < product.head and parse.tags[product.head - 1] == "NN"
            yield " ".join([*parse.words[product.head - is_compound : product.head], product.noun, "maker"])


def _with_complement(phrase: Phrase) -> list[str]:
    """*Body of water*, *branch of computer science*; and *car maker* for "a maker of cars"."""
    parse = phrase.parse
    inner = read_phrase(parse, phrase.head + 2)
    if inner and phrase.noun == "part" and inner.noun == "body" and inner.determiner == "the":
        return ["body part"]
    if not inner or inner.determiner or phrase.is_name or inner.head > inner.start + 1:
        return []
    if phrase.noun == "piece" and parse.tags[inner.start] in ("JJ", "VBN"):
        inner = Phrase(parse, inner.head, inner.head)  # a piece of coloured cloth is a piece of cloth
    tags, written = parse.tags[inner.start : inner.head + 1], parse.words[inner.start : inner.head + 1]
    if not all(word.islower() for word in written) or tags[0] not in ("NN", "NNS", "JJ"):
        return []
    blockers = [word for word in phrase.far_reaching() if word.islower()]
    if parse.tag(inner.head + 1) == "CC" and inner.start < inner.head:
        return []
    if phrase.noun in words("makers"):
        return [" ".join([*blockers, *written[:-1], inner.noun, phrase.noun])]
    is_mass = tags[-1] == "NN" or (inner.noun == written[-1] and inner.noun.endswith("ics"))
    if not is_mass or (tags[0] == "JJ" and phrase.noun not in ("branch", "field")):
        return []
    return [" ".join([*blockers, phrase.noun, "of", *written])]


def _is_title(phrase: Phrase) -> bool:
    """Whether a capitalised head is still a type: "a Senator" and "King of Spain", but not "Paris" or "an American"."""
    parse = phrase.parse
    if parse.seen[phrase.head] == NATIONALITY or places_of(phrase.noun.capitalize()):
        return False
    before = parse.word(phrase.start - 1)
    return (
        phrase.determiner in ("a", "an")
        or parse.word(phrase.head + 1) in ("of", "from")
        or phrase.start + 1 < phrase.head
        or (phrase.is_plural and before in ("are", "were") and not phrase.determiner)
        or (phrase.is_plural and before == "of" and parse.word(phrase.start - 2) == "one")
        or (
            phrase.noun in words("capitalised_types")
            and (phrase.determiner == "the" or parse.word(phrase.head + 1) == "in")
        )
        or (before == "of" and not phrase.determiner and parse.tag(phrase.start - 2).startswith("NN"))
        or (phrase.noun in words("designators") and parse.word(phrase.head + 1) in ("for", "that", "which"))
        or (phrase.noun.isupper() and phrase.determiner == "the" and parse.word(phrase.head + 1) in ("or", "that"))
    )


def designator(name: str) -> str | None:
    """The word of a name that says what its bearer is: *river* in "Hudson River", *battle* in "Battle of Hastings"."""
    before, head, after = split_head(name.partition(", ")[0].removeprefix("The "))
    if (before == "" and not after.startswith(" of ")) or after.startswith((" at the ", " in the ")):
        return None  # "Czech Republic at the Olympics" is no republic
    noun = head if head.isupper() else head.lower()
    if before.startswith(("Lake ", "River ")) and noun not in words("designators"):
        return before.split()[0].lower() if before.count(" ") == 1 else None
    return noun if noun in words("designators") else None
