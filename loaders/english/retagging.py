"""Mends the tags that the small model often gets wrong in definitions, and that would cut a type short."""

from collections.abc import Sequence

from entailgraph.graph.wordlists import words

_WITHIN_PHRASE = ("NN", "JJ", "VBN", "VBG", "CC", ",", "RB", "CD", "DT")


def retagged(seen: Sequence[str], tags: list[str], deps: Sequence[str]) -> list[str]:
    """The tags of a sentence, changed in place."""
    ahead = [*tags[1:], "", "", ""]
    in_complement = tuple(seen[:2]) == ("It", "is") and seen[2:3] in (("a",), ("an",))
    for index, word in enumerate(seen):
        tag, following = tags[index], ahead[index : index + 3]
        if word in words("nouns_like_adjectives") and tag != "NN" and seen[index - 1] not in ("is", "are", "to", "and"):
            is_last = _ends_phrase(following, deps[index]) or seen[index + 1] in words("postmodifiers")
            tags[index] = "NN" if is_last else tag
        elif tag == "NN" and "-" in word and word.endswith(("ed", "driven")) and not word.endswith(("eed", "-bed")):
            tags[index] = "JJ"  # "an even-toed, hoofed mammal"
        elif word.endswith("ing") and following[0] == "CC" and following[2] == "NN" and seen[index + 2].endswith("ing"):
            tags[index] = tags[index + 2] = "JJ"  # "a writing or drawing implement"
        elif in_complement and tag in ("VB", "VBP") and _is_noun_in_place(tags[index - 2 : index], following[0]):
            tags[index] = "NN"
        in_complement = in_complement and (index < 2 or tags[index].startswith(_WITHIN_PHRASE))
    return tags


def _ends_phrase(following: list[str], dep: str) -> bool:
    """Whether nothing follows that an adjective could modify: "a hoofed mammal from Asia"."""
    first, second = following[following[0] == "RB" :][:2]
    if first == ",":
        return dep != "amod" or second in ("DT", "CD", "IN")
    return first in ("IN", ".", "WDT", "WP", "TO") or (first in ("VBN", "VBD", "VBG") and second in ("IN", "TO"))


def _is_noun_in_place(before: list[str], after: str) -> bool:
    """After "It is a winter" or "It is a zinc and", a verb would end in -s."""
    return (before[1] == "NN" and after in ("IN", ".", ",", "WDT")) or (
        before == ["NN", "CC"] and after in ("NN", "PRP")
    )
