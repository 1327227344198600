"""Refits the model by which `tag` weighs a mention, and measures tagging on the pages that the fit has not seen.

python benchmarks/fit_mentions.py STORE [--dry-run]     # the reference graph; reads wiki/ under ENTAIL_DATA

The labels are Wikipedia's links. An editor links a name once on a page, so that link also labels its other mentions.
"""

import re
import sys
from itertools import islice

import pandas as pd
from wiki_links import linked_terms, pages

import entailgraph
from entailgraph.graph import wordlists
from entailgraph.graph.fitted import fit_model, load_model
from entailgraph.graph.search.flags import NAMED
from entailgraph.queries.apply.mentions import WEIGHTS, WELL_KNOWN

CHARACTERS = 9_000_000  # half of these pages are only measured
MORE_CHARACTERS = 12_000_000
MEASURED = ("city", "person", "company", "country")
TYPES = (*MEASURED, "band", "film", "river", "university")
UNLINKED = 0.5  # the importance of a doubtful mention that nothing on its page links: it is mostly something else
ELSEWHERE = 0.5  # that of a mention which is labelled by a link elsewhere on its page


def examples(tagger, snapshot, page, is_whole):
    """Of the page as one document, or of each of its paragraphs.

    Editors leave a well-known term unlinked, so that says nothing against its mentions.
    """
    meant = [(link, linked_terms(snapshot, link.title)) for link in page.links]
    linked = {term for _, terms in meant for term in terms}
    others = {link.anchor for link in page.links} | {
        link.anchor.split()[-1] for link in page.links if link.anchor.istitle()
    }
    for part in re.finditer(r"(?s).+" if is_whole else r".+", page.text):
        document, mentions = tagger.mentions_in(part[0])
        for mention in [*mentions, *tagger.surnames(document, [it for it in mentions if it.term in linked])]:
            start, end = (part.start() + offset for offset in document.text.offsets(mention.first, mention.stop))
            text, features = page.text[start:end], tagger.weigher.features(document, mention)
            if (
                not snapshot.flags[mention.term] & NAMED or text in page.text[:100]
            ):  # a page never links its own subject
                continue
            link, terms = next((it for it in meant if it[0].start < end and start < it[0].end), (None, ()))
            if mention.term in (terms if link else linked):
                yield features, True, 1 if link else ELSEWHERE
            elif link:
                if _is_other(link, text, snapshot.names[mention.term], features):
                    yield features, False, 1
            elif text in others and mention.is_ambiguous and snapshot.rules_to(mention.term) < WELL_KNOWN:
                yield features, False, ELSEWHERE
            elif _is_doubtful(mention, features) and snapshot.rules_to(mention.term) < WELL_KNOWN:
                yield features, False, UNLINKED


def _is_other(link, text, name, features):
    """A link to another title may be a redirect that the graph lacks, or hold the name as a place or a topic."""
    if link.anchor != text:
        return any(feature.endswith(("a capital", "a title")) for feature in features)
    return not _is_topic(link) and link.title != text and not link.title.startswith(f"{name},")


def _is_doubtful(mention, features):
    """Editors leave the towns of a passage unlinked too, so that says nothing against a place."""
    if "ordinary word at a start" in features or "ordinary word" in features or "few capitals" in features:
        return True
    is_short = mention.stop - mention.first == 1
    return (is_short or mention.is_ambiguous) and not any(feature.startswith("place of") for feature in features)


def _is_topic(link):
    """*France* may link to its history or its team, and still names the country."""
    rest = link.title.replace(link.anchor, "").split()
    return (
        link.anchor in link.title and any(word.islower() and word[0] != "(" for word in rest) and "(" not in link.title
    )


def measure(kb, held_out):
    """Of the links to members, those that are tagged so; and of the tags that a link labels, those that are right."""
    snapshot, tagger = kb.store.snapshot(), kb.tagger(MEASURED)
    members = {name for type in MEASURED for name in kb.members(type).column("term")}
    wanted = found = labelled = right = adjectives = 0
    for page in held_out:
        tags = {(tag.start, tag.end): tag.term for tag in tagger(page.text)}
        for link in page.links:
            meant = {snapshot.names[term] for term in linked_terms(snapshot, link.title)}
            inside = {term for (start, end), term in tags.items() if start < link.end and link.start < end}
            wanted, found = wanted + bool(meant & members), found + bool(meant & members & inside)
            adjectives += bool(meant & members) and not inside and link.anchor in wordlists.mapping("nationalities")
            if (term := tags.get((link.start, link.end))) and not _is_topic(link):
                labelled, right = labelled + 1, right + (term in meant or link.title == link.anchor == term)
    print(f"recall {found / wanted:.3f} of {wanted:,} links; precision at least {right / labelled:.3f} of {labelled:,}")
    print(f"recall {found / (wanted - adjectives):.3f} without {adjectives} links on a word such as Italian")


def main(store, *options):
    read = list(pages(CHARACTERS))
    taught = [*read[::2], *islice(pages(CHARACTERS + MORE_CHARACTERS), len(read), None)]
    with entailgraph.open(store) as kb:
        if "--dry-run" not in options:
            tagger, snapshot = kb.tagger(TYPES), kb.store.snapshot()
            rows = [row for at, page in enumerate(taught) for row in examples(tagger, snapshot, page, at % 2)]
            features, labels, importance = zip(*rows, strict=True)
            fit_model(pd.DataFrame(features).sort_index(axis=1), labels, importance).save(WEIGHTS)
            load_model.cache_clear()
        measure(kb, read[1::2])


if __name__ == "__main__":
    main(*sys.argv[1:])
