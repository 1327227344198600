"""Reads a predicate as it is typed: its own template, and the plainer ones that follow from its wording alone."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from entailgraph.graph.names import singular
from entailgraph.graph.templates.template import (
    ACTIVE,
    COPULA,
    PASSIVE,
    SLOTTED,
    Parts,
    Template,
    action_template,
    parts_of,
)
from entailgraph.graph.templates.verbs import base_form, is_participle
from entailgraph.graph.wordlists import mapping, words

_MOST_WORDS = 12
_CONTRACTED = {"won't": "will not", "can't": "can not"}
_OF_PLACE = frozenset(("in", "on", "at", "near", "under", "inside", "along"))
_AIMED_AT = frozenset(("on", "of", "to", "with", "against", "for", "over", "into"))
_OF_A_ROLE = frozenset(("for", "to"))  # "is a replacement for", "is the heir to"
_SAME_PREPOSITION = {"upon": "on", "towards": "toward", "amongst": "among", "onto": "on", "within": "in"}


class Loss(NamedTuple):
    """How surely a wording and a plainer one follow from each other."""

    plainer: float  # from the wording
    back: float

    def then(self, other: "Loss") -> "Loss":
        return Loss(self.plainer * other.plainer, self.back * other.back)


_NONE = Loss(1, 1)
_DETAIL = Loss(0.95, 0.4)  # "is widely used in", "is a major port of", "sat and played"
_AMOUNT = Loss(0.95, 0.7)  # "exports tons of"
_AFFIRMED = Loss(0.95, 0.6)  # "began to sell"
_HEDGED = Loss(0.45, 0.9)  # "probably causes"
_REWORDED = Loss(0.95, 0.85)  # "is located in" for "is in", "makes an attack on" for "does attack to"
_ASIDE = Loss(0.6, 0.3)  # "was born of poor parents in"
_OPEN = Loss(0.35, 0.4)  # "hoped to sell", "almost won", "is spread by the bite of"
_OTHER_LINK = Loss(0.45, 0.45)  # "fights against" for "fights"
_BEFORE_TO: dict[str | None, Loss] = {"affirming": _AFFIRMED, "light": _AFFIRMED, "hedging": _HEDGED}  # by role


class Reading(NamedTuple):
    template: Template
    loss: Loss = _NONE


class Predicate(NamedTuple):
    readings: tuple[Reading, ...]  # its own template comes first
    is_denied: bool


@lru_cache(maxsize=1 << 14)
def read_verb(word: str) -> Predicate:
    """A plain verb, which does not say who does it to whom."""
    predicate = Parts(base_form(word), ACTIVE, "").predicate
    templates = (Template(predicate, has_object=False), Template(predicate), Template(predicate, True, False))
    return Predicate(tuple(map(Reading, templates)), is_denied=False)


@lru_cache(maxsize=1 << 14)
def read_template(text: str) -> Predicate | None:
    """None where the text has no slots, as "X buys Y" and "X sleeps" have."""
    if not (match := SLOTTED.fullmatch(text)):
        return None
    spelt = " ".join(_CONTRACTED.get(word, word) for word in match["words"].lower().replace("’", "'").split())
    tokens = re.findall(r"[\w'-]+", spelt.replace("n't", " not"))
    is_denied = any(role(word) == "denial" for word in tokens) or any(
        role(base_form(word)) == "refusing" for word, following in pairwise(tokens) if following == "to"
    )
    kept = [word for word in tokens if role(word) not in ("idle", "denial")]
    if not kept or len(kept) > _MOST_WORDS:
        return None
    best: dict[Template, Loss] = {}
    for template, loss in _readings(kept, bool(match["second"])):
        template = template.swapped() if match["first"] in "Yy" else template
        best[template] = max(best.get(template, loss), loss)
    return Predicate(tuple(Reading(*each) for each in best.items()), is_denied)


def role(word: str) -> str | None:
    return mapping("predicate_words").get(word)


def is_adverb(word: str) -> bool:
    return role(word) in ("adverb", "doubt", "hedge") or (word.endswith("ly") and role(word) is None)


def template_of(tokens: Sequence[str], has_object: bool = True) -> Template:
    """The one template for all tenses, auxiliaries and voices of these words."""
    adverbs = [word for word in tokens if is_adverb(word)]
    core = [word for word in tokens if not is_adverb(word)] or [adverbs.pop()]
    follows_be = False
    while len(core) > 1 and _is_auxiliary(core[0], core[1]):
        follows_be = base_form(core.pop(0)) == "be"
    word, rest = core[0], _plain([*adverbs, *core[1:]])
    is_agent_next = rest[-1:] == ["by"] and len(core) == 2
    if is_participle(word) and is_agent_next and has_object:
        return Template(Parts(base_form(word), ACTIVE, " ".join(rest[:-1])).predicate, is_swapped=True)
    if follows_be and is_participle(word):
        parts = Parts(base_form(word), PASSIVE, " ".join(rest))
    elif follows_be and not (word.endswith("ing") and base_form(word) != word and rest[-1:] != ["of"]):
        parts = Parts(singular(word), COPULA, " ".join(rest))
    else:
        parts = Parts(base_form(word), ACTIVE, " ".join(rest))
    return Template(parts.predicate, has_object=has_object)


def _is_auxiliary(word: str, following: str) -> bool:
    if base_form(word) == "have":
        return is_participle(following) or following == "to"
    return role(word) == "auxiliary" or base_form(word) == "be"


def _plain(rest: list[str]) -> list[str]:
    """Nouns are in the singular, and a purpose has one form: "for making" is "to make"."""
    if len(rest) > 1 and rest[-2] in ("for", "in") and rest[-1].endswith("ing"):
        return [*_plain(rest[:-2]), "to", base_form(rest[-1])]
    return [_SAME_PREPOSITION.get(word, word) if word in words("prepositions") else singular(word) for word in rest]


def _readings(tokens: list[str], has_object: bool) -> Iterator[Reading]:
    found = {tuple(tokens): _NONE}
    waiting = [tokens]
    for wording in waiting:
        loss = found[tuple(wording)]
        yield Reading(template := template_of(wording, has_object), loss)
        for other, step in _rewordings(template) if has_object else ():
            yield Reading(other, loss.then(step))
        for plainer, step in _plainer_wordings(wording):
            if plainer and tuple(plainer) not in found:
                found[tuple(plainer)] = loss.then(step)
                waiting.append(plainer)


def _rewordings(template: Template) -> Iterator[tuple[Template, Loss]]:
    """The templates at which wordings meet that differ only in their grammar."""
    word, form, rest = parts = parts_of(template.predicate)
    if _only_places(parts):
        yield Template(f"is {rest}", template.is_swapped), _REWORDED
    elif parts == ("contain", ACTIVE, ""):
        yield Template("is in", not template.is_swapped), _REWORDED
    elif form == PASSIVE and not rest and (word == "give" or role(word) == "giving"):
        yield Template(f"{template.predicate} to", is_swapped=True), _REWORDED
    noun, _, link = rest.partition(" ")
    if form == ACTIVE and word in words("acting_verbs") and link in _AIMED_AT:
        yield action_template(noun), _REWORDED
    if rest in words("prepositions") and form != COPULA:
        yield Template(Parts(word, ACTIVE, "").predicate, is_swapped=form == PASSIVE), _OTHER_LINK
    elif rest in words("prepositions") and rest != "of":
        yield Template(Parts(word, COPULA, "of").predicate), _AMOUNT if rest in _OF_A_ROLE else _OTHER_LINK


def _only_places(parts: Parts) -> bool:
    is_placing = role(parts.word) == "placing" or (parts.word, parts.form) == ("find", PASSIVE)
    return is_placing and parts.rest in _OF_PLACE


def _plainer_wordings(tokens: list[str]) -> Iterator[tuple[list[str], Loss]]:
    """Each is shorter than the wording. Adverbs go first, and coordinations next."""
    if adverbs := [word for word in tokens if is_adverb(word)]:
        is_doubted = any(role(word) == "doubt" or word in words("non_subsective") for word in adverbs)
        loss = _OPEN if is_doubted else _HEDGED if "hedge" in map(role, adverbs) else _DETAIL
        yield [word for word in tokens if word not in adverbs], loss
        return
    main = next(at for at, word in enumerate(tokens) if not tokens[at + 1 :] or not _is_auxiliary(word, tokens[at + 1]))
    auxiliaries, word, rest = tokens[:main], tokens[main], tokens[main + 1 :]
    if "and" in rest[:-1]:
        at = rest.index("and")
        yield [*auxiliaries, *rest[at + 1 :]], _DETAIL
        yield [*auxiliaries, word, *(rest[:at] or rest[2:])], _DETAIL
        return
    if "to" in rest[:-1] and (inner := rest[rest.index("to") + 1 :])[-1] != "of":
        yield inner, _BEFORE_TO.get(role(base_form(word)), _OPEN) if rest[0] == "to" else _OPEN
    if len(rest) > 1 and rest[-1] == "of" and _only_counts(singular(rest[-2])):
        yield tokens[:-2], _AMOUNT
    yield from _without_details(auxiliaries, word, rest, parts_of(template_of(tokens).predicate).form)


def _only_counts(noun: str) -> bool:
    return (
        noun in ("one", "many", "much", "all")
        or noun in words("quantities")
        or noun in words("units")
        or mapping("transparent_heads").get(noun) == "kind"
    )


def _without_details(auxiliaries: list[str], word: str, rest: list[str], form: str) -> Iterator[tuple[list[str], Loss]]:
    links = [at for at, each in enumerate(rest) if each in words("prepositions")]
    if not links or links[-1] != len(rest) - 1:
        return
    if links[0] > (form != COPULA) and word not in words("prepositions"):  # a noun with modifiers
        start = [] if form == COPULA else [word]
        is_lost = words("non_subsective").intersection([word, *rest])
        yield [*auxiliaries, *start, *rest[links[0] - 1 :]], _OPEN if is_lost else _DETAIL
    if base_form(word) == "come" and links == [0, 2] and rest[0] == "into":
        yield ["has", *rest[1:]], _AFFIRMED
    elif len(links) > 1 and links[-1] - links[-2] > 1:
        if rest[-1] == "of":
            yield [*auxiliaries, word, *rest[: links[-2] + 1]], _OPEN
        else:
            yield [*auxiliaries, word, *rest[: links[-2]], rest[-1]], _ASIDE
    elif form == ACTIVE and len(rest) == 2 and len(links) == 1:
        if role(base_form(word)) == "gaining" and rest[1] == "of":
            yield ["has", *rest], _AFFIRMED
        elif base_form(word) in ("become", "remain"):
            yield ["is", *rest], _AFFIRMED
        elif rest[1] == "of":  # what is done to a part or a work of Y is often done to Y
            yield [*auxiliaries, word], _OPEN
