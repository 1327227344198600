import bz2
import gzip
import lzma
import random
from collections import Counter

import pytest
from wiki_files import evidence, multistream, page, real_data, titles, villages, wiki

from entailgraph.graph.errors import InputError
from entailgraph.loaders import files, limits
from entailgraph.loaders.pipeline import load
from entailgraph.loaders.wiki.dump import DumpParser, Page
from entailgraph.loaders.wiki.reader import Wiki


def parse(xml):
    skipped = Counter()
    return list(DumpParser("dump.xml", skipped).pages([xml if isinstance(xml, bytes) else xml.encode()])), skipped


def test_pages_are_chosen_by_namespace_and_not_by_a_colon():
    pages, skipped = parse(wiki(page("Help: A Novel", "a"), page("Odd", "b", namespace=4)))
    assert pages == [Page("Help: A Novel", "a")]
    assert skipped == {"pages outside the main namespace": 1}


def test_old_schemas_have_the_namespace_in_the_title_and_no_redirect_target():
    old = "<page><title>{}</title><redirect/><revision><text>#REDIRECT [[B]]</text></revision></page>"
    pages, _ = parse(wiki(*map(old.format, ["Hilfe:A", "Image:A", "CSI: Miami"]), namespaces=[(12, "Hilfe")]))
    assert pages == [Page("CSI: Miami", "#REDIRECT [[B]]", redirect="")]


def test_the_main_text_of_the_newest_revision_is_read():
    revision = "<revision><timestamp>{0}</timestamp><text>{0}</text><content><text>slot</text></content></revision>"
    revisions = "".join(map(revision.format, [2001, 2003, 2002]))
    assert parse(f"<mediawiki><page><title>A</title>{revisions}</page></mediawiki>")[0] == [Page("A", "2003")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "windows-1252"])
def test_the_declared_encoding_is_used(encoding):
    xml = f'<?xml version="1.0" encoding="{encoding}"?>{wiki(page("Café", "€"))}'
    assert parse(xml.encode(encoding))[0] == [Page("Café", "€")]


def test_pages_that_cannot_be_used_are_counted():
    pages, skipped = parse(
        wiki(
            '<page><title>A</title><revision><text deleted="deleted"/></revision></page>',
            "<page><title>B</title><revision><model>json</model><text>{}</text></revision></page>",
            page("C" * (limits.TERM_CHARACTERS + 1), "c"),
            page("D", "d" * (limits.PAGE_CHARACTERS + 1)),
        )
    )
    assert pages == []
    assert skipped == {"empty pages": 1, "pages that are not wikitext": 1, "titles too long": 1, "pages too large": 1}


@pytest.mark.parametrize(
    ("xml", "message"),
    [
        (wiki(page("A", "a"))[:-5], 'line 4, after the page "A": the file is cut off'),
        (wiki(page("A", "a")).replace("</text>", "</txet>"), 'line 3, in the page "A": the XML is malformed'),
        ('<!DOCTYPE m [<!ENTITY a "aaaa">]><mediawiki>&a;</mediawiki>', "line 1: it declares an XML entity"),
        ("<html><body/></html>", "line 1: it is no MediaWiki export"),
        ("<mediawiki>" + "<a>" * 100, "line 1: its XML is nested deeper"),
    ],
    ids=lambda value: value[-20:],
)
def test_broken_xml_is_refused_with_the_place_and_the_cause(xml, message):
    with pytest.raises(InputError, match=f"dump.xml, {message}"):
        parse(xml)


def test_an_endless_revision_is_refused(tmp_path):
    start = gzip.compress(b"<mediawiki><page><title>A</title><revision><text>")
    (tmp_path / "bomb.xml.gz").write_bytes(start + gzip.compress(b"a" * (1 << 24)) * 5)
    with pytest.raises(InputError, match='in the page "A": one revision takes more than the limit'):
        load([tmp_path / "bomb.xml.gz"], tmp_path / "evidence", workers=1)


def test_a_compression_bomb_is_refused(tmp_path):
    page = f"<page><title>Talk:A</title><revision><text>{'a' * (1 << 20)}</text></revision></page>"
    (tmp_path / "bomb.xml.gz").write_bytes(gzip.compress(b"<mediawiki>") + gzip.compress(page.encode()) * 10_000)
    with pytest.raises(InputError, match="more than the limit of 500 times its size"):
        load([tmp_path / "bomb.xml.gz"], tmp_path / "evidence", workers=1)


@pytest.mark.parametrize("pack", [bytes, bz2.compress, gzip.compress, lzma.compress])
def test_a_file_of_the_usual_compression_is_no_bomb_however_large(pack, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "RECORD_BYTES", 1)
    content = random.Random(0).randbytes(600_000).hex().encode()
    (path := tmp_path / "large").write_bytes(pack(content))
    files.refuse_a_bomb(path)
    with files.unpacked(path) as file:
        assert file.content.read() == content
        assert file.position() == path.stat().st_size


@pytest.fixture(scope="module")
def pages():
    return villages(40, padding=30_000)


def test_every_packing_gives_the_same_pages(pages, tmp_path):
    xml = wiki(*pages).encode()
    (tmp_path / "multistream.xml.bz2").write_bytes(multistream(pages))
    (tmp_path / "plain.xml").write_bytes(xml)
    # Parallel compressors start a new stream in the middle of a page.
    (tmp_path / "parallel.xml.bz2").write_bytes(bz2.compress(xml[:5000]) + bz2.compress(xml[5000:]))
    (tmp_path / "shards").mkdir()
    (tmp_path / "shards" / "SHA256SUMS").touch()
    (tmp_path / "shards" / "w-multistream-index.xml.bz2").touch()
    for start in range(0, 40, 10):
        (tmp_path / "shards" / f"w-p{start:02}.xml").write_text(wiki(*pages[start : start + 10]))
    for source, shards in [("multistream.xml.bz2", 3), ("plain.xml", 1), ("parallel.xml.bz2", 1), ("shards", 4)]:
        loaded = load([tmp_path / source], tmp_path / "evidence", workers=1)
        assert titles(loaded) == [f"Village {number}" for number in range(40)]
        assert len(loaded.files) >= shards


@pytest.mark.parametrize("missing", [5, len(bz2.compress(b"</mediawiki>\n")), 200])
def test_a_multistream_dump_that_is_cut_off_is_refused_before_any_work(tmp_path, missing):
    (tmp_path / "dump.xml.bz2").write_bytes(multistream(villages(10))[:-missing])
    with pytest.raises(InputError, match="is cut off in or after the stream at byte"):
        Wiki([tmp_path / "dump.xml.bz2"])


@pytest.mark.parametrize("streams", ["one", "many"])
def test_damaged_compression_is_refused(pages, tmp_path, streams):
    packed = multistream(pages) if streams == "many" else bz2.compress(wiki(*pages).encode())
    (tmp_path / "dump.xml.bz2").write_bytes(packed[:900_000] + b"damage" + packed[900_006:])
    with pytest.raises(InputError, match=r"dump\.xml\.bz2.*(damaged|malformed)"):
        load([tmp_path / "dump.xml.bz2"], tmp_path / "evidence", workers=1)


def test_real_dumps_load_unless_they_are_broken(tmp_path):
    refused = {}
    for path in sorted((real_data() / "wiki" / "dumps").iterdir()):
        try:
            assert evidence(load([path], tmp_path, workers=1))
        except InputError as error:
            refused[path.name] = str(error)
    causes = {
        "enwik-2006-head.xml": "malformed",
        "enwiki-2025-head.xml": "cut off",
        "pages-articles-p2566p2583.multistream-index.xml.bz2": "is the index",
        "simplewiki-2023-head.xml": "cut off",
    }
    assert refused.keys() == causes.keys()
    assert all(cause in refused[name] for name, cause in causes.items())
