"""The noun phrases of a sentence of running text, and the lists that they form."""

from dataclasses import dataclass
from functools import cache

from entailgraph.graph.names import singular
from entailgraph.graph.wordlists import words
from entailgraph.loaders.english.parser import NAME, NATIONALITY, NUMBER, ORDINAL, YEAR, Parse

_BEFORE_HEAD = frozenset("amod compound nmod nummod poss case det predet advmod npadvmod quantmod".split())
_MODIFYING = frozenset(("compound", "nmod", "amod"))
_NAMING = frozenset((NAME, NATIONALITY))
_COUNTING = frozenset((NUMBER, ORDINAL, YEAR))
_MOST_MODIFIERS = 3
_LONGEST_TERM = 80


@dataclass(slots=True)
class Noun:
    start: int
    head: int
    end: int  # just past it
    term: str  # with the modifiers that make a kind of it, in the singular; a name as it is written
    bare: str  # the head alone, but for "former" and the like
    named: bool
    plural: bool
    determiner: str  # "'s" for any possessor


class Sentence:
    def __init__(self, parse: Parse) -> None:
        self.parse = parse
        self.lower = [word.lower() for word in parse.seen]
        self.nouns = _nouns(parse)
        self.by_head = {noun.head: noun for noun in self.nouns}
        # Of "the poet Ovid" and its possessor or title, the whole phrase comes last and so wins.
        self.by_start = {noun.start: noun for noun in self.nouns}
        self.by_end = {noun.end: noun for noun in self.nouns}

    def word(self, index: int) -> str:
        return self.lower[index] if 0 <= index < len(self.lower) else ""

    def first_conjunct(self, index: int) -> int:
        deps, heads = self.parse.deps, self.parse.heads
        while deps[index] == "conj" and heads[index] < index:
            index = heads[index]
        return index

    def is_completed(self, noun: Noun) -> bool:
        """Whether it means little without what follows: "the loss of habitat"."""
        return not noun.named and self.word(noun.end) == "of"

    def may_be_cut(self, noun: Noun) -> bool:
        """Whether a name may be a piece of a longer one: "the Society for Music", "900 MHz CT1"."""
        goes_on = self.word(noun.end) in ("of", "for") and self.parse.word(noun.end + 1) == NAME
        before = self.parse.word(noun.head - 1)
        began = before in (NUMBER, *words("name_particles")) or self.parse.tag(noun.head - 1) == "FW"
        return noun.named and (goes_on or (began and self.parse.words[noun.head - 1] not in noun.term.split()))

    def list_from(self, start: int) -> list[Noun]:
        """The items of the list that begins there. Commas alone make no list, since a clause may follow one."""
        if not (noun := self.by_start.get(start)):
            return []
        items = [noun]
        while True:
            at = self._past_attachments(items[-1])
            has_comma = self.word(at) == ","
            is_last = self.word(at + has_comma) in ("and", "or")
            following = self.by_start.get(at + has_comma + is_last) if has_comma or is_last else None
            if not following or not self._continues(items, following, at > items[-1].end):
                return items if self.word(at) == "." or self.word(at + 1) == "etc" else items[:1]
            if is_last and has_comma and len(items) == 1:  # "metals such as tin, and wood"
                return items
            items.append(following)
            if is_last:
                return items

    def list_until(self, end: int) -> list[Noun]:
        """The items, parted by commas, that end there."""
        items: list[Noun] = []
        while noun := self.by_end.get(end - (self.word(end - 1) == ",")):
            if items and self.first_conjunct(items[0].head) != self.first_conjunct(noun.head):
                break
            items.insert(0, noun)
            if self.word(noun.start - 1) != ",":
                break
            end = noun.start
        return items

    def _past_attachments(self, noun: Noun) -> int:
        while self.word(noun.end) in ("of", "in", "from") and (inner := self.by_start.get(noun.end + 1)):
            noun = inner
        return noun.end

    def _continues(self, items: list[Noun], noun: Noun, is_past_attachment: bool) -> bool:
        if self.word(noun.start) in ("other", "even", "many", "some") or self.parse.deps[noun.head].startswith("nsubj"):
            return False
        if is_past_attachment:
            return self.parse.deps[noun.head] == "conj" and self.parse.heads[noun.head] == items[-1].head
        # The parser often joins the last item to a noun before the list, so the likeness of the two has a say.
        is_alike = (noun.named, noun.determiner) == (items[-1].named, items[-1].determiner)
        return is_alike or self.first_conjunct(noun.head) == self.first_conjunct(items[0].head)


def _nouns(parse: Parse) -> list[Noun]:
    nouns: list[Noun] = []
    seen, tags, deps, heads = parse.seen, parse.tags, parse.deps, parse.heads
    for head, word in enumerate(seen):
        if not (word == NAME or tags[head].startswith("NN")) or (nouns and head < nouns[-1].end):
            continue
        named = word in _NAMING or (head == 0 and tags[0].startswith("NNP") and not _is_plural(parse.words[0]))
        named |= head == 0 and tags[0] in ("NNS", "NNPS") and parse.word(1) in ("is", "was")  # "Barbados is"
        is_title = not named and head > 0 and parse.word(head + 1) == NAME == parse.word(heads[head])
        if (deps[head] in _MODIFYING and heads[head] > head and not is_title) or not parse.words[head][0].isalpha():
            continue
        start = head
        while start and deps[start - 1] in _BEFORE_HEAD and start <= heads[start - 1] <= head + is_title:
            start -= 1
        noun = _name(parse, start, head) if named else _common_noun(parse, start, head)
        if 1 < len(noun.term) <= _LONGEST_TERM:
            nouns.append(noun)
    return nouns


def _name(parse: Parse, start: int, head: int) -> Noun:
    first, end = head, head + 1
    is_after_first = head == 1 or (head == 2 and parse.seen[1] in words("name_particles"))
    if is_after_first and (parse.tags[0] in ("NNP", "NNPS", "NNS") or parse.deps[0] in _MODIFYING):
        first = 0  # the parser got a sentence's first word as it is written
    if parse.word(end) == NUMBER:
        end += 1
    elif parse.word(end) == "of" and parse.word(after := end + 1 + (parse.word(end + 1) == "the")) == NAME:
        end = end if parse.deps[after] in _MODIFYING else after + 1
    name = " ".join(parse.words[first:end])
    return Noun(min(start, first), head, end, name, name, True, False, _determiner(parse, start, head))


def _common_noun(parse: Parse, start: int, head: int) -> Noun:
    written = parse.words[head]
    noun = singular(written.lower() if written[1:].islower() else written) if parse.tags[head] != "NN" else written
    noun = noun.lower() if head == 0 and noun[1:].islower() else noun
    modifiers: list[str] = []
    blockers: list[str] = []
    for index in range(head - 1, start - 1, -1):
        word = parse.words[index]
        if word.lower() in words("non_subsective"):
            blockers.append(word.lower())
        elif len(modifiers) + len(blockers) == head - 1 - index and _makes_a_kind(parse, index):
            is_capital_by_place = index == 0 and parse.seen[0] != NATIONALITY and parse.tags[0] != "NNP"
            modifiers.append(word.lower() if is_capital_by_place else word)
    term = " ".join([*blockers[:1], *reversed(modifiers[:_MOST_MODIFIERS]), noun])
    bare = " ".join([*blockers[:1], noun])
    return Noun(start, head, head + 1, term, bare, False, parse.tags[head][-1] == "S", _determiner(parse, start, head))


def _makes_a_kind(parse: Parse, index: int) -> bool:
    return (
        parse.deps[index] in _MODIFYING
        and parse.tags[index] not in ("JJR", "JJS", "CD")
        and parse.seen[index] not in _COUNTING
        and parse.words[index][0].isalpha()
        and parse.words[index].lower() not in _idle_words()
    )


@cache
def _idle_words() -> frozenset[str]:
    return words("idle_modifiers") | words("pointing_modifiers")


def _determiner(parse: Parse, start: int, head: int) -> str:
    if "poss" in parse.deps[start:head]:
        return "'s"
    first = parse.seen[start].lower() if parse.tags[start] == "DT" else ""
    return "a" if first == "an" else first


def _is_plural(word: str) -> bool:
    return singular(word) != word and not word.endswith(("as", "es", "os"))
