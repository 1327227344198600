"""How often a sentence, given as context, picks the article that Wikipedia's editors linked a word to.

python benchmarks/apply_context.py STORE     # reads wiki/ under ENTAIL_DATA

The links come from a dump that is no source of the reference graph. Only those count whose anchor can mean several
articles of the store, the linked one among them; each anchor and article once. Every other link served development.
"""

import bz2
import html
import os
import re
import sys
import time
from pathlib import Path

import entailgraph
from entailgraph.graph.search.flags import IS_ARTICLE
from entailgraph.queries.context import usual_senses

DUMP = Path(os.environ["ENTAIL_DATA"], "wiki", "enwiki-timing-multistream.xml.bz2")
CHARACTERS = 15_000_000
LINK = re.compile(r"\[\[([^\[\]|#:]+)(?:\|([^\[\]|]+))?\]\]")
MARKUP = re.compile(r"<ref.*?(</ref>|/>)|\{\{.*?\}\}|''+")


def ambiguous_links(snapshot):
    with bz2.open(DUMP, "rt", encoding="utf-8") as dump:
        lines = html.unescape(dump.read(CHARACTERS)).splitlines()
    links = {}
    for sentence in (part for line in lines if line[:1].isalpha() for part in MARKUP.sub("", line).split(". ")):
        for target, anchor in LINK.findall(sentence) if len(sentence) < 500 else ():
            anchor, target = anchor or target, target[0].upper() + target[1:]
            senses = [sense.name for sense in usual_senses(snapshot, anchor)]
            articles = [name for name in senses if snapshot.flags[snapshot.names.find(name)[0]] & IS_ARTICLE]
            if len(articles) > 1 and target in articles:
                links.setdefault((anchor, target), LINK.sub(lambda link: link[2] or link[1], sentence))
    return list(links.items())


def main(store):
    with entailgraph.open(store) as kb:
        links = ambiguous_links(kb.store.snapshot())[1::2]
        for with_context in (False, True):
            start, right = time.process_time(), 0
            for (anchor, target), sentence in links:
                term = kb.resolve([anchor], context=sentence if with_context else None)[0].term
                right += term.casefold() == target.casefold()
            each = (time.process_time() - start) / len(links) * 1e3
            print(f"context {with_context}: {right / len(links):.3f} of {len(links):,} links, {each:.1f} ms each")


if __name__ == "__main__":
    main(sys.argv[1])
