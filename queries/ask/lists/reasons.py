"""Says how a phrase was read, and why a term is in its list."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from entailgraph.graph.names import split_qualifier
from entailgraph.graph.phrases import GENDER, NAME, TIME, WORD
from entailgraph.graph.relations import IS_A, REFERS_TO
from entailgraph.graph.search import words
from entailgraph.graph.search.snapshot import Snapshot
from entailgraph.graph.search.traversal import Chains
from entailgraph.queries.ask.lists.judging import BY_WORDS, Verdicts
from entailgraph.queries.ask.lists.mentions import mentions_for, teller_of
from entailgraph.queries.ask.lists.parts import TYPE, Part, Reading
from entailgraph.queries.ask.lists.rows import WORDS, part_row
from entailgraph.queries.ask.lists.signs import IMPLIED, chains_for, implications, named_by
from entailgraph.queries.ask.lists.subject import Subject
from entailgraph.queries.ask.lists.weighing import Weighing
from entailgraph.queries.lookup import listed

_SENTENCE = re.compile(rf"(?s)\S.*?(?:{words.SENTENCE_END}|\n|$)")
_SILENT = "Its article does not say so."
_BY_FIRST_NAME = "Only the first name can tell."
_NAMED_THERE = "That article names it."
_UNLIKE = "Its article is unlike those of the surer members."
_BEST_PLACES = (words.CATEGORY, words.FIRST_SENTENCE, words.FIELD, words.OPENING, words.LINK, words.TITLE)

Step = dict[str, Any]


def wording(part: Part) -> str:
    cue = "" if part.cue in ("that", "'s") else part.cue
    return " ".join(filter(None, ["not" * part.is_negated, cue, part.text]))


def steps(snapshot: Snapshot, chain: Chains, part: str) -> list[Step]:
    return [step | {"part": part} for step in snapshot.rules(chain.steps()[0].tolist())]


def weighed(weighing: Weighing, at: int, phrase: str) -> list[Step]:
    """The steps of every part for one term. The parts that hold by words share the factor, the weaker taking more."""
    known, reading, scope = weighing.subject.known, weighing.subject.reading, weighing.subject.scope
    subject, factor = Subject(known, reading, scope, weighing.terms[at : at + 1]), float(weighing.factors[at])
    judged = [(part, Verdicts(*(column[at : at + 1] for column in verdicts))) for part, verdicts in weighing.judged]
    by_words = math.prod(its.confidences[0] for part, its in judged if its.ways[0] == BY_WORDS and not part.is_negated)
    found = []
    for part, verdicts in judged:
        if verdicts.ways[0] == BY_WORDS:
            own = float(verdicts.confidences[0])
            found.append(_worded(subject, part, own if part.is_negated else factor ** math.log(own, by_words)))
        for _, chains in weighing.chains(part, verdicts):
            found += steps(known.snapshot, chains, wording(part))
    if by_words == 1 and factor < 1:
        found.append(_step(known.snapshot.names[int(subject.terms[0])], phrase, IS_A, factor, _UNLIKE, None, phrase))
    return _without_repeats(found)


def _without_repeats(found: Sequence[Step]) -> list[Step]:
    """A rule that two parts share stands once, under both."""
    first: dict[tuple[str, ...], Step] = {}
    for step in found:
        kept = first.setdefault((step["lhs"], step["rhs"], step["relation"], *step["methods"]), step)
        if kept is not step:
            kept["part"] += f"; {step['part']}"
    return list(first.values())


def filed(snapshot: Snapshot, term: int, phrase: str, row: int | None, weight: float) -> Step:
    """The step for being in the category of a phrase's very name, or, with no row, for being left out of it."""
    sentence = f"Category:{snapshot.passages([row])[0]['text']}" if row else "It is not in the category of this name."
    return _step(snapshot.names[term], phrase, IS_A, weight, sentence, "category", phrase)


def _worded(subject: Subject, part: Part, weight: float) -> Step:
    """The step for a part that an article's words show. Its sentence is None if that is the term's definition."""
    snapshot = subject.known.snapshot
    relation = IS_A if part.kind == TYPE else REFERS_TO
    sentence, place = (_SILENT, None) if part.is_negated else _best_sentence(subject, part)
    rhs = wording(part) if part.is_negated else part.text
    return _step(snapshot.names[int(subject.terms[0])], rhs, relation, weight, sentence, place, wording(part))


def _step(lhs: str, rhs: str, relation: str, weight: float, sentence: str | None, place: str | None, part: str) -> Step:
    step = {"lhs": lhs, "rhs": rhs, "relation": relation, "weight": weight, "methods": [WORDS]}
    return step | {"sentence": sentence, "source": place, "grounds": None, "part": part}


def _best_sentence(subject: Subject, part: Part) -> tuple[str | None, str | None]:
    """Where the words stand best; else the sentence of a chain; else where a word or a year stands."""
    known, index = subject.known, subject.known.snapshot.words
    if len(positions := subject.articles.hits(known.postings(part.spellings)).positions):
        return _quoted(subject, part, index.passages_at(positions))
    for reached in chains_for(known, part, subject.scope):
        if (places := reached.places_of(subject.terms))[0] >= 0:
            first = known.snapshot.rules(reached.chains[places].steps()[0][:1].tolist())[0]
            return first["sentence"], first["source"]
    if len(from_name := named_by(known, part)) and len(to_it := from_name[from_name.far == subject.terms[0]]):
        (rule,) = known.snapshot.rules(to_it.rules[:1].tolist())
        return rule["sentence"] or f"{rule['lhs']}: {rule['relation']} {rule['rhs']}.", rule["source"]
    if (teller := teller_of(known, part)) is not None and subject.terms[0] in mentions_for(known, part).terms:
        return _mention(known.snapshot, teller, int(subject.terms[0])), f"article on {known.snapshot.names[teller]}"
    if part.kind == GENDER and not len(subject.rules[subject.rules.have(*part.relations)]):
        return _BY_FIRST_NAME, words.PLACE_NAMES[words.TITLE]
    shares = known.remembered(implications, part, subject.scope).at(subject.rules.far)
    if not part.years and shares.max(initial=0) >= IMPLIED:
        end = known.snapshot.names[int(subject.rules.far[shares.argmax()])]
        return f'Most of the terms that lead to "{end}", as this one does, have it.', None
    stems = tuple(str(years[0]) for years in subject.articles.years()) if part.years else part.spellings[0]
    for postings in map(index.postings, stems) if part.years else sorted(map(index.postings, stems), key=len):
        if len(positions := subject.articles.hits(postings).positions):
            return _quoted(subject, part, index.passages_at(positions))
    return _SILENT, None


def _mention(snapshot: Snapshot, teller: int, term: int) -> str:
    """The sentence, or else the field or link, by which one article names another."""
    rows = dict.fromkeys(row for row in snapshot.words.passages_of(teller).rows.tolist() if row != words.NO_ROW)
    texts = (f"{its['label']}: {its['text']}" if its["label"] else its["text"] for its in snapshot.passages([*rows]))
    name = set(words.indexed_stems(split_qualifier(snapshot.names[term])[0].partition(",")[0]))
    sentences = (each.strip() for text in texts for each in _SENTENCE.findall(text))
    return next((each for each in sentences if name.issubset(words.indexed_stems(each))), _NAMED_THERE)


def _quoted(subject: Subject, part: Part, found: words.Passages) -> tuple[str | None, str]:
    snapshot = subject.known.snapshot
    place, row = min(
        zip(found.places.tolist(), found.rows.tolist(), strict=True), key=lambda its: _BEST_PLACES.index(its[0])
    )
    if row == words.NO_ROW:
        return (snapshot.names[int(subject.terms[0])] if place == words.TITLE else None), words.PLACE_NAMES[place]
    passage = snapshot.passages([row])[0]
    text = {words.FIELD: f"{passage['label']}: ", words.CATEGORY: "Category:"}.get(place, "") + passage["text"]
    if place in (words.FIRST_SENTENCE, words.OPENING):
        sentences = _SENTENCE.findall(text)
        text = sentences[0] if place == words.FIRST_SENTENCE else max(sentences, key=lambda each: _share(each, part))
    return text.strip(), words.PLACE_NAMES[place]


def _share(sentence: str, part: Part) -> float:
    """How much of a part a sentence has, and then of its cue."""
    said = set(words.indexed_stems(sentence))
    share = max(len(said.intersection(run)) / len(set(run)) for run in part.spellings if run)
    return share + said.issuperset(words.indexed_stems(part.cue)) / 100


def parts(snapshot: Snapshot, reading: Reading) -> list[dict[str, Any]]:
    rows = [part_row(wish, "wish", None, (), True) for wish in reading.phrase.wishes]
    for part in reading.parts:
        relations = (IS_A,) if part.kind == TYPE or not part.targets else part.relations
        term = _term_of(snapshot, part)
        text = "or " * part.is_alternative + wording(part)
        rows.append(part_row(text, part.kind, term, relations if term else (), part.is_understood))
    return rows


def _term_of(snapshot: Snapshot, part: Part) -> str | None:
    if part.kind == TIME and len(part.targets) != 1:
        return None
    terms = (*part.types, *part.targets) if part.kind in (TYPE, WORD) else (*part.targets, *part.types)
    return snapshot.names[terms[0]] if terms else None


def notes(snapshot: Snapshot, text: str, reading: Reading, unknown: Sequence[str], in_category: int) -> Iterator[str]:
    yield from remarks(reading)
    shown = reading.groups()
    if (compound := [group for group in shown if group[0].is_compound and len(group) == 1]) and len(shown[0]) == 1:
        shown.remove(compound[0])
        shown[0] = [replace(compound[0][0], kind=TYPE, text=f"{compound[0][0].text} {shown[0][0].text}")]
    groups = (" or ".join(_described(snapshot, part) for part in group) for group in shown)
    yield f'"{text}" is read as: {"; ".join(groups)}.'
    if in_category:
        yield f"The category of that name has {in_category:,} of them."
    if unknown:
        yield f"Not understood: {listed(unknown)}. Nothing in the graph can show that, so every row stays below 0.5."


def remarks(reading: Reading) -> Iterator[str]:
    for word, right in reading.corrections.items():
        yield f'"{word}" is taken as "{right}".'
    if reading.phrase.wishes:
        yield f'"{" ".join(reading.phrase.wishes)}" puts the best known first, and leaves none out.'


def _described(snapshot: Snapshot, part: Part) -> str:
    term = _term_of(snapshot, part)
    if (
        part.years
        and part.years[0] != part.years[1]
        and not re.search(r"\d{4}.*\d{4}|^(?:before|until|after|since)", part.text)
    ):
        return f"{wording(part)} ({part.years[0]} to {part.years[1]})"
    if part.kind == TYPE:
        return f'type "{term or part.text}"' + " (by words)" * (term is None)
    if term is None:
        return wording(part) + " (by words)" * (part.kind in (WORD, NAME))
    return wording(part) if term.casefold() == part.text.casefold() else f'{wording(part)} ("{term}")'
