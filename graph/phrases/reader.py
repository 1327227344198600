"""Finds the head of a phrase, and puts its conditions together."""

from collections.abc import Sequence
from functools import lru_cache

from entailgraph.graph import names, relations, wordlists
from entailgraph.graph.phrases import tokens
from entailgraph.graph.phrases.clauses import CLAUSE_OPENERS, OF_ANY_CLAUSE, clauses
from entailgraph.graph.phrases.form import ANYTHING, GENDER, NAME, PLACE, TIME, WORD, Condition, Lexicon, Phrase
from entailgraph.graph.phrases.questions import as_noun_phrase
from entailgraph.graph.phrases.times import time_at
from entailgraph.graph.phrases.tokens import class_of, is_capitalised, is_participle, is_plural
from entailgraph.graph.phrases.units import units, with_hyphens

_NUMBERS = "two three four five six seven eight nine ten eleven twelve".split()
_WORD_LISTS = Lexicon()


def read_phrase(text: str, lexicon: Lexicon = _WORD_LISTS) -> Phrase:
    words, asks_which = tokens.split(text)
    if not words:
        return Phrase("")
    words = tokens.recased(words, lexicon)
    words, wishes = _without_wishes(as_noun_phrase(words) if asks_which else words, lexicon)
    hyphened = with_hyphens(words)
    at = _head_place(hyphened, asks_which, lexicon)
    before, head, after = hyphened[:at], hyphened[at], hyphened[at + 1 :]
    if size := _leading_name_size(hyphened, at, lexicon):
        before, head, after = hyphened[:size], ANYTHING, hyphened[size:]
    keywords: list[str] = []  # which say the same on either side of the head
    if not asks_which and not any(class_of(word) or is_participle(word) or time_at([word]) for word in after):
        keywords, after = after, []
    others: list[str] = []
    while len(before) > 1 and before[-1] in ("and", "or", ",") and is_plural(head):
        if before[-2] != "," and not is_plural(before[-2]):
            break
        others, before = ([before[-2], *others], before[:-2]) if before[-2] != "," else (others, before[:-1])
    head, qualifier = names.split_qualifier(head)
    modifiers = [*units(keywords, lexicon), *units(before, lexicon, head)]
    late_wishes = [each for each in modifiers[1:] if _is_wish(each, head, lexicon)]
    conditions = [each for each in modifiers if each not in late_wishes]
    conditions += clauses(after, lexicon, asks_which) if after else ()
    conditions += [unit._replace(cue="in") for unit in units(qualifier.split(), lexicon)] if qualifier else ()
    noun, *other_nouns = (names.singular(word) for word in (*others, head))
    return Phrase(
        noun,
        tuple(each._replace(relations=_relations(each.kind, each.cue, noun.lower())) for each in conditions),
        is_plural(head),
        tuple(other_nouns),
        (*wishes, *(each.text for each in late_wishes)),
        " ".join(words).replace(" ,", ","),
    )


def _without_wishes(words: list[str], lexicon: Lexicon) -> tuple[list[str], list[str]]:
    """A wish stands before all else, and is no part of a name such as *Major League Baseball*."""
    size = 0
    while size < len(words) - 1:
        word, following = words[size].lower(), words[size + 1]
        is_count = word.isdigit() and size > 0 and words[size - 1].lower() == "top"
        is_count |= word in _NUMBERS and is_plural(following)
        if not is_count and word not in wordlists.words("wishes"):
            break
        is_compound = any(lexicon.is_compound(" ".join(words[size:end])) for end in range(size + 2, len(words) + 1))
        may_be_name = (
            is_capitalised(word := words[size]) and is_capitalised(following) and lexicon.is_name(word) is None
        )
        if is_compound or may_be_name or class_of(following) in CLAUSE_OPENERS or following == "selling":
            break
        size += 1
    size -= size > 0 and words[size - 1].lower() in ("most", "well")
    return words[size:], words[:size]


def _is_wish(modifier: Condition, head: str, lexicon: Lexicon) -> bool:
    """After another modifier too: *Japan's best novels*, but not *British major generals*."""
    is_listed = modifier.kind == WORD and modifier.text in wordlists.words("wishes")
    return is_listed and not modifier.is_negated and not lexicon.is_compound(f"{modifier.text} {head}")


def _leading_name_size(words: Sequence[str], head: int, lexicon: Lexicon) -> int:
    """A name in place of a type asks for whatever belongs to it: *Schengen Area in Scandinavia*."""
    if not head or any(map(is_plural, words[: head + 1])) or not is_capitalised(words[0]):
        return 0
    ends = (end for end in range(len(words) - 1, head, -1) if class_of(words[end]) == "preposition")
    names_ends = (end for end in ends if is_capitalised(words[end - 1]) and words[end] != "of")
    return next((end for end in names_ends if lexicon.is_compound(" ".join(words[:end]))), 0)


def _head_place(words: Sequence[str], asks_which: bool, lexicon: Lexicon) -> int:
    """The head is the word before the first clause."""
    for at in range(1, len(words)):
        word, rest = words[at], words[at + 1 :]
        is_noun = is_plural(words[at - 1]) and (at == 1 or not is_capitalised(words[at - 1]))
        if class_of(words[at - 1]) not in (None, "participle") or words[at - 1] in ("the", "non"):
            continue
        if class_of(word) in CLAUSE_OPENERS or (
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
    return next((at for at in range(last) if _is_before_keywords(words, at, lexicon)), last)


def _is_bare(word: str) -> bool:
    """After *which* and a plural, such a word is the question's verb."""
    return word.islower() and not class_of(word) and not is_plural(word)


def _denies(words: Sequence[str]) -> bool:
    return "negation" in map(class_of, words[:2])


def _is_before_keywords(words: Sequence[str], at: int, lexicon: Lexicon) -> bool:
    if not is_plural(words[at]) or not words[at].islower():
        return False
    if all(map(is_capitalised, words[at + 1 :])):
        return True
    may_be_head = is_capitalised(words[at + 1]) or not is_plural(words[-1])
    return may_be_head and not class_of(words[at + 1]) and not lexicon.is_modifier(words[at], words[at + 1])


def _is_inside_modifier(words: Sequence[str], at: int, lexicon: Lexicon) -> bool:
    """Whether a small word belongs to a name that the head has yet to follow: *University of Chicago alumni*."""
    end = next((end for end in range(at + 1, len(words)) if is_plural(words[end]) and words[end].islower()), 0)
    between = [word for word in words[at + 1 : end] if word not in tokens.grammar_words()]
    if between and is_capitalised(between[0]) and (is_capitalised(words[at - 1]) or is_participle(words[at])):
        return True
    spans = ((start, stop) for start in range(at) for stop in range(at + 2, end + 1))
    return any(lexicon.is_compound(" ".join(words[start:stop])) for start, stop in spans)


@lru_cache(maxsize=1 << 14)
def _relations(kind: str, cue: str, head: str) -> tuple[str, ...]:
    """A verb says most about the relation, then a head such as *alumni*, and then the preposition."""
    if kind == GENDER:
        return (relations.GENDER,)
    cues = wordlists.mapping("cues")
    verbs = [word for word in cue.split() if class_of(word) not in ("preposition", "pronoun") and word != "'s"]
    is_governed = kind in (NAME, TIME) or bool(cue)
    keys = [cue, *verbs] if verbs else [head] * is_governed + [cue or f"({kind})"]
    if not verbs and head in cues and cue not in ("", "of", "in", "'s"):
        keys = keys[1:]
    named = [*next((relations_named(cues[key]) for key in keys if key in cues), ())]
    if kind == TIME:
        named = [name for name in named if name in (relations.BORN_IN, relations.DIED_IN)]
        named = named if len(named) == 1 and cue != "from" else [relations.TIME]
    elif kind == PLACE and cue in ("of", OF_ANY_CLAUSE) and head not in cues:
        named = cues[f"({PLACE})" if cue != "of" else "of"].split()
    return tuple(named)


def relations_named(entry: str) -> tuple[str, ...]:
    """The relations in a value of cues.txt."""
    return tuple(name for name in entry.split() if name != "none")
