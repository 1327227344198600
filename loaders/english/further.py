"""The later sentences of an opening that say what the title is. Patterns pick them, so that few are parsed."""

import re
from collections.abc import Iterator
from itertools import islice

from entailgraph.graph.names import key
from entailgraph.loaders.english.complements import USES
from entailgraph.loaders.english.sentences import sentences, without_asides
from entailgraph.loaders.english.subject import Frame, Subject

_MOST_SENTENCES = 10
_ADVERBS = r"(?:(?:also|now|still|often|thus|therefore|usually|mainly|mostly|widely|commonly|generally|primarily) )*"
_PREDICATE = (
    rf"(?P<be>is|are|was|were|refers to(?= an? )) {_ADVERBS}(?:(?:considered|classified|regarded)(?: to be| as)? )?"
    rf"(?P<rest>(?:an?|one of|the (?:most|\w+est)|(?:{'|'.join(USES)}) {_ADVERBS}as) "
    r"|(?:(?<=are )|(?<=were ))(?:(?:small|medium) to )?(?:[a-z-]+,? ){0,3}[a-z]+[^su\W]s\b)"
)
_OPENERS = (
    r"(?:(?:Today|However|Botanically|Technically|Specifically|Generally|(?:Like|Unlike|Along with) [^,]{2,40}), )?"
)
_STATEMENT = re.compile(rf"{_OPENERS}(?P<subject>[^,;:]{{1,60}}?) {_PREDICATE}")
_MAY_STATE = re.compile(rf" {_PREDICATE}")
_ARTICLE = re.compile(r"(?:An?|The|All|an?|the) ")
_PRONOUNS = frozenset({"it", "they", "he", "she"})
# After "are", these begin no noun phrase.
_NO_NOUN = re.compile(
    r"(?:[a-z-]+ )?(?:not|no|as|in|on|of|to(?! medium| large)|by|for|from|with|at|like"
    r"|about|called|named|known|than|sometimes|always)\b"
)


def further_statements(text: str, name: str, about_title: bool, is_counted: bool) -> Iterator[tuple[str, Frame]]:
    """Each sentence with its frame. `about_title` says whether the text's first sentence has the title as subject.

    A pronoun is the title only while every sentence before it has been about the title, and "they" only if the title
    `is_counted`: in "Bryology is the study of mosses. They are plants", it is the mosses.
    """
    if not _MAY_STATE.search(text, len(name) + 12):
        return
    names = {key(name), key(name.partition(", ")[0])}
    pronouns = _PRONOUNS if is_counted else _PRONOUNS - {"they"}
    openers = ("it ", "its ", "they ", "their ", "he ", "his ", "she ", "her ", name.lower()[:-1])
    for sentence in islice(sentences(text, name), 1, _MOST_SENTENCES):
        plain = without_asides(sentence)[0] if "(" in sentence else sentence
        found = _STATEMENT.match(plain)
        subject = _without_article(found["subject"] if found else plain).lower()
        if found and ((about_title and subject in pronouns) or key(subject) in names):
            rest, plural = plain[found.start("rest") :], found["be"] in ("are", "were")
            if not _NO_NOUN.match(found["rest"]) or rest.startswith(("one of", *USES)):
                yield sentence, Frame(Subject.OTHER_NAME, f"{'They are' if plural else 'It is'} {rest}", plural=plural)
            about_title = True
        else:
            about_title = subject.startswith(openers[-1:]) or (about_title and subject.startswith(openers))


def _without_article(text: str) -> str:
    article = _ARTICLE.match(text)
    return text[article.end() :] if article else text
