"""Which term a text means as a type, and which of the terms under it are members."""

from collections.abc import Sequence

import numpy as np

from entailgraph.graph import names
from entailgraph.graph.errors import UnknownTermError
from entailgraph.graph.methods import HEAD, WORDNET
from entailgraph.graph.relations import IS_A, TO_TYPES
from entailgraph.graph.search.array_files import Array
from entailgraph.graph.search.chains import Scope
from entailgraph.graph.search.flags import COMMON, IS_ALIAS, IS_ARTICLE, NAMED
from entailgraph.graph.search.kernel import CONFIDENCE, START, TERM
from entailgraph.graph.search.snapshot import Snapshot
from entailgraph.graph.search.traversal import Chains, engine, search
from entailgraph.queries.ask.lists.likeness import starts_run
from entailgraph.queries.lookup import common_senses, named_by, namesakes, senses

_STEPS_PER_RULE = 5  # of a search, for each rule that ends in its type
_MANY, _SHARE = 10, 0.5  # common nouns in a list, and for each of its names
_KINDS = (2, 10)  # articles under a phrase, and under any other common noun, which make it a subtype


def membership(scope: Scope) -> Scope:
    """Members have an `is-a` chain, unless the user asks for others."""
    return scope if scope.relations or scope.any_chain else scope._replace(relations=(IS_A,))


def are_phrases(chains: Chains, flags: Array) -> Array:
    """Which chains start at a term, of these flags, that only adds modifiers to a type."""
    doubted = np.flatnonzero(flags & (NAMED | IS_ARTICLE) != NAMED | IS_ARTICLE)
    its, is_phrase = chains[doubted], np.zeros(len(chains), bool)
    # A word that `head` leads on from is a mere phrase. An article is one only where `head` leads all the way.
    is_phrase[doubted] = np.where(flags[doubted] & IS_ARTICLE, its.found_by(HEAD), its.first_edges().found_by(HEAD))
    return is_phrase


def are_members(snapshot: Snapshot, terms: Array, is_phrase: Array, counts: Array | bool = True) -> Array:
    """Which of the terms under one type are members, and not subtypes. Those that `count` tell the kind of list.

    Among names, a common noun is a subtype: a limousine among cars. Where common nouns are many, those with little
    under them are members, however they are named: Cheddar cheese. Where they are most, so are all but the phrases.
    """
    flags = snapshot.flags[terms]
    is_member = ~is_phrase & (flags & COMMON == 0)
    named = np.count_nonzero(~is_phrase & counts & (flags & NAMED > 0))
    others = np.count_nonzero(~is_phrase & counts) - named
    if others > named:
        is_member = ~is_phrase
    if others > named or (others >= _MANY and others >= named * _SHARE):
        articles = np.flatnonzero(~is_member & (flags & IS_ARTICLE > 0))
        edges = snapshot.backward.of(terms[articles])
        kinds = edges.places[edges.have(*TO_TYPES) & (snapshot.flags[edges.far] & IS_ARTICLE > 0)]
        is_member[articles] = np.bincount(kinds, minlength=len(articles)) < np.where(is_phrase[articles], *_KINDS)
    return is_member


def meanings(snapshot: Snapshot, text: str) -> list[int]:
    """The terms that a text can mean, likeliest first."""
    matches = senses(snapshot, text) or snapshot.names.find(text)
    return list(dict.fromkeys(next(named_by(snapshot, match)).term for match in matches))


def type_senses(snapshot: Snapshot, text: str, meant: Sequence[int]) -> Sequence[int]:
    """The meanings of a text that compete to be its type."""
    offsets = snapshot.backward.offsets
    entailed = [term for term in meant if offsets[term] < offsets[term + 1]] or meant
    entailed = [term for term in entailed if term == meant[0] or not _is_wordnets(snapshot, term)] or entailed
    spellings = {text, names.singular_phrase(text)}
    if any(snapshot.names[term] in spellings for term in common_senses(snapshot, text)):
        alike = {spelling.casefold() for spelling in spellings}
        return [term for term in entailed if term == meant[0] or snapshot.names[term].casefold() in alike] or meant
    return entailed


def type_meant(snapshot: Snapshot, text: str, scope: Scope) -> tuple[int, Chains]:
    """The term that a text means as a type, and the chains to it.

    A name that is typed as an article spells it means that article. Else it is the sense with most members, where the
    exact word, which collects the members of all its senses, competes only with the article that is spelt alike.
    """
    if not (meant := meanings(snapshot, text)):
        raise UnknownTermError(text)
    entailed, offsets = type_senses(snapshot, text, meant), snapshot.backward.offsets
    engine.expect(_STEPS_PER_RULE * int(max(offsets[term + 1] - offsets[term] for term in entailed)))

    def rank(found: tuple[int, Chains]) -> tuple[bool, int]:
        name, size = snapshot.names[found[0]], len(found[1])
        is_asked = (name == text and not text.islower()) or names.split_qualifier(name)[1] in snapshot.qualifiers
        return size > 0 and is_asked and found[0] == meant[0], size

    return max(((term, search(snapshot, term, scope, backward=True)) for term in entailed), key=rank)


def under_type(snapshot: Snapshot, text: str, scope: Scope) -> tuple[int, Chains]:
    """The same, with the chains to the words that say the same."""
    term, chains = type_meant(snapshot, text, scope)
    words = words_for(snapshot, text, term)
    if more := [found for word in words if len(found := search(snapshot, word, scope, backward=True))]:
        chains = surest([chains, *more])
        chains = chains[~np.isin(chains.field(TERM), barred(snapshot, [term, *words]))]
        chains = chains[np.argsort(-chains.field(CONFIDENCE), kind="stable")]
    return term, chains


def words_for(snapshot: Snapshot, text: str, term: int) -> list[int]:
    """What a source calls a band is one, though most were linked to an article. A breed of dog is a dog breed."""
    words = (
        () if snapshot.qualifiers else (*snapshot.names.find(names.singular_phrase(text)), *namesakes(snapshot, text))
    )
    return [
        word
        for word in dict.fromkeys(words)
        if word != term and not snapshot.flags[word] & (IS_ARTICLE | IS_ALIAS | NAMED)
    ]


def surest(lists: Sequence[Chains]) -> Chains:
    """The surest chain of each term, in the order of terms."""
    chains = Chains.join(lists) if len(lists) > 1 else lists[0]
    terms = chains.field(TERM)
    is_one_search = len(lists) == 1 and not chains.field(START).any()
    order = terms.argsort() if is_one_search else np.lexsort((-chains.field(CONFIDENCE), terms))
    return chains[order[starts_run(terms[order])]]


def barred(snapshot: Snapshot, types: Sequence[int]) -> Array:
    """The terms that a manual rule rejects for these types, and each type itself unless it is only a namesake."""
    terms = np.array(types, np.int64)
    used = terms[snapshot.backward.degrees(terms) > 0]
    firsts = snapshot.backward.at(snapshot.backward.offsets[used])  # rejections come before all other rules
    edges = snapshot.backward.of(used[firsts.are_rejections()])
    return np.concatenate([edges.far[edges.are_rejections()], terms[snapshot.flags[terms] & NAMED == 0]])


def _is_wordnets(snapshot: Snapshot, term: int) -> bool:
    """Whether only WordNet leads to a sense. It has rare ones with many members: every town is a "country (region)"."""
    return bool(snapshot.backward.of(np.array([term])).found_only_by(WORDNET).all())
