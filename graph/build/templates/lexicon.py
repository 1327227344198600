"""The rules between templates that WordNet gives, by its pointers and its glosses.

A template has all the senses of its verb. So a rule is as sure as the senses for which it holds are usual.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import NamedTuple

from wordfreq import zipf_frequency

from entailgraph.graph.build.templates.glosses import read_gloss
from entailgraph.graph.build.templates.rules import TemplateRule, add_template_rules
from entailgraph.graph.build.workspace import Workspace
from entailgraph.graph.methods import WORDNET
from entailgraph.graph.templates.reading import role, template_of
from entailgraph.graph.templates.template import COPULA, Template, parts_of
from entailgraph.graph.templates.verbs import participle
from entailgraph.graph.wordlists import words

GLOSS = "gloss"
# How surely each way carries the slots over.
_SYNONYM, _WIDER, _ENTAILED, _CAUSED, _DEFINED, _DOER = 0.9, 0.9, 0.85, 0.9, 0.85, 0.85
# A sense's share of its word's uses counts to these powers. Whoever asks has the words' context in mind, and most of
# all takes the implied word in the sense that fits.
_PREMISE_POWER, _CONCLUSION_POWER = 0.4, 0.12
_FAMILIAR = 2.7  # on the Zipf scale: once in two million words
_AGENT_ENDING = re.compile("(?:er|or|ist|ant|(?<!m)ent)$")
_AGENTS = frozenset(("person", "causal agent"))

_SENSES = """
SELECT source, synset, lemma, part_of_speech = 'verb', coalesce(gloss, ''), uses + 2 / (rank + 1), takes_object
FROM senses WHERE part_of_speech IN ('verb', 'noun') AND regexp_full_match(lemma, '[a-z][a-z -]+') ORDER BY ALL
"""
_POINTERS = """
SELECT DISTINCT source, lhs, rhs, name FROM pointers
WHERE name IN ('hypernym', 'entails', 'causes', 'derivation') ORDER BY ALL
"""


class _Sense(NamedTuple):
    lemma: str
    uses: float  # in tagged text, and something for its rank
    takes_object: bool | None


@dataclass(eq=False)
class _Synset:
    is_verb: bool
    gloss: str
    source: str
    senses: list[_Sense] = field(default_factory=list)
    pointers: list[tuple[str, "_Synset"]] = field(default_factory=list)

    def by(self, pointer: str) -> list["_Synset"]:
        return [other for name, other in self.pointers if name == pointer]

    @property
    def sentence(self) -> str:
        return f"{', '.join(sense.lemma for sense in self.senses)}: {self.gloss}"


class _Implied(NamedTuple):
    template: Template
    sureness: float
    method: str
    shown: _Synset  # whose gloss is the reason


def add_lexicon_templates(work: Workspace) -> None:
    add_template_rules(work, _Lexicon(_read_synsets(work)).rules())


def _read_synsets(work: Workspace) -> list[_Synset]:
    """Of the derivations, only those between a verb and its doer are kept, as "does" and "doer"."""
    synsets: dict[tuple[str, str], _Synset] = {}
    for source, name, lemma, is_verb, gloss, uses, takes_object in work.rows(_SENSES):
        synset = synsets.setdefault((source, name), _Synset(is_verb, gloss, source))
        if _is_one_predicate(lemma, is_verb) or lemma in _AGENTS:
            synset.senses.append(_Sense(lemma, uses, takes_object))
    derived = []
    for source, lhs, rhs, name in work.rows(_POINTERS):
        (one_name, _, one_lemma), (other_name, _, other_lemma) = lhs.partition("/"), rhs.partition("/")
        if (one := synsets.get((source, one_name))) and (other := synsets.get((source, other_name))):
            if name != "derivation":
                one.pointers.append((name, other))
            elif other.is_verb and not one.is_verb:
                derived.append((one, one_lemma, other, other_lemma))
    for noun, noun_lemma, verb, verb_lemma in derived:
        if (noun_lemma == verb_lemma or _AGENT_ENDING.search(noun_lemma)) and _is_an_agent(noun):
            noun.pointers.append(("does", verb))
            verb.pointers.append(("doer", noun))
    return list(synsets.values())


def _is_one_predicate(lemma: str, is_verb: bool) -> bool:
    """A word, or a verb with its particles. An idiom such as "kick the bucket" has filled its own slot."""
    first, *rest = lemma.split()
    return first.isalpha() and all(is_verb and word in words("stop_words") for word in rest[-1:]) and "it" not in rest


@lru_cache(maxsize=1 << 16)
def _is_familiar(template: Template) -> bool:
    """Nobody wants to hear that who eats also manducates."""
    word, form, _ = parts_of(template.predicate)
    return zipf_frequency(word if form == COPULA else participle(word), "en") >= _FAMILIAR


def _is_an_agent(noun: _Synset) -> bool:
    above = [noun]
    for synset in above:
        above += [wider for wider in synset.by("hypernym") if wider not in above]
    return any(sense.lemma in _AGENTS for synset in above for sense in synset.senses)


class _Lexicon:
    def __init__(self, synsets: list[_Synset]) -> None:
        self._verbs = {sense.lemma for synset in synsets if synset.is_verb for sense in synset.senses}
        self._synsets = synsets
        self._uses: dict[tuple[str, bool, bool], float] = defaultdict(float)
        for synset in synsets:
            for sense in synset.senses:
                for has_object in (True, False):
                    if sense.takes_object in (None, has_object):
                        self._uses[sense.lemma, synset.is_verb, has_object] += sense.uses
        self._glossed = cache(lambda synset, has_object: list(read_gloss(synset.gloss, has_object, self._verbs)))
        self._templates = cache(self._templates_of)

    def rules(self) -> Iterator[TemplateRule]:
        """The senses that imply a template add up, and the likeliest of them gives the reason."""
        found: dict[tuple[Template, Template], list[tuple[float, _Implied]]] = defaultdict(list)
        for synset in self._synsets:
            for has_object in (True, False) if synset.is_verb else (True,):
                best: dict[Template, _Implied] = {}
                for implied in self._implied_by(synset, has_object):
                    best[implied.template] = max(best.get(implied.template, implied), implied, key=lambda it: it[1])
                for premise, share in self._templates(synset, has_object) if best else ():
                    for template, implied in best.items():
                        found[premise, template].append((share, implied))
                for definition, implied in self._defined_by(synset) if has_object and synset.is_verb else ():
                    found[definition, implied.template].append((1, implied))
        for (lhs, rhs), ways in found.items():
            _, reason = max(ways, key=lambda way: way[0] * way[1].sureness)
            # Many chains lead to "has" and "gets", each in another sense, so these go on only by their plain share.
            power = 1 if role(parts_of(lhs.predicate).word) == "light" else _PREMISE_POWER
            certainty = min(1, sum(share for share, _ in ways)) ** power * reason.sureness
            yield TemplateRule(lhs, rhs, reason.method, certainty, reason.shown.sentence, reason.shown.source)

    def _templates_of(self, synset: _Synset, has_object: bool) -> list[tuple[Template, float]]:
        """Its words as templates, each with the share of that template's uses that have this sense."""
        return [
            (
                template_of(sense.lemma.split() if synset.is_verb else ["is", *sense.lemma.split(), "of"], has_object),
                sense.uses / self._uses[sense.lemma, synset.is_verb, has_object],
            )
            for sense in synset.senses
            if sense.takes_object in (None, has_object)
        ]

    def _words_of(self, synset: _Synset, has_object: bool, sureness: float, shown: _Synset) -> Iterator[_Implied]:
        """A verb that takes no object is implied without one."""
        for template, share in self._templates(synset, has_object) or self._templates(synset, False):
            if _is_familiar(template):
                yield _Implied(template, sureness * share**_CONCLUSION_POWER, WORDNET, shown)

    def _implied_by(self, synset: _Synset, has_object: bool) -> Iterator[_Implied]:
        if not synset.is_verb:  # the king of Y is a ruler, and so rules Y
            for noun, sureness in _with_wider(synset):
                for verb in noun.by("does"):
                    yield from self._words_of(verb, True, _DOER * sureness, noun) if self._templates(verb, True) else ()
            return
        if not self._templates(synset, has_object):
            return
        for verb, sureness in _with_wider(synset):
            yield from self._words_of(verb, has_object, _SYNONYM if verb is synset else sureness, synset)
            for template, sure, _ in self._glossed(verb, has_object):
                yield _Implied(template, sureness * sure, GLOSS, verb)
        for verb in synset.by("entails"):
            yield from self._words_of(verb, has_object, _ENTAILED, synset)
        if has_object:
            for noun in synset.by("doer"):
                if any(_AGENT_ENDING.search(sense.lemma) for sense in noun.senses):
                    yield from self._words_of(noun, True, _DOER, noun)
            for verb in synset.by("causes"):
                for implied in self._words_of(verb, False, _CAUSED, synset):
                    yield implied._replace(template=implied.template.swapped())

    def _defined_by(self, synset: _Synset) -> Iterator[tuple[Template, _Implied]]:
        """Who has possession of a thing owns it."""
        for definition, _, is_definition in self._glossed(synset, True) if self._templates(synset, True) else ():
            # A verb with a preposition, such as "look at", says less than most of the verbs that it defines.
            if is_definition and definition.predicate.count(" ") > 1:
                for implied in self._words_of(synset, True, _DEFINED, synset):
                    yield definition, implied._replace(method=GLOSS)


def _with_wider(synset: _Synset) -> Iterator[tuple[_Synset, float]]:
    """Itself and two levels above it. Further on, chains of templates take over, though they may change the sense."""
    yield synset, 1
    for parent in synset.by("hypernym"):
        yield parent, _WIDER
        yield from ((grandparent, _WIDER**2) for grandparent in parent.by("hypernym"))
