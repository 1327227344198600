"""Reads what follows the head of a phrase: *directed by Ada Neri*, *that border Mali*."""

from collections.abc import Iterable, Iterator, Sequence

from entailgraph.graph import wordlists
from entailgraph.graph.phrases import tokens
from entailgraph.graph.phrases.form import NAME, PLACE, WORD, Condition, Lexicon
from entailgraph.graph.phrases.times import time_at
from entailgraph.graph.phrases.tokens import class_of, is_capitalised, is_participle
from entailgraph.graph.phrases.units import units

CLAUSE_OPENERS = ("preposition", "pronoun", "be", "auxiliary", "exception")
OF_ANY_CLAUSE = "that"  # the cue of a clause that has neither verb nor preposition: "who are poets"
_HAVE = ("has", "have", "had")


def clauses(words: Sequence[str], lexicon: Lexicon, expects_verb: bool) -> Iterator[Condition]:
    """Each clause is a cue and the words that it governs. A verb alone is a condition of its own."""
    at, verbs, words = 0, list[str](), _with_verb_first(words)
    while at < len(words):
        start, is_negated = at, False
        cue: list[str] = []
        while at < len(words) and not (time_at(words[at:]) and (cue or class_of(words[at]) != "be")):
            word, kind = words[at], class_of(words[at])
            is_verb = (
                kind in (None, "participle")
                and word.islower()
                and word not in ("the", "a", "an")
                and not (cue and class_of(cue[-1]) == "preposition")
                and (_is_verb_form(words, at) or (expects_verb and not cue))
            )
            if kind == "preposition" or is_verb:
                cue.append(word)
            elif word in _HAVE and not any(is_participle(each) or each == "been" for each in words[at + 1 : at + 2]):
                cue.append("with")
            elif kind in (None, "participle"):
                break
            elif word in ("which", "whom"):
                cue = []  # "films in which she sings"
            is_negated |= kind in ("negation", "exception")
            expects_verb = kind == "pronoun" or (
                expects_verb and kind not in ("be", "preposition") and word not in _HAVE
            )
            at += 1
        end = _clause_end(words, at, lexicon)
        is_alternative = words[start] == "or"
        if words[start] in ("and", "or") and cue and class_of(cue[0]) == "preposition":
            cue = [*verbs, *cue]  # "born in France or in Spain"
        verbs = [word for word in cue if class_of(word) != "preposition"]
        # Few things lie in two places, but a film can star two actors.
        found = list(units(words[at:end], lexicon, and_offers_choice=cue[-1:] in (["in"], ["from"], ["of"])))
        found = found or [Condition(verb, WORD, verb) for verb in verbs]
        if end == at:
            cue = []
        if len(found) == 1 and found[0].kind == PLACE and end == at + 1 and (verbs or cue == ["in"]):
            found = [Condition(found[0].text, NAME, found[0].text)]  # a language: "written in Dutch"
        for number, unit in enumerate(_joined(each for each in found if not _is_filler(each, len(found)))):
            yield unit._replace(
                cue=" ".join(cue) or OF_ANY_CLAUSE,
                is_negated=is_negated or unit.is_negated,
                is_alternative=unit.is_alternative or (is_alternative and not number),
            )
        at, expects_verb = max(end, start + 1), False


def _with_verb_first(words: Sequence[str]) -> Sequence[str]:
    """*Where Dutch is spoken* says what *that have spoken Dutch* does."""
    is_passive = len(words) > 3 and class_of(words[-2]) == "be" and is_participle(words[-1])
    if is_passive and words[0] == "where" and not any(map(class_of, words[1:-2])):
        return ["that", words[-1], *words[1:-2]]
    return words


def _is_filler(unit: Condition, units_in_clause: int) -> bool:
    return unit.meant.lower() in wordlists.words("phrase_fillers") and (units_in_clause > 1 or unit.kind == WORD)


def _joined(found: Iterable[Condition]) -> list[Condition]:
    """Ordinary words in a row say one thing after a cue: *died in a plane crash*."""
    joined: list[Condition] = []
    for unit in found:
        if joined and joined[-1].kind == unit.kind == WORD and not (unit.is_alternative or unit.is_negated):
            text = f"{joined[-1].text} {unit.text}"
            joined[-1] = joined[-1]._replace(text=text, meant=text)
        else:
            joined.append(unit)
    return joined


def _is_verb_form(words: Sequence[str], at: int) -> bool:
    """A participle is a verb, unless a noun follows that it describes: *who are recording artists*."""
    following = words[at + 1] if at + 1 < len(words) else "."
    describes = following.islower() and not class_of(following) and following not in tokens.grammar_words()
    return is_participle(words[at]) and not (describes and at > 0 and class_of(words[at - 1]) == "be")


def _clause_end(words: Sequence[str], start: int, lexicon: Lexicon) -> int:
    at = start
    while at < len(words):
        if time := time_at(words[at:]):
            if at > start and class_of(words[at]) == "preposition":
                return at
            at += time.size
            continue
        word, kind = words[at], class_of(words[at])
        following = words[at + 1] if at + 1 < len(words) else ""
        opens = kind in (*CLAUSE_OPENERS, "negation") or (is_participle(word) and _governs(following))
        if kind == "conjunction":
            opens = class_of(following) in (*CLAUSE_OPENERS, "negation") or is_participle(following) or word == "but"
        is_in_name = word in ("of", "for") and at > start and is_capitalised(words[at - 1])
        if opens and at > start and not (is_in_name and word == "of") and not _spans(words, start, at, lexicon):
            return at
        at += 1
    return at


def _governs(following: str) -> bool:
    return class_of(following) == "preposition" or following == "the" or bool(following and is_capitalised(following))


def _spans(words: Sequence[str], start: int, at: int, lexicon: Lexicon) -> bool:
    spans = ((first, end) for first in range(start, at) for end in range(at + 2, len(words) + 1))
    return any(lexicon.is_compound(" ".join(words[first:end])) for first, end in spans)
