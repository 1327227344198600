"""What the spelling of two names says about how they are related."""

import re
from functools import cache

from rapidfuzz.distance import DamerauLevenshtein, Prefix

from entailgraph.graph.names import plain_words, singular, split_head, split_qualifier
from entailgraph.graph.stems import stem
from entailgraph.graph.wordlists import mapping, words

_AGENT = re.compile(r"(?:er|or|ist|ian)$")
_TOPIC_ENDINGS = ("", "e", "o", "s", "y", "ing", "ics", "ation")
_COMMON_WORD = re.compile(r"\b[a-z]{4,}\b")
_LOWER_WORD = re.compile(r"\b[a-z]{3,}\b")
_YEAR_OR_DECADE = re.compile(r"([1-9]\d{0,3})(s)?( BC)?")
_WEB_ADDRESS = re.compile(
    r"^www\.|://|\w\.(?:com|org|net|edu|gov|info|co|[a-z]{2}\.[a-z]{2})\b|\w{3}\.[a-z]{2}$", re.IGNORECASE
)
_STRAY_MARK = re.compile(r"[()/:;]|['’]s?$|\w{4}\.$|\.\w$")
_VERB = re.compile(" (?:is|was|are|were) ")
_MODIFIER = re.compile(r"(?:(?:non|anti) )?\S+")  # a prefix that is written apart stays with its word
_SMALL_WORDS = frozenset(["the", "of", "and", "de", "for", "in", "at", "a", "la"])


def shorter_phrases(phrase: str) -> list[str | None]:
    """The phrase less one modifier after another, longest first; None where a cut would split a name.

    *Former* and the like stay.
    """
    before, head, after = split_head(phrase)
    modifiers = _MODIFIER.findall(before)
    kept = [word for word in modifiers if word.partition(" ")[0] in words("non_subsective")]
    rest = [word for word in modifiers if word not in kept]
    if after:
        return [" ".join([*kept, *rest, head])]
    cuts = len(rest) - (" ".join([*rest[-1:], head]) in words("fixed_compounds"))  # a martial artist is no artist
    return [
        None if _is_one_origin(*rest[start - 1 : start + 1]) else " ".join([*kept, *rest[start:], head])
        for start in range(1, cuts + 1)
    ]


def _is_one_origin(first: str, second: str = "") -> bool:
    """A Holy Roman emperor is no Roman emperor, though a French Canadian is a Canadian."""
    return first[0].isupper() and _is_proper_adjective(second) and not _is_proper_adjective(first)


def _is_proper_adjective(word: str) -> bool:
    return word in mapping("nationalities") or word in words("proper_adjectives")


def telling_stems(text: str) -> list[str]:
    """The distinct stems of a text's common words. Names would make every two texts about one country alike."""
    return sorted({stem(word) for word in _COMMON_WORD.findall(text) if word not in words("function_words")})


def common_words(text: str) -> str:
    """The distinct words of a text that are no names and no mere grammar."""
    return " ".join(sorted(set(_LOWER_WORD.findall(text)) - _empty_words()))


@cache
def _empty_words() -> frozenset[str]:
    return words("function_words") | words("stop_words")


def has_nationality(phrase: str) -> bool:
    return not phrase.islower() and not mapping("nationalities").keys().isdisjoint(phrase.split()[:-1])


def topics_of(agent: str) -> list[str]:
    """Guesses at a kind of person's topic: *hockey* for a *hockey player*, *zoology* for a *zoologist*."""
    before, head, _ = split_head(agent)
    if before:
        return [before.strip()]
    root = _AGENT.sub("", head)
    return [root + ending for ending in _TOPIC_ENDINGS] + [f"{head}ry", root[:-1] + "ce"] if root != head else []


def wider_time(time: str) -> str | None:
    """The decade of a year, and the century of a decade or of a year before Christ."""
    if not (found := _YEAR_OR_DECADE.fullmatch(time)):
        return None
    year, is_decade, era = int(found[1]), found[2], found[3] or ""
    if not (is_decade or era) and year >= 100:
        return f"{year // 10}0s"
    century = (year - bool(era)) // 100 + 1
    ending = "th" if century in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(century % 10, "th")
    return f"{century}{ending} century{era}"


def is_agent_of(word: str, title: str) -> bool:
    """*Cryptographer* and *Cryptography*, *rapper* and *Rapping*."""
    agent = singular(split_head(word.lower())[1])
    field = plain_words(split_qualifier(title)[0]) if _AGENT.search(agent) else []
    if not field or agent in map(singular, field) or agent in words("not_agents"):
        return False
    if _AGENT.search(singular(field[-1])) and not (len(agent) > len(field[-1]) and agent.startswith(field[-1])):
        return False
    root = _AGENT.sub("", agent)
    return any(Prefix.similarity(root, part) >= max(3, len(root) - 2) for part in field)


def turns_around(word: str, title: str) -> bool:
    """Whether the word's head only modifies the title's: a *racehorse* is a horse, and *Horse racing* is racing."""
    if " " not in title:
        return False
    before, head, _ = split_head(split_qualifier(title)[0].lower())
    last = singular(split_head(word.lower())[1])
    if Prefix.similarity(last, head) >= min(4, len(head)) or last.endswith(singular(head)):
        return False
    return (
        any(len(modifier) > 3 and last.endswith(modifier) for modifier in before.split())
        and word.lower() not in title.lower()
    )


def is_name_of(alias: str, title: str, context: str) -> bool:
    """Whether a redirect is what the thing is called, rather than a misspelling, a web address or a topic."""
    name = split_qualifier(title)[0]
    given, own = plain_words(alias), plain_words(name)
    is_address = ("." in alias or "/" in alias) and _WEB_ADDRESS.search(alias)
    if not given or not own or is_address or _STRAY_MARK.search(alias.replace(name, "")):
        return False
    letters = "".join(given)
    if letters == "".join(own):
        return len(given) >= len(own) - ("." in name) or alias.isupper()
    if len(letters) <= len(own) and letters in (
        "".join(word[0] for word in own if word not in _SMALL_WORDS),
        "".join(word[0] for word in own),
    ):
        return len(letters) > 1
    if given[-1] in ("of", "the", "and", "in", "de") or alias.title() in mapping("nationalities"):
        return False
    known = {*own, *plain_words(_VERB.split(context, maxsplit=1)[0][:200]), *_SMALL_WORDS}
    strange = [
        word for word in given if word not in known and not (len(word) == 1 and any(each[0] == word for each in known))
    ]
    if not strange and sorted(given) != sorted(own):
        return len(given) > 1 or given[0] not in _SMALL_WORDS
    if not strange or any(_is_garbled(word, known, "".join(own)) for word in strange) or set(own) <= set(given):
        return False
    # Capitals are the wiki's own word that this is a name. A table in lower case has lost them.
    return all(not word[0].islower() or word in _SMALL_WORDS for word in alias.split())


def _is_garbled(word: str, known: set[str], joined: str) -> bool:
    allowed = 1 + (len(word) > 6)
    return any(
        len(right) > 3
        and (word.startswith(right) or DamerauLevenshtein.distance(word, right, score_cutoff=allowed) <= allowed)
        for right in (*known, joined)
    )
