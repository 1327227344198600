"""The ways in which WordNet leads from one template to another: by its pointers, and by its glosses."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from wordfreq import zipf_frequency

from entailgraph.graph.build.templates.glosses import read_gloss, read_noun_gloss
from entailgraph.graph.build.templates.synsets import ACTION, ADJECTIVE, DOER, DOER_ENDING, NOUN, RESULT, VERB, Synset
from entailgraph.graph.templates.reading import is_adverb, role, template_of
from entailgraph.graph.templates.template import COPULA, Template, action_template, parts_of
from entailgraph.graph.templates.verbs import participle, third_person
from entailgraph.graph.wordlists import words

WAYS = (
    "synonym",
    "wider",  # murders ⇒ kills
    "entailed",  # snores ⇒ sleeps
    "caused",  # X kills Y ⇒ Y dies
    "glossed",  # owns ⇒ has possession of
    "defined",  # has possession of ⇒ owns
    "doer",  # writes ⇒ is author of
    "does",  # is author of ⇒ writes
    "done",  # X is invention of Y ⇒ Y invents X
    "is_action",  # is replacement of ⇒ replaces
    "acts",  # does damage to ⇒ damages
)
_OF_ONE_STEM = ("done", "is_action", "acts")  # such a noun leads to its own verb, and to no synonym of that
_STEM = 3  # letters
_FAMILIAR = 2.7  # on the Zipf scale: once in two million words


class Usage(NamedTuple):
    """A template in one sense."""

    template: Template
    share: float = 1  # of the template's uses
    uses: float = 0  # in tagged text


class Clue(NamedTuple):
    """One reason for a rule."""

    conclusion: Usage
    way: str
    levels: int  # of wider synsets that it climbs
    shown: Synset  # whose gloss is the reason
    loss: float = 1  # by reading a gloss as a plainer wording

    @property
    def strength(self) -> float:
        return self.conclusion.share**0.25 * self.loss * 0.8**self.levels


_Rules = Iterator[tuple[list[Usage], Iterable[Clue]]]  # groups of premises, each with what they all imply


def find_clues(synsets: list[Synset]) -> dict[tuple[Template, Template], list[tuple[Usage, Clue]]]:
    """For each premise and conclusion, the senses of the premise that give it, each with its best clue."""
    lexicon, found = _Lexicon(synsets), defaultdict(list)
    for premises, clues in (group for synset in synsets for group in lexicon.rules_of(synset) if group[0]):
        best = {clue.conclusion.template: clue for clue in sorted(clues, key=lambda clue: clue.strength)}
        for premise, (conclusion, clue) in product(premises, best.items()):
            if premise.template.predicate != conclusion.predicate and (
                clue.way not in _OF_ONE_STEM or share_a_stem(premise.template, conclusion)
            ):
                found[premise.template, conclusion].append((premise, clue))
    return found


def share_a_stem(one: Template, other: Template) -> bool:
    return telling_word(one)[:_STEM] == telling_word(other)[:_STEM]


@lru_cache(maxsize=1 << 16)
def telling_word(template: Template) -> str:
    """The word that bears its meaning: of "has possession of", the noun."""
    word, _, rest = parts_of(template.predicate)
    return rest.split()[-2] if " " in rest and role(word) == "light" else word


@lru_cache(maxsize=1 << 16)
def frequency_of(template: Template) -> float:
    """Of its main word, on the Zipf scale. A verb is counted by its participle, which no noun shares."""
    word, form, _ = parts_of(template.predicate)
    return zipf_frequency(word if form == COPULA else participle(word), "en")


def _familiar(usages: list[Usage]) -> list[Usage]:
    """Nobody wants to hear that who eats also manducates."""
    return [usage for usage in usages if frequency_of(usage.template) >= _FAMILIAR]


class _Lexicon:
    def __init__(self, synsets: list[Synset]) -> None:
        self._verbs = {sense.lemma for synset in synsets if synset.part_of_speech == VERB for sense in synset.senses}
        self._uses: dict[tuple[str, str, bool], float] = defaultdict(float)
        for synset in synsets:
            for sense in synset.senses:
                for has_object in (True, False):
                    if sense.takes_object in (None, has_object):
                        self._uses[sense.lemma, synset.part_of_speech, has_object] += sense.uses
        self._glossed = cache(lambda synset, has_object: list(read_gloss(synset.gloss, has_object, self._verbs)))
        self._templates = cache(self._templates_of)

    def rules_of(self, synset: Synset) -> _Rules:
        if synset.part_of_speech == VERB:
            for has_object in (True, False):
                if premises := self._templates(synset, has_object):
                    yield premises, self._of_verb(synset, has_object)
            # A verb with a preposition, such as "look at", says less than most of the verbs that it defines.
            for definition, _, is_definition in self._glossed(synset, True) if self._templates(synset, True) else ():
                if is_definition and definition.predicate.count(" ") > 1:
                    yield [Usage(definition)], self._words_of(synset, True, "defined", synset)
        elif synset.part_of_speech == NOUN:
            yield from self._rules_of_noun(synset)
        elif len(synset.senses) > 1:
            yield _familiar(self._templates(synset, False)), self._words_of(synset, False, "synonym", synset)

    def _rules_of_noun(self, noun: Synset) -> _Rules:
        is_role = noun.is_an_agent or any(sense.lemma in words("relational_nouns") for sense in noun.senses)
        if not is_role and not any(name in (DOER, ACTION, RESULT) for name, _ in noun.pointers):
            return
        premises = self._templates(noun, True)
        familiar = _familiar(premises)
        yield premises if noun.is_an_agent else familiar, self._of_noun(noun, is_role and bool(familiar))
        actions = [usage._replace(template=action_template(telling_word(usage.template))) for usage in familiar]
        yield actions, self._verbs_of(noun, ACTION, "acts")
        for definition in read_noun_gloss(noun.gloss, self._verbs) if noun.is_an_agent else ():
            yield [Usage(definition)], self._words_of(noun, True, "defined", noun)

    def _of_verb(self, synset: Synset, has_object: bool) -> Iterator[Clue]:
        for verb, levels in _with_wider(synset):
            yield from self._words_of(verb, has_object, "wider" if levels else "synonym", synset, levels)
            for template, loss, _ in self._glossed(verb, has_object):
                yield Clue(Usage(template), "glossed", levels, verb, loss)
            for effect in verb.by("causes") if has_object else ():
                yield from _swapped(self._words_of(effect, False, "caused", verb, levels))
        for verb in synset.by("entails"):
            yield from self._words_of(verb, has_object, "entailed", synset)
        if has_object:
            for noun in synset.by(DOER):
                if any(DOER_ENDING.search(sense.lemma) for sense in noun.senses):
                    yield from self._words_of(noun, True, "doer", noun)

    def _of_noun(self, synset: Synset, is_role: bool) -> Iterator[Clue]:
        """The king of Y is its monarch and its ruler, and so rules Y."""
        for noun, levels in _with_wider(synset):
            if any(_is_vague(sense.lemma) for sense in noun.senses):
                continue
            if is_role and (levels <= 1 or synset.is_an_agent):
                yield from self._words_of(noun, True, "wider" if levels else "synonym", synset, levels)
            if not levels or synset.is_an_agent:
                yield from self._verbs_of(noun, DOER, "does", levels)
        yield from self._verbs_of(synset, ACTION, "is_action")
        yield from _swapped(self._verbs_of(synset, RESULT, "done"))
        for template in read_noun_gloss(synset.gloss, self._verbs) if synset.is_an_agent else ():
            yield Clue(Usage(template), "glossed", 0, synset)

    def _verbs_of(self, noun: Synset, pointer: str, way: str, levels: int = 0) -> Iterator[Clue]:
        for verb in noun.by(pointer):
            if self._templates(verb, True):
                yield from self._words_of(verb, True, way, noun, levels)

    def _words_of(self, synset: Synset, has_object: bool, way: str, shown: Synset, levels: int = 0) -> Iterator[Clue]:
        """A verb that takes no object is implied without one."""
        for usage in _familiar(self._templates(synset, has_object) or self._templates(synset, False)):
            yield Clue(usage, way, levels, shown)

    def _templates_of(self, synset: Synset, has_object: bool) -> list[Usage]:
        part = synset.part_of_speech
        usages = [
            Usage(
                template_of(_wording(sense.lemma, part), has_object),
                sense.uses / self._uses[sense.lemma, part, has_object],
                sense.uses,
            )
            for sense in synset.senses
            if sense.takes_object in (None, has_object) and (part != NOUN or not is_adverb(sense.lemma))
        ]
        # An adjective such as "tired" or "boring" reads as a verb.
        return [usage for usage in usages if part == VERB or parts_of(usage.template.predicate).form == COPULA]


def _wording(lemma: str, part_of_speech: str) -> list[str]:
    """A verb is inflected, or "found" would be read as a form of "find"."""
    first, *rest = lemma.split()
    return {VERB: [third_person(first), *rest], NOUN: ["is", first, "of"], ADJECTIVE: ["is", first]}[part_of_speech]


def _is_vague(noun: str) -> bool:
    return noun == "person" or noun in words("top_types")


def _swapped(clues: Iterator[Clue]) -> Iterator[Clue]:
    for clue in clues:
        yield clue._replace(conclusion=clue.conclusion._replace(template=clue.conclusion.template.swapped()))


def _with_wider(synset: Synset) -> Iterator[tuple[Synset, int]]:
    """Itself and two levels above it. Further on, chains of templates take over, though they may change the sense."""
    yield synset, 0
    for parent in synset.by("hypernym"):
        yield parent, 1
        yield from ((grandparent, 2) for grandparent in parent.by("hypernym"))
