"""The one reader of noun phrases: a question, a definition's phrase or a category's name, as a type and conditions."""

from entailgraph.graph.phrases.form import GENDER, NAME, PLACE, TIME, WORD, Condition, Lexicon, Phrase
from entailgraph.graph.phrases.reader import read_phrase

__all__ = ["GENDER", "NAME", "PLACE", "TIME", "WORD", "Condition", "Lexicon", "Phrase", "read_phrase"]
