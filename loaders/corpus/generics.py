"""Clauses that speak of a whole kind, after Suh, Halpin and Klein: "Bees produce honey"."""

from collections.abc import Iterator
from typing import NamedTuple

from entailgraph.graph.wordlists import words
from entailgraph.loaders.corpus.nouns import Noun, Sentence
from entailgraph.loaders.english.parser import NAME, NATIONALITY, YEAR

_LONGEST = 20  # tokens
# A claim with one of these leans on the sentences around it, or on the day when it was written.
_POINTING = frozenset(
    "this these those such it its they them their he his him she her we our you your here there now today currently "
    "still other others another same similar former latter following above below then instead more less both".split()
)
_SETTING = ("advcl", "prep", "ccomp", "npadvmod")  # before the subject, these limit where the clause holds
_ASIDES = ("advcl", "relcl", "appos", "conj", "cc", "acl", "prep", "advmod", "dep")
_IDLE = frozenset("also however therefore thus furthermore moreover nevertheless nonetheless indeed hence".split())
_GENERALLY = frozenset("generally typically usually normally commonly often sometimes traditionally".split())
_OF_ALL = ("all", "most", "every")
_NEEDS = {"either": "or", "neither": "nor", "between": "and"}


class Claim(NamedTuple):
    subject: str
    text: str


def claim_of(sentence: Sentence, children: list[list[int]], verb: int) -> Claim | None:
    """The main clause, where it is in the present tense, its subject is a bare kind, and it has no name or date."""
    parse = sentence.parse
    if parse.deps[verb] != "ROOT":
        return None
    by_dep = {parse.deps[child]: child for child in reversed(children[verb])}
    subject = sentence.by_head.get(by_dep.get("nsubj", by_dep.get("nsubjpass", -1)))
    if not subject or not _is_a_kind(sentence, subject, children[subject.head]):
        return None
    finite = by_dep.get("aux", by_dep.get("auxpass", verb))
    is_perfect = finite != verb and sentence.lower[finite] in ("has", "have")
    is_present = parse.tags[finite] in ("VBP", "VBZ") or sentence.lower[finite] in ("can", "may")
    if (
        not is_present
        or is_perfect
        or parse.tags[verb] == "VBG"
        or any(by_dep.get(dep, verb) < verb for dep in _SETTING)
    ):
        return None
    if not all(word in _IDLE | _GENERALLY | {","} for word in sentence.lower[: subject.start]):
        return None
    kept = sorted(at for at in _main_part(sentence, children, verb) if at >= subject.start)
    kept = [
        at for at in kept if sentence.lower[at] not in _IDLE and (parse.deps[at] != "punct" or parse.heads[at] != verb)
    ]
    while (parse.deps[kept[-1]] == "punct" or parse.words[kept[-1]] in ".,") and len(kept) > 1:
        kept.pop()
    if not _is_whole(sentence, kept) or len(kept) > _LONGEST or any(_ties_down(sentence, at) for at in kept):
        return None
    text = (
        " ".join(parse.words[at] for at in kept)
        .replace(" ,", ",")
        .replace(" 's", "'s")
        .replace(" ’s", "’s")
        .replace(" %", "%")
    )
    return Claim(subject.term, text[0].lower() + text[1:] if text[1:2].islower() or text[1:2] == " " else text)


def _is_whole(sentence: Sentence, kept: list[int]) -> bool:
    """Whether the tokens make a clause that has lost nothing that it needs."""
    said, last = [sentence.lower[at] for at in kept], kept[-1]
    skipped = (sentence.lower[at] for at in range(kept[0], last) if at not in kept)
    return (
        sentence.word(last + 1) in (".", ",", ";", "and", "but")
        and sentence.parse.tags[last] not in ("IN", "TO", "DT", "CC")  # a number or a formula was lost
        and all(word in _IDLE or not word.isalnum() for word in skipped)
        and all(second in said for first, second in _NEEDS.items() if first in said)
        and ("to" in said or not ("from" in said and {"range", "ranges"}.intersection(said)))
        and ("than" in said or not any(sentence.parse.tags[at] in ("JJR", "RBR") for at in kept))
    )


def _is_a_kind(sentence: Sentence, noun: Noun, attached: list[int]) -> bool:
    """ "Bees", "a bee", "most bees" and "honey" are. "The bee", "some bees" and "bees in towns" are not."""
    if noun.named or not noun.bare.islower() or not noun.bare.isalpha():
        return False
    is_of_all = sentence.lower[noun.start] in _OF_ALL
    if (noun.determiner not in ("", "a") and not is_of_all) or any(child > noun.head for child in attached):
        return False
    if any(noun.bare in words(listed) for listed in ("empty_nouns", "relational_nouns", "vague_types", "quantities")):
        return False
    return noun.head - noun.start == bool(noun.determiner or is_of_all) + noun.term.count(" ")


def _main_part(sentence: Sentence, children: list[list[int]], head: int) -> Iterator[int]:
    """A word with all that hangs on it, less further clauses and what a comma sets off."""
    parse = sentence.parse
    yield head
    for child in children[head]:
        below = list(_main_part(sentence, children, child))
        is_clause = parse.deps[head] == "ROOT" and parse.deps[child] in ("conj", "cc")
        is_set_off = parse.deps[child] in _ASIDES and parse.deps[child] not in ("conj", "cc")
        if not is_clause and not (child > head and is_set_off and sentence.word(min(below) - 1) == ","):
            yield from below


def _ties_down(sentence: Sentence, at: int) -> bool:
    word = sentence.lower[at]
    is_example = word == "such" and sentence.word(at + 1) == "as"
    return (
        (word in _POINTING and not is_example) or sentence.parse.seen[at] in (NAME, NATIONALITY, YEAR) or word in ":;"
    )
