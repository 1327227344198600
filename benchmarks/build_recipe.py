"""The plain recipe, as a peer: mwxml, mwparserfromhell on each article, stock spaCy on its first sentence.

Prints the articles per CPU second, less the time to start.
"""

import bz2
import re
import sys
from collections.abc import Iterator
from itertools import islice
from time import process_time

import mwparserfromhell
import mwxml
import spacy

from entailgraph.loaders.english.model import find_model


def first_sentences(path: str, rules: list[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    with bz2.open(path, "rt", encoding="utf-8") as file:
        for page in mwxml.Dump.from_file(file):
            if page.namespace == 0 and not page.redirect:
                code = mwparserfromhell.parse(next(iter(page)).text or "")
                rules += [(str(link.text or link.title), str(link.title)) for link in code.filter_wikilinks()]
                yield re.split(r"(?<=[a-z)]\.)\s", code.strip_code().strip(), maxsplit=1)[0][:1000], page.title


def main(path: str, limit: int) -> None:
    nlp = spacy.load(find_model())
    rules: list[tuple[str, str]] = []
    start, articles = process_time(), 0
    for sentence, title in nlp.pipe(islice(first_sentences(path, rules), limit), as_tuples=True):
        rules += [(title, chunk.text) for chunk in sentence.noun_chunks]
        articles += 1
    print(articles / (process_time() - start))


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
