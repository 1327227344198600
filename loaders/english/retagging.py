"""Mends the tags that the small model often gets wrong in definitions, and that would cut a type short."""

from collections.abc import Sequence

from entailgraph.graph.wordlists import words

_WITHIN_PHRASE = ("NN", "JJ", "VBN", "VBG", "CC", ",", "RB", "CD", "DT")
AGGREGATE_ENDINGS = ("ware", "wear", "gear")
_NO_AGGREGATES = ("wear", "swear", "aware", "unaware", "beware")
_AT_HOME = ("native", "endemic", "indigenous")
_NO_TYPE = ("a", "an", "is", "are", "was", "were", "and", ",")
_SIZES = ("small", "medium", "medium-sized", "large")
_BEFORE_A_NOUN = ("amod", "nmod", "compound")
# After these, a plural is no type: "they are called fry".
_TAKE_A_NOUN = frozenset(
    "called named termed dubbed nicknamed labelled labeled given fed paid being having using".split()
)


def retagged(seen: Sequence[str], tags: list[str], deps: Sequence[str]) -> list[str]:
    """The tags of a sentence, changed in place."""
    ahead = [*tags[1:], "", "", ""]
    in_complement = tuple(seen[:2]) == ("It", "is") and seen[2:3] in (("a",), ("an",))
    for index in _participles_before_a_plural(seen, tags):
        tags[index] = "JJ"
    for index, word in enumerate(seen):
        tag, following = tags[index], ahead[index : index + 3]
        if word in _AT_HOME and seen[index + 1] == "to" and seen[index - 1] not in _NO_TYPE:
            tags[index] = "JJ"  # "a large feline native to Peru" is no native
            tags[index - 1] = "NN" if tags[index - 1] == "JJ" else tags[index - 1]
        elif word == "to" and seen[index - 1] in _SIZES and following[0] in ("JJ", "RB", "NN"):
            tags[index - 1 : index + 1] = "JJ", "CC"  # "medium to large trees"
        elif word.endswith(AGGREGATE_ENDINGS) and tags[index - 1] in ("NN", "JJ") and word not in _NO_AGGREGATES:
            tags[index] = "NN"
        elif in_complement and tag == "VBD" and following[0] == "WDT":
            tags[index] = "NN"  # "a power saw that cuts"
        elif (
            word in words("nouns_like_adjectives") and tag != "NN" and seen[index - 1] not in ("is", "are", "to", "and")
        ):
            is_last = _ends_phrase(following, deps[index]) or seen[index + 1] in words("postmodifiers")
            tags[index] = "NN" if is_last else "JJ" if tag.startswith("VB") else tag
        elif tag == "NN" and "-" in word and word.endswith(("ed", "driven")) and not word.endswith(("eed", "-bed")):
            tags[index] = "JJ"  # "an even-toed, hoofed mammal"
        elif word.endswith("ing") and following[0] == "CC" and following[2] == "NN" and seen[index + 2].endswith("ing"):
            tags[index] = tags[index + 2] = "JJ"  # "a writing or drawing implement"
        elif in_complement and tag in ("VB", "VBP") and _is_noun_in_place(tags[index - 2 : index], following[0]):
            tags[index] = "NN"
        elif tag in ("VB", "VBP") and (deps[index] in _BEFORE_A_NOUN or ("-" in word and index == 2)):
            tags[index] = "JJ"  # only a participle can stand before a noun as a verb
        elif tag == "VBZ" and deps[index] == "attr":
            tags[index] = "NNS"
        elif (tag == "VBP" and deps[index] == "attr") or (index == 2 and tuple(seen[2:4]) == ("one", "who")):
            tags[index] = "NN"
        elif in_complement and tag == "NN" and _is_one_of_several_modifiers(word, following):
            tags[index] = "JJ"
        in_complement = in_complement and (index < 2 or tags[index].startswith(_WITHIN_PHRASE))
    return tags


def _participles_before_a_plural(seen: Sequence[str], tags: list[str]) -> list[int]:
    """A definition has no progressive, and a passive has no object: "They are flying insects" names a type."""
    if tuple(seen[:2]) != ("They", "are") and tuple(seen[:2]) != ("They", "were"):
        return []
    participles: list[int] = []
    for index in range(2, len(seen)):
        if tags[index] == "NNS":
            return participles
        if seen[index] in _TAKE_A_NOUN or tags[index] not in ("VBG", "VBN", "JJ", "NN", "CC", ","):
            break
        participles += [index] if tags[index].startswith("VB") and "NN" not in tags[2:index] else []
    return []


def _is_one_of_several_modifiers(word: str, following: list[str]) -> bool:
    """A compound before a comma and an adjective leads up to a later noun: "a cross-platform, portable editor"."""
    is_compound = "-" in word and not word.endswith(("er", "or", "ist", "ian", "man", "ess"))
    return is_compound and following[0] == "," and following[1] in ("JJ", "VBN", "CC") and following[2] != "IN"


def _ends_phrase(following: list[str], dep: str) -> bool:
    """Whether nothing follows that an adjective could modify: "a hoofed mammal from Asia"."""
    first, second = following[following[0] == "RB" :][:2]
    if first == ",":
        return dep != "amod" or second in ("DT", "CD", "IN")
    if first == "CC":
        return second == "DT"
    return first in ("IN", ".", "WDT", "WP", "TO") or (first in ("VBN", "VBD", "VBG") and second in ("IN", "TO"))


def _is_noun_in_place(before: list[str], after: str) -> bool:
    """After "It is a winter" or "It is a zinc and", a verb would end in -s."""
    return (before[1] == "NN" and after in ("IN", ".", ",", "WDT")) or (
        before == ["NN", "CC"] and after in ("NN", "PRP")
    )
