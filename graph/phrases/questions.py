"""Puts a question whose verb comes last into the order of a noun phrase."""

from entailgraph.graph.phrases.form import ANYTHING
from entailgraph.graph.phrases.tokens import class_of, is_capitalised, is_participle
from entailgraph.graph.templates.verbs import participle


def as_noun_phrase(words: list[str]) -> list[str]:
    """*Which films did Ada Neri direct* asks for *films directed by Ada Neri*. The words follow the *which*."""
    helper = next((at for at, word in enumerate(words) if class_of(word) in ("auxiliary", "be")), len(words))
    noun, rest = words[:helper] or [ANYTHING], [word for word in words[helper + 1 :] if word != "the"]
    has_preposition = bool(rest) and class_of(rest[-1]) == "preposition"
    *name, verb = rest[: len(rest) - has_preposition] or [""]
    if any(map(class_of, noun)) or not verb or not is_capitalised([*name, verb][0]):
        return words
    if not verb.islower():
        return [*noun, "with", *name, verb] if has_preposition else words  # "which bands was Ada Neri in"
    if not name or not (words[helper] in ("do", "does", "did") or is_participle(verb)):
        return words
    if has_preposition or class_of(words[helper]) == "be":
        return [*noun, "that", verb, *name]
    return [*noun, verb if is_participle(verb) else participle(verb), "by", *name]
