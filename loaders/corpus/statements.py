"""The clauses of a sentence, as subject, predicate and object."""

from collections.abc import Iterator

from entailgraph.graph.evidence import Statement
from entailgraph.graph.templates.reading import role
from entailgraph.graph.templates.template import ACTIVE, COPULA, PASSIVE, Parts
from entailgraph.graph.templates.verbs import base_form
from entailgraph.graph.wordlists import words
from entailgraph.loaders.corpus.generics import claim_of
from entailgraph.loaders.corpus.nouns import Noun, Sentence
from entailgraph.loaders.english.parser import YEAR

SOMEONE, A_TIME = "person", "year"  # what "he" or "she", and a date, stand for in a slot
_PERSONAL = frozenset("he she him i we me us".split())
_RELATIVE = frozenset("who which that".split())
_OPENING = frozenset("can could may might must should would will if whether unless".split())


def statements(sentence: Sentence, text: str) -> Iterator[Statement]:
    """A passive with "by" is turned into the active, and the object of a verb with a preposition into a passive."""
    parse = sentence.parse
    children: list[list[int]] = [[] for _ in parse.heads]
    for child, head in enumerate(parse.heads):
        if child != head:
            children[head].append(child)
    for at, tag in enumerate(parse.tags):
        if tag.startswith("VB") and parse.deps[at] not in ("aux", "auxpass", "amod") and sentence.lower[at].isalpha():
            clause = _Clause(sentence, children, at)
            claim = claim_of(sentence, children, at)
            for subject, parts, filler in dict.fromkeys(clause.triples()):
                said = claim.text if claim and claim.subject == subject else None
                yield Statement(subject, parts.predicate, filler, clause.verb, clause.modifiers(), text, said)
                claim = None if said else claim


class _Clause:
    def __init__(self, sentence: Sentence, children: list[list[int]], at: int) -> None:
        self._sentence, self._parse, self._children, self._at = sentence, sentence.parse, children, at
        self.verb = base_form(sentence.lower[at])
        # A verb after "and" shares the subject and the auxiliaries of the one before.
        self._first = at
        while self._parse.deps[self._first] == "conj" and not self._under(self._first, "nsubj", "nsubjpass"):
            self._first = self._parse.heads[self._first]

    def modifiers(self) -> str | None:
        """What denies the clause or leaves it open."""
        around = [*self._children[self._at], *self._children[self._first]]
        nouns = filter(None, map(self._sentence.by_head.get, around))
        found = [self._sentence.lower[child] for child in around] + [noun.determiner for noun in nouns]
        kept = ["not" if role(word) == "denial" or word.endswith("n't") else word for word in found]
        return " ".join(sorted({word for word in kept if word == "not" or word in _OPENING})) or None

    def triples(self) -> Iterator[tuple[str, Parts, str | None]]:
        subjects = self._subjects()
        if self.verb == "be":
            yield from ((subject, *rest) for subject in subjects for rest in self._predicated())
            return
        particle = " ".join(self._sentence.lower[child] for child in self._under(self._at, "prt"))
        links = [(f"{particle} {link}".lstrip(), filler) for link, filler in self._linked(self._at)]
        active = Parts(self.verb, ACTIVE, particle)
        if self._is_passive():
            agents = [filler for by in self._under(self._at, "agent") for filler in self._fillers(by, "pobj")]
            yield from ((agent, active, subject) for agent in agents for subject in subjects)
            links += [(f"to {verb}", filler) for verb, filler in self._purposes()]
            yield from ((one, Parts(self.verb, PASSIVE, link), other) for one in subjects for link, other in links)
        elif self._under(self._at, "dobj"):
            objects = self._fillers(self._at, "dobj")
            yield from ((subject, active, filler) for subject in subjects for filler in objects)
            yield from ((one, Parts(self.verb, PASSIVE, link), other) for one in objects for link, other in links)
        elif links:
            yield from ((one, Parts(self.verb, ACTIVE, link), other) for one in subjects for link, other in links)
        elif (
            not self._under(self._at, "ccomp", "xcomp", "attr", "oprd", "prep")
            and self._parse.deps[self._at] != "relcl"
        ):
            yield from ((subject, active, None) for subject in subjects)

    def _is_passive(self) -> bool:
        if self._parse.tags[self._at] not in ("VBN", "VBD") or self._under(self._at, "dobj"):
            return False
        return self._parse.deps[self._first] == "acl" or any(
            self._under(at, "auxpass") for at in (self._at, self._first)
        )

    def _subjects(self) -> list[str]:
        parse, first = self._parse, self._first
        own = self._under(first, "nsubj", "nsubjpass")
        is_relative = parse.deps[first] == "relcl" and own and self._sentence.lower[own[0]] in _RELATIVE
        if is_relative or (parse.deps[first] == "acl" and not own and not self._under(first, "aux")):
            return [*filter(None, [self._filler(self._named_by(parse.heads[first]))])]
        return self._fillers(first, "nsubj", "nsubjpass")

    def _named_by(self, noun: int) -> int:
        """In "Emma is a novel written by Austen", what was written is Emma."""
        subjects = self._under(self._parse.heads[noun], "nsubj") if self._parse.deps[noun] == "attr" else []
        return subjects[0] if subjects and subjects[0] in self._sentence.by_head else noun

    def _predicated(self) -> Iterator[tuple[Parts, str | None]]:
        """ "X is the author of Y" and "X is rich in Y"."""
        for head in self._under(self._at, "attr", "acomp"):
            noun: Noun | None = self._sentence.by_head.get(head)
            if (noun and not noun.named) or (
                self._parse.tags[head] in ("JJ", "JJR") and self._parse.words[head].islower()
            ):
                word = noun.bare if noun else self._parse.words[head]
                links = list(self._linked(head))
                yield from ((Parts(word, COPULA, link), filler) for link, filler in links)
                if not links and not noun:
                    yield Parts(word, COPULA, ""), None

    def _linked(self, head: int) -> Iterator[tuple[str, str]]:
        """Each preposition after a word, with what fills it."""
        for link in self._under(head, "prep", "dative"):
            if link > head and (word := self._sentence.lower[link]) in words("prepositions"):
                yield from ((word, filler) for filler in self._fillers(link, "pobj"))

    def _purposes(self) -> Iterator[tuple[str, str]]:
        """ "X is used to make Y"."""
        for verb in self._under(self._at, "xcomp"):
            if verb == self._at + 2 and self._sentence.lower[verb - 1] == "to":
                yield from ((self._sentence.lower[verb], filler) for filler in self._fillers(verb, "dobj"))

    def _fillers(self, head: int, *deps: str) -> list[str]:
        """With every item of a list."""
        items = self._under(head, *deps)[:1]
        for item in items:
            items += self._under(item, "conj")
        return [*filter(None, map(self._filler, items))]

    def _filler(self, at: int) -> str | None:
        if noun := self._sentence.by_head.get(at):
            return noun.term
        return SOMEONE if self._sentence.lower[at] in _PERSONAL else A_TIME if self._parse.seen[at] == YEAR else None

    def _under(self, head: int, *deps: str) -> list[int]:
        return [child for child in self._children[head] if self._parse.deps[child] in deps]
