"""What is counted of every parse: the paths between its nouns, and the contexts of its words."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations

from entailgraph.graph.names import singular
from entailgraph.graph.stems import stem
from entailgraph.loaders.corpus.nouns import Noun, Sentence

_MOST_EDGES = 4
_MOST_WORDS_BETWEEN = 2
_FURTHEST = 14  # tokens between two nouns; further than that the parser is mostly wrong
_SATELLITES = frozenset("such other not".split())  # Snow's: words beside a path that change what it says
_DIRECT = frozenset("nsubj nsubjpass dobj amod compound attr appos acomp advmod poss".split())


def paths(sentence: Sentence) -> Iterator[tuple[Noun, Noun, str]]:
    """Pairs of nouns in their order, with the path between them, such as "$1s/nsubj include $2/dobj".

    An item of a list stands where the list does. A slot shows whether it held a name, a plural or "a".
    """
    parse, lower = sentence.parse, sentence.lower
    climbs = []
    for noun in sentence.nouns:
        climb = [sentence.first_conjunct(noun.head)]
        while len(climb) < _MOST_EDGES and parse.heads[climb[-1]] != climb[-1]:
            climb.append(parse.heads[climb[-1]])
        climbs.append((noun, climb))
    for (one, up), (other, down) in combinations(climbs, 2):
        if up[0] >= down[0] or down[0] - up[0] > _FURTHEST:
            continue
        if (top := next((token for token in up if token in down), None)) is None:
            continue
        tokens = sorted({*up[: up.index(top) + 1], *down[: down.index(top)]})
        between = [token for token in tokens if token != up[0] and token != down[0]]
        if len(between) > _MOST_WORDS_BETWEEN + 1 or not all(parse.seen[token].islower() for token in between):
            continue
        parts = []
        for token in tokens:
            if token in between:
                if sentence.word(token - 1) in _SATELLITES and token - 1 not in tokens:
                    parts.append(lower[token - 1])
                is_denied = sentence.word(token + 1) == "not" and token + 2 not in tokens
                parts += [lower[token], "not"] if is_denied else [lower[token]]
            else:
                slot = _slot(one, "$1") if token == up[0] else _slot(other, "$2")
                parts.append(slot if token == top else f"{slot}/{parse.deps[token]}")
        yield one, other, " ".join(parts)


def _slot(noun: Noun, mark: str) -> str:
    if noun.named:
        return f"{mark}:name"
    return f"{mark}s" if noun.plural else f"{noun.determiner} {mark}" if noun.determiner in ("a", "the") else mark


def contexts(sentence: Sentence) -> Iterator[tuple[str, str]]:
    """Words and phrases, each with one word that it governs or depends on, and how: ("tea", "dobj<drink")."""
    parse, lower = sentence.parse, sentence.lower
    terms: dict[int, tuple[str, ...]] = {
        at: (word,) for at, word in enumerate(parse.words) if parse.tags[at] in ("JJ", "VB", "VBP") and word.islower()
    }
    terms |= {noun.head: tuple({noun.term, noun.bare}) for noun in sentence.nouns}
    for at in range(len(lower)):
        first = sentence.first_conjunct(at)
        links = [("conj", parse.heads[at])] if first != at else []
        relation, governor = parse.deps[first], parse.heads[first]
        if relation == "pobj":
            links.append((lower[governor], parse.heads[governor]))
        elif relation in _DIRECT:
            links.append(("dobj" if relation == "nsubjpass" else relation, governor))
        for label, head in links:
            back = "<" if label == "conj" else ">"
            for term in terms.get(at, ()):
                yield term, f"{label}<{_stem(parse.words[head], parse.tags[head])}"
            for term in terms.get(head, ()):
                yield term, f"{label}{back}{_stem(parse.words[at], parse.tags[at])}"


@lru_cache(maxsize=1 << 16)
def _stem(word: str, tag: str) -> str:
    return stem(word.lower()) if tag.startswith("VB") else singular(word.lower())
