"""Fuzz the reading of wikitext: no page may raise, take long, or leave markup's traces in an entry.

uv run --with atheris python benchmarks/fuzz_wikitext.py -max_total_time=600 -timeout=2
"""

import sys
from collections import Counter

import atheris

with atheris.instrument_imports(include=["entailgraph.loaders.wiki"]):
    from entailgraph.loaders.wiki import templates
    from entailgraph.loaders.wiki.dump import Page
    from entailgraph.loaders.wiki.pages import entries
    from entailgraph.loaders.wiki.site import Site

# Coverage says nothing about the inside of a regular expression, so half of all bytes stand for pieces of markup.
MARKUP = (
    "{{ }} [[ ]] {| |} '' ''' <ref> </ref> <nowiki> </nowiki> <!-- --> <b> </b> <math> </math> == &amp; &# #REDIRECT "
    "File: Category: [http:// {{convert| {{nihongo| {{dob| {{lang| {{IPA| {{ill| {{frac| {{ship| {{sclass| {{nowrap| "
    "{{zh| {{circa| {{shortdesc| {{Infobox_ é ß ² 東 \u200e \u00a0 %C3 1950 Tarn"
)
PIECES = MARKUP.split(" ")


def read(data: bytes) -> None:
    text = "".join(chr(byte) if byte < 128 else PIECES[byte % len(PIECES)] for byte in data)
    for entry in entries([Page("Tarn", text)], Site(), Counter()):
        names = [*entry.aliases, *entry.categories, *(side for link in entry.links for side in link[:2])]
        assert all(names), names
        for value in (entry.lead, entry.short_description, *names):
            assert value == " ".join(value.split()), repr(value)
            assert templates.SOUND not in value, repr(value)
            value.encode()


if __name__ == "__main__":
    atheris.Setup(sys.argv, read)
    atheris.Fuzz()
