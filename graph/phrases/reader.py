"""Finds the head of a phrase, and the clauses that follow it."""

from collections.abc import Iterator, Sequence

from entailgraph.graph import names, relations, wordlists
from entailgraph.graph.phrases import tokens
from entailgraph.graph.phrases.form import GENDER, NAME, PLACE, TIME, WORD, Condition, Lexicon, Phrase
from entailgraph.graph.phrases.times import time_at
from entailgraph.graph.phrases.tokens import class_of, is_capitalised, is_participle, is_plural
from entailgraph.graph.phrases.units import units

_CLAUSE_OPENERS = ("preposition", "pronoun", "be", "auxiliary", "exception")
_OF_ANY_CLAUSE = "that"  # the cue of a clause that has neither verb nor preposition: "who are poets"
_HAVE = ("has", "have", "had")
_WORD_LISTS = Lexicon()


def read_phrase(text: str, lexicon: Lexicon = _WORD_LISTS) -> Phrase:
    words, asks_which = tokens.split(text)
    if not words:
        return Phrase("")
    words, wishes = _without_wishes(tokens.recased(words, lexicon), lexicon)
    at = _head_place(words, asks_which, lexicon)
    before, head, after = words[:at], words[at], words[at + 1 :]
    others: list[str] = []
    while len(before) > 1 and before[-1] in ("and", "or", ",") and is_plural(head):
        if before[-2] != "," and not is_plural(before[-2]):
            break
        others, before = ([before[-2], *others], before[:-2]) if before[-2] != "," else (others, before[:-1])
    head, qualifier = names.split_qualifier(head)
    conditions = [*units(before, lexicon, head), *_clauses(after, lexicon, asks_which)]
    conditions += [unit._replace(cue="in") for unit in units((qualifier or "").split(), lexicon)]
    noun, *other_nouns = (names.singular(word) for word in (*others, head))
    return Phrase(
        noun,
        tuple(_with_relations(condition, noun.lower()) for condition in conditions),
        is_plural(head),
        tuple(other_nouns),
        tuple(wishes),
        " ".join(words).replace(" ,", ","),
    )


def _without_wishes(words: list[str], lexicon: Lexicon) -> tuple[list[str], list[str]]:
    """A wish stands before all else, and is no part of a name such as *Major League Baseball*."""
    size = 0
    while size < len(words) - 1:
        word, following = words[size].lower(), words[size + 1]
        is_count = word.isdigit() and size > 0 and words[size - 1].lower() == "top"
        if not is_count and word not in wordlists.words("wishes"):
            break
        is_compound = any(lexicon.is_compound(" ".join(words[size:end])) for end in range(size + 2, len(words) + 1))
        may_be_name = (
            is_capitalised(word := words[size]) and is_capitalised(following) and lexicon.is_name(word) is None
        )
        if is_compound or may_be_name or class_of(following) in _CLAUSE_OPENERS:
            break
        size += 1
    size -= size > 0 and words[size - 1].lower() in ("most", "well")
    return words[size:], words[:size]


def _head_place(words: Sequence[str], asks_which: bool, lexicon: Lexicon) -> int:
    """The head is the word before the first clause."""
    for at in range(1, len(words)):
        word, rest = words[at], words[at + 1 :]
        is_noun = is_plural(words[at - 1]) and (at == 1 or not is_capitalised(words[at - 1]))
        if class_of(words[at - 1]) not in (None, "participle") or words[at - 1] in ("the", "non"):
            continue
        if class_of(word) in _CLAUSE_OPENERS or (
            is_noun and class_of(word) in ("negation", "conjunction") and _denies(words[at:])
        ):
            if is_noun or not _is_inside_modifier(words, at, lexicon):
                return at - 1
        elif is_participle(word) and rest:
            has_object = is_capitalised(rest[0]) or rest[0] in ("the", "a", "an") or rest[0][0].isdigit()
            has_cue = class_of(rest[0]) == "preposition" and not word.endswith("ing")
            if is_noun or ((has_cue or has_object) and not _is_inside_modifier(words, at, lexicon)):
                return at - 1
        elif is_noun and ((asks_which and _is_bare(word)) or time_at(words[at:])):
            return at - 1
    last = len(words) - 1
    while last and (class_of(words[last]) not in (None, "participle") or not names.plain_words(words[last])):
        last -= 1
    # Searchers leave the preposition out: "cities Japan".
    return next((at for at in range(last) if _ends_before_name(words, at)), last)


def _is_bare(word: str) -> bool:
    """After *which* and a plural, such a word is the question's verb."""
    return word.islower() and not class_of(word) and not is_plural(word)


def _denies(words: Sequence[str]) -> bool:
    return "negation" in map(class_of, words[:2])


def _ends_before_name(words: Sequence[str], at: int) -> bool:
    return is_plural(words[at]) and words[at].islower() and all(map(is_capitalised, words[at + 1 :]))


def _is_inside_modifier(words: Sequence[str], at: int, lexicon: Lexicon) -> bool:
    """Whether a small word belongs to a name that the head has yet to follow: *University of Chicago alumni*."""
    end = next((end for end in range(at + 1, len(words)) if is_plural(words[end]) and words[end].islower()), 0)
    between = [word for word in words[at + 1 : end] if word not in tokens.grammar_words()]
    if between and is_capitalised(between[0]) and (is_capitalised(words[at - 1]) or is_participle(words[at])):
        return True
    spans = ((start, stop) for start in range(at) for stop in range(at + 2, end + 1))
    return any(lexicon.is_compound(" ".join(words[start:stop])) for start, stop in spans)


def _clauses(words: Sequence[str], lexicon: Lexicon, expects_verb: bool) -> Iterator[Condition]:
    """Each clause is a cue and the words that it governs. A verb alone is a condition of its own."""
    at, verbs = 0, list[str]()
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
            elif word in _HAVE and not any(map(is_participle, words[at + 1 : at + 2])):
                cue.append("with")
            elif kind in (None, "participle"):
                break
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
        for number, unit in enumerate(found):
            if unit.meant.lower() in wordlists.words("phrase_fillers") and (len(found) > 1 or unit.kind == WORD):
                continue
            yield unit._replace(
                cue=" ".join(cue) or _OF_ANY_CLAUSE,
                is_negated=is_negated or unit.is_negated,
                is_alternative=unit.is_alternative or (is_alternative and not number),
            )
        at, expects_verb = max(end, start + 1), False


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
        opens = kind in (*_CLAUSE_OPENERS, "negation") or (is_participle(word) and _governs(following))
        if kind == "conjunction":
            opens = class_of(following) in (*_CLAUSE_OPENERS, "negation") or is_participle(following) or word == "but"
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


def _with_relations(condition: Condition, head: str) -> Condition:
    """A verb says most about the relation, then a head such as *alumni*, and then the preposition."""
    if condition.kind == GENDER:
        return condition._replace(relations=(relations.GENDER,))
    cues = wordlists.mapping("cues")
    verbs = [
        word for word in condition.cue.split() if class_of(word) not in ("preposition", "pronoun") and word != "'s"
    ]
    is_governed = condition.kind in (NAME, TIME) or bool(condition.cue)
    keys = [condition.cue, *verbs] if verbs else [head] * is_governed + [condition.cue or f"({condition.kind})"]
    if not verbs and head in cues and condition.cue not in ("", "of", "in", "'s"):
        keys = keys[1:]
    named = next((cues[key].split() for key in keys if key in cues), [])
    if condition.kind == TIME:
        named = [name for name in named if name in (relations.BORN_IN, relations.DIED_IN)]
        named = named if len(named) == 1 and condition.cue != "from" else [relations.TIME]
    elif condition.kind == PLACE and condition.cue in ("of", _OF_ANY_CLAUSE) and head not in cues:
        named = cues[f"({PLACE})" if condition.cue != "of" else "of"].split()
    return condition._replace(relations=tuple(name for name in named if name != "none"))
