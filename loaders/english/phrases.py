"""Base noun phrases in a parse, and the types that they spell."""

import re
from dataclasses import dataclass
from functools import lru_cache

from entailgraph.graph.plurals import singular
from entailgraph.graph.wordlists import words
from entailgraph.loaders.english.parser import NAME, NATIONALITY, NUMBER, ORDINAL, YEAR, Parse, places_of

_MODIFIER_TAGS = frozenset("JJ JJR JJS CD RB RBS RBR VBN VBG VBD FW HYPH AFX XX ADD SYM".split())
_MODIFIER_DEPS = frozenset({"amod", "compound", "nmod", "nummod", "poss"})
_DETERMINERS = frozenset("a an the any this that some every another his her its their".split())
_AGENT_ENDINGS = ("er", "or", "ist", "ian", "ess", "man", "ant", "ent")
_COMMON_VERBS = frozenset("use pay make need wear take give play call get put keep set receive had have".split())
_BEGIN_CLAUSES = frozenset(
    "having consisting containing comprising involving including providing allowing enabling".split()
)
_ADVERBS_LIKE_NOUNS = frozenset("today nowadays worldwide nationwide overall".split())
_DEGREES = frozenset("highly critically fully heavily slightly partly partially mostly largely formerly".split())
_HOW_COMMON = ("used", "spoken", "grown", "occurring")  # after an adverb: "a widely used tool"
_NAMED_WITH_OF = frozenset("city town village state province commonwealth borough".split())
_PARTS = frozenset("north south east west coast interior".split())
_ACRONYM = re.compile(r"[A-Z]{2,4}s?")
_BINOMIAL = re.compile(r"[A-Z][a-z]+(?:us|um|a|is|es|on|x) [a-z]+(?:us|um|a|is|i|ae|ens|ans)")
_STRANDED = [(preposition, ".") for preposition in ("in", "on", "with", "for", "from", "at", "to")]
_LANGUAGE_NOUNS = frozenset("language word term phrase name translation version dialect alphabet letter".split())


@lru_cache(maxsize=1 << 14)
def _noun(token: str) -> str:
    word = token if token in words("fixed_compounds") else token.rpartition(" ")[2]
    if word[:-1].isupper() and len(word) > 2 and word[0].isalpha():
        return word.removesuffix("s")
    return singular(word.lower() if word[1:].islower() else word)


@dataclass(slots=True)
class Phrase:
    """A noun with what stands before it, as positions in a parse."""

    parse: Parse
    start: int
    head: int

    @property
    def noun(self) -> str:
        """The head word, in the singular. A capital goes, as in "a National Park", unless it has others: "an API"."""
        return _noun(self.parse.words[self.head])

    @property
    def determiner(self) -> str:
        first = self.parse.seen[self.start].lower()
        return first if first in _DETERMINERS else ""

    @property
    def is_name(self) -> bool:
        return self.parse.seen[self.head] in (NAME, NATIONALITY)

    @property
    def is_binomial(self) -> bool:
        """Whether it ends in the Latin name of a species, whose second word is no type: *Brassica napus*."""
        written = " ".join(self.parse.words[self.head - 1 : self.head + 1])
        return not self.determiner and self.parse.word(self.head - 1) == NAME and bool(_BINOMIAL.fullmatch(written))

    @property
    def is_plural(self) -> bool:
        word = self.parse.words[self.head]
        return self.parse.tags[self.head] == "NNS" or singular(word) != word

    def nationalities(self) -> list[str]:
        """The adjectives that say where the thing is from: not those of "an English word" or "France's capital"."""
        seen = self.parse.seen
        return [
            self.parse.words[index]
            for index in range(self._after_possessor(), self.head)
            if seen[index] == NATIONALITY and seen[index + 1] not in _LANGUAGE_NOUNS and not self._is_compared()
        ]

    def places(self) -> list[str]:
        return [place for adjective in self.nationalities() for place in places_of(adjective)]

    def types(self, inherited: list[str] | None = None) -> list[str]:
        """From the whole phrase to its head: *American rock band*, *rock band*, *band*.

        `inherited` are the modifiers of an earlier conjunct that hold for this one too.
        """
        shared = [*(inherited or []), *self.far_reaching()]
        blockers = [word for word in dict.fromkeys(shared) if not places_of(word)]
        origins = [word for word in shared if places_of(word)]
        types = []
        for group in self._modifier_groups():
            whole = [self.parse.words[index] for index in group]
            nouns = next((at for at, index in enumerate(group) if self.parse.tags[index].startswith("NN")), len(group))
            for modifiers in ([*origins, *whole], whole, whole[nouns:]):
                types.append(" ".join([*blockers, *modifiers, *self._capitalised_modifiers(), self.noun]))
        types.append(" ".join([*blockers, self.noun]))
        return list(dict.fromkeys(types))

    def far_reaching(self) -> list[str]:
        """The modifiers that also hold for later conjuncts: "a former American actor and director"."""
        before = self.parse.words[self._after_possessor() : self.head]
        blockers = [word.lower() for word in before if word.lower() in words("non_subsective")]
        if self.parse.word(self.start - 1) == "formerly":
            blockers.append("former")
        blockers += [word.lower() for word in self._capitalised_words() if word.lower() in words("non_subsective")]
        return [*dict.fromkeys(blockers), *self.nationalities()[-1:]]

    def _capitalised_words(self) -> list[str]:
        head = self.parse.words[self.head]
        return [] if head in words("fixed_compounds") else head.split()[:-1]

    def _capitalised_modifiers(self) -> list[str]:
        """*Prime* in "the Prime Minister", which the parser saw as one name."""
        before = [word for word in self._capitalised_words() if word.lower() not in words("non_subsective")]
        return [before[0].lower()] if len(before) == 1 and before[0] in ("Prime", "National", "Chief") else before

    def _is_compared(self) -> bool:
        """ "The largest American city" is American; "the first Australian tour" may be anybody's."""
        return ORDINAL in self.parse.seen[self.start : self.head]

    def _after_possessor(self) -> int:
        marks = [index for index in range(self.start, self.head) if self.parse.tags[index] == "POS"]
        return marks[-1] + 1 if marks else self.start

    def _qualifies_a_participle(self, index: int) -> bool:
        """A "sexually transmitted infection" is no "transmitted infection". An adverb of degree can go."""
        adverb, is_participle = self.parse.seen[index], self.parse.tag(index + 1) == "VBN" and index + 1 < self.head
        is_manner = self.parse.tags[index] == "RB" and adverb.endswith("ly") and adverb not in _DEGREES
        following = self.parse.word(index + 1)
        return is_manner and is_participle and following not in _HOW_COMMON and following not in words("idle_modifiers")

    def _modifier_groups(self) -> list[list[int]]:
        """One group for "rock band", and two for "film and television actor"."""
        groups: list[list[int]] = [[]]
        seen, tags = self.parse.seen, self.parse.tags
        for index in range(self._after_possessor(), self.head):
            word = self.parse.words[index].lower()
            if seen[index] == "," or tags[index] == "CC":
                groups.append([])
            elif self._qualifies_a_participle(index) or not (
                seen[index] in (YEAR, NUMBER, ORDINAL)
                or (seen[index] == NATIONALITY and seen[index + 1] not in _LANGUAGE_NOUNS)
                or tags[index] in ("DT", "CD", "JJS", "RB", "RBS", "RBR", "PRP$", "HYPH", "SYM")
                or tags[index - 1] == "RBS"
                or (seen[index] in _HOW_COMMON and tags[index - 1] == "RB")
                or word in words("idle_modifiers")
                or word in words("non_subsective")
                or word.endswith(("-born", "-winning", "-nominated", "est-selling", "-largest"))
                or (not word[-1].isalnum() and (len(word) == 1 or word[-1] not in "+#."))
            ):
                groups[-1].append(index)
        if {"or", "to"} & {*seen[self.start : self.head]}:  # "a radio or television program" is neither for sure
            return [[] if any(tags[index].startswith("NN") for index in groups[0]) else groups[-1][1:][-4:]]
        return [group[-4:] for group in groups if group] or [[]]


def read_phrase(parse: Parse, start: int) -> Phrase | None:
    """The base noun phrase that begins at `start`. Tags carry it on; the parse decides where they leave doubt."""
    first = start
    while parse.tag(start) == "RB" and parse.word(start) not in ("not", "never", "no"):
        start += 1
    has_determiner = parse.word(start).lower() in _DETERMINERS
    is_verb = not has_determiner and parse.tag(start)[:2] == "VB" and not _modifies(parse, start)
    if is_verb and not (parse.word(first - 1) == "of" and parse.tag(start + 1).startswith(("NN", "JJ"))):
        return None
    head = None
    index = start + has_determiner
    while index < len(parse.tags):
        tag, word = parse.tags[index], parse.seen[index]
        if word == NAME and head is not None and parse.tags[head] == "NN" and not _continues(parse, head, index):
            break
        if has_determiner and index > start + 1 and _begins_clause(parse, index):
            return Phrase(parse, start, index - 1)
        if head is not None and (
            _is_postmodifier(parse, index)
            or (tag == "VBG" and is_agent(parse.seen[head]) and parse.tag(index + 1) != "NN")
        ):
            break
        if (tag.startswith("NN") and word[-1] not in "()\"'") or word == NAME:
            head = index
        elif tag in _MODIFIER_TAGS and word not in ("not", "never"):
            if head is not None and parse.seen[head] == "something":
                break
            if head is not None and not _modifies(parse, index) and not _continues(parse, head, index):
                break
        elif tag == "POS" or (word == "of" and (_is_within_a_modifier(parse, start, index) or _is_owner(parse, index))):
            head = None
        elif word == "," or tag == "CC":
            if parse.word(index + 1) in _DETERMINERS:
                break
            if (
                word == ","
                and has_determiner
                and not is_agent(parse.seen[index - 1])
                and index <= start + 3
                and _only_modifiers_follow(parse, index)
            ):
                head = None
            elif head == index - 1 and (_is_type_itself(parse, head) or not _modifies(parse, head)):
                break
        elif not (head is None and has_determiner and tag in ("VB", "VBP", "VBZ")):  # "a build tool"
            break
        index += 1
    last = index - 1
    if has_determiner and last > start and parse.tags[last] in ("JJ", "VBG", "FW") and parse.seen[last].isalpha():
        # "A rock musical", "a Roman Catholic": nothing follows that the adjective could modify.
        is_noun = head is None or (parse.tags[last] == "JJ" and parse.deps[last] in ("attr", "conj"))
        if is_noun and parse.words[last] not in words("idle_modifiers") | words("postmodifiers"):
            head = last
    if head == last - 1 and parse.tags[last] == "VBG" and parse.tag(index) == "WDT":
        head = last  # "a head covering which..."
    elif head == last and parse.tag(index) == "VBG" and parse.tag(index + 1) == "WDT":
        head = index
    if head is not None and _is_mistagged_noun(parse, head + 1):
        head += 1
    return None if head is None else Phrase(parse, start, head)


def phrase_at(parse: Parse, head: int) -> Phrase:
    """The base noun phrase of a noun that the parse has found."""
    start = head
    while (
        start and parse.deps[start - 1] in (*_MODIFIER_DEPS, "det", "case") and start <= parse.heads[start - 1] <= head
    ):
        start -= 1
    return Phrase(parse, start, head)


def is_agent(noun: str) -> bool:
    """The parser often reads "actor and film director" as it does "stage and film director"."""
    return noun in words("agents") or (noun.endswith(_AGENT_ENDINGS) and noun not in words("not_agents"))


def _is_within_a_modifier(parse: Parse, start: int, of: int) -> bool:
    """A name with "of" may stand before the type: "a Hall of Fame jockey"."""
    is_name = parse.word(start) in ("a", "an") and parse.word(of - 1) == parse.word(of + 1) == NAME
    return is_name and parse.tag(of + 2) == "NN" and not is_agent(parse.words[of - 1].lower())


def _is_owner(parse: Parse, of: int) -> bool:
    """In "the city of Leeds's bus service" the city owns the type. In "the city of Peru's far north" it is the type."""
    if parse.word(of - 1) not in _NAMED_WITH_OF or parse.word(of + 1) != NAME or parse.tag(of + 2) != "POS":
        return False
    owned = read_phrase(parse, of + 3)
    is_apposition = parse.word(of - 2) in ("the", NATIONALITY, NAME)
    return is_apposition and owned is not None and not owned.is_name and owned.noun not in words("places") | _PARTS


def _is_type_itself(parse: Parse, index: int) -> bool:
    """Whether a noun before "and" is a type, whatever the parse says: "a state and cultural region"."""
    is_place = parse.seen[index] in words("places") and parse.word(index + 1) == "and" and parse.tag(index + 2) == "JJ"
    return is_place or is_agent(parse.seen[index])


def _begins_clause(parse: Parse, index: int) -> bool:
    """Whether a clause without "that" begins here: "an ape having long arms", "a tool carpenters use"."""
    word, before = parse.seen[index], parse.seen[index - 1]
    if word in _BEGIN_CLAUSES:
        return (
            parse.tags[index - 1].startswith(("NN", "VB", "JJ"))
            and before.islower()
            and before not in words("postmodifiers")
        )
    if not (word.islower() and before.islower()) or singular(word) == word:
        return False
    if parse.seen[-2:] in _STRANDED and parse.seen[index - 2] in ("a", "an") and parse.tag(index + 1) == "NN":
        return True  # only a clause ends in a preposition: "an oven potters fire clay in"
    if not parse.tags[index - 1].startswith(("NN", "VB")):
        return False
    verb = index + 1 + (parse.tag(index + 1) == "RB")
    if parse.tag(verb) in ("VBP", "VB", "MD"):
        return True
    # A plural modifier, as in "a video games company", is seldom followed by a word that is as often a verb.
    return parse.word(verb) in _COMMON_VERBS and parse.tag(verb + 1) in ("TO", "IN", "WRB", ".", ":")


def _is_mistagged_noun(parse: Parse, index: int) -> bool:
    """The last word of "a Sabre fencer" or "an ice hockey forward who..." is a noun, whatever its tag."""
    word = parse.word(index)
    if parse.tag(index) not in ("JJ", "JJR", "RB", "RBR", "VB", "VBP") or word in words("postmodifiers"):
        return False
    ends_phrase = parse.tag(index + 1) in (",", ".", "WP", "CC")
    if parse.seen[index - 1] == NAME:
        return ends_phrase and word.islower() and parse.tag(index) != "RB"
    is_role = word.endswith(("er", "man", "forward", "steward", "back")) and word not in (
        "later",
        "earlier",
        "together",
        "however",
    )
    return is_role and not is_agent(parse.seen[index - 1]) and parse.word(index + 1) != "than"


def _is_postmodifier(parse: Parse, index: int) -> bool:
    word = parse.seen[index]
    if word in _ADVERBS_LIKE_NOUNS:
        return not parse.tag(index + 1).startswith("NN")
    follows_name = parse.seen[index - 1] == NAME
    is_participle = word.endswith("ed") and not word.endswith("eed") and len(word) > 5
    return (is_participle or (word in words("postmodifiers") and not follows_name)) and parse.tag(index + 1) in (
        "IN",
        "TO",
    )


def _only_modifiers_follow(parse: Parse, comma: int) -> bool:
    """A list of types has an "and". Without one, as in "a free, open-source editor", a comma parts modifiers."""
    end = comma + 1
    while parse.tag(end)[:2] in ("NN", "JJ", ","):
        end += 1
    is_modifier = parse.tag(comma + 1) == "JJ" or "-" in parse.word(comma + 1)
    return is_modifier and parse.tag(end) != "CC" and end > comma + 2 and parse.tags[end - 1].startswith("NN")


def _continues(parse: Parse, head: int, index: int) -> bool:
    """Whether a noun so far only leads up to the real head: "a Boston based company", "a comedy Western film"."""
    if parse.seen[index] == NAME and parse.tag(index + 1) == "POS":
        return True  # "singer Ann Reed's first album"
    if parse.seen[head] in (NAME, NATIONALITY):
        return parse.tag(index + 1).startswith(("NN", "JJ")) and parse.tags[index] != "RB"
    if _ACRONYM.fullmatch(parse.words[index]) and parse.tag(index + 1) in (".", "IN", "TO", "WDT", "VBN"):
        return not is_agent(parse.seen[head]) and "the" not in parse.seen[max(head - 3, 0) : head]  # "a luxury SUV"
    role = parse.word(index + 1)
    if (role == "back" or (role.endswith("er") and is_agent(role))) and not is_agent(parse.seen[head]):
        return parse.tags[index] != "RB"  # "a football wide receiver"
    if parse.tags[index] == "VBG":  # "a machine learning library", but not "an animal lacking bones"
        return parse.tag(index + 1) == "NN" and not is_agent(parse.seen[head]) and parse.deps[index + 1] != "dobj"
    return parse.heads[head] > index or (parse.seen[index] == NAME and (parse.tag(index + 1) == "NN"))


def _modifies(parse: Parse, index: int) -> bool:
    """Whether a word, or the coordination that it is in, modifies a noun further right."""
    first = index
    while parse.deps[first] == "conj" and parse.heads[first] < first:
        first = parse.heads[first]
    return parse.seen[index] == NATIONALITY or (parse.deps[first] in _MODIFIER_DEPS and parse.heads[first] > index)
