"""Folders, archives, documents and encodings: all is read, counted as left out, or refused with the cause."""

import gzip
import json
import os
import sys

import py7zr
import pyarrow as pa
import pyarrow.parquet as pq
import pypdf
import pytest

from entailgraph.graph.errors import InputError
from entailgraph.graph.progress import Progress
from entailgraph.loaders.documents import prose_of
from entailgraph.loaders.pipeline import load
from entailgraph.loaders.tables import read_table

ROW = {"title": "Keel", "text": "A keel is a beam."}
PDF = (
    b"%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n"
    b"3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 99 99]/Contents 4 0 R"
    b"/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>endobj\n"
    b"4 0 obj<</Length 50>>stream\nBT /F 9 Tf (Boats such as ketches are slow.) Tj ET\nendstream endobj\n"
    b"trailer<</Root 1 0 R/Size 5>>\nstartxref\n0\n%%EOF"
)


def wiki(*pages):
    spaces = '<namespace key="3000">Lore</namespace><namespace key="3001">Lore talk</namespace>'
    body = "".join(
        f"<page><title>{title}</title><ns>{space}</ns><revision><text>{text}</text></revision></page>"
        for title, space, text in pages
    )
    return f"<mediawiki><siteinfo><namespaces>{spaces}</namespaces></siteinfo>{body}</mediawiki>"


KEEL_WIKI = wiki(("Keel", 0, ROW["text"]))


class Notes(Progress):
    def __init__(self):
        self.lines = []

    def note(self, message):
        self.lines.append(message)


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.setattr("entailgraph.loaders.wiki.archives.cache_folder", lambda: tmp_path / "cache")

    def read(*sources, **options):
        notes = Notes()
        loaded = load(sources, tmp_path / "evidence", workers=1, progress=notes, **options)
        files = loaded.files_of("rules") + loaded.files_of("observations")
        pairs = {(row["lhs"], row["rhs"]) for file in files for row in pq.read_table(file).to_pylist()}
        return pairs, loaded.skipped, " ".join(notes.lines)

    return read


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.html", "<nav>Home</nav><main><p>Boats such as <i>ketches</i>\nare slow.<pre>x = 1</pre><script>y</script>"),
        ("a.md", "Boats such as [ketches](k.md) are *slow*.\n\n```\nx = 1\n```\n\n    y = 2\n"),
        ("a.rst", "Boats such as :term:`ketches` are slow.\n\n.. code-block:: c\n\n   x = 1\n\n.. include:: a.rst\n"),
        ("a.pdf", PDF),
    ],
    ids=["html", "md", "rst", "pdf"],
)
def test_a_document_gives_its_prose_without_code_or_navigation(write, name, content):
    assert prose_of(write(name, content)) == "Boats such as ketches are slow."


def test_a_pdf_is_read_past_ligatures_and_unless_it_needs_a_password(write):
    encoded = PDF.replace(b"Helvetica>>", b"Helvetica/Encoding<</Differences[35/fi]>>>>")
    path = write("a.pdf", encoded.replace(b"ketches", b"#re-tug"))

    def read_with(password):
        writer = pypdf.PdfWriter(clone_from=path)
        writer.encrypt(password, "owner", algorithm="AES-128")
        writer.write(path.with_name("locked.pdf"))
        return prose_of(path.with_name("locked.pdf"))

    assert read_with("") == "Boats such as fire-tug are slow."
    with pytest.raises(InputError, match="has a password"):
        read_with("keel")


def test_a_folder_of_documents_counts_what_it_leaves_out(write, read, tmp_path):
    write("docs/A.TXT", "Trees such as elms grow slowly.")
    write("docs/deep/b.html", "<p>Birds such as wrens sing loudly.</p>")
    write("docs/scan.pdf", b"%PDF-1.4\n")
    write("docs/logo.png", b"\x89PNG")
    pairs, skipped, notes = read(tmp_path / "docs")
    assert {("elm", "tree"), ("wren", "bird")} <= pairs
    assert skipped == {"files of another kind": 1, "unreadable files": 1}
    assert "logo.png" in notes
    assert "scan.pdf cannot be read as a PDF" in notes


def test_the_folders_that_other_programs_write(write, read, tmp_path):
    write("extracted/AA/wiki_00", json.dumps({"title": "Ann Lee", "text": "Ann Lee is an R&amp;B singer."}))
    write("extracted/AB/wiki_00", json.dumps(ROW))
    assert {("Ann Lee", "R&B singer"), ("Keel", "beam")} <= read(tmp_path / "extracted")[0]

    table = pa.Table.from_pylist([ROW])
    pq.write_table(table, write("hub/data/train-0.parquet", ""))
    write("hub/README.md", "Words such as these describe the data.")
    with pa.ipc.new_stream(write("saved/data-0.arrow", ""), table.schema) as stream:
        stream.write_table(table)
    write("saved/state.json", "{}")
    write("exports/2024/a.xml", KEEL_WIKI)
    write("exports/sitemap.xml", '<?xml version="1.0"?>\n<urlset/>')
    with py7zr.SevenZipFile(tmp_path / "wiki.xml.7z", "w") as archive:
        archive.writestr(KEEL_WIKI, "wiki.xml")
    for name in ("hub", "saved", "exports", "wiki.xml.7z"):
        assert read(tmp_path / name)[0] == {("Keel", "beam")}


def test_an_archive_with_a_password_says_so(read, tmp_path):
    with py7zr.SevenZipFile(tmp_path / "locked.7z", "w", password="keel") as archive:
        archive.writestr(KEEL_WIKI, "wiki.xml")
    with pytest.raises(InputError, match="has a password; unpack it"):
        read(tmp_path / "locked.7z")


def test_another_namespace_is_noted_and_read_on_request(write, read):
    pages = [("Keel", 0, ROW["text"]), ("Lore:Kraken", 3000, "The Kraken is a monster."), ("Lore talk:K", 3001, "Hi.")]
    path = write("wiki.xml", wiki(*pages))
    assert '1; to read them, give --namespace "Lore"' in read(path)[2]
    assert read(path, namespaces="lore")[0] == {("Keel", "beam"), ("Kraken", "monster")}
    with pytest.raises(InputError, match='namespace "Lor"; these are: lore'):
        read(path, namespaces="Lor")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [("Волга,река\nокунь,рыба", "cp1251"), ("长江,河流\n老虎,动物", "gbk"), ("Genève,cité", "mac_roman")],
)
def test_other_encodings_are_refused_until_they_are_named(write, read, text, encoding):
    path = write("rules.csv", f"lhs,rhs\n{text}\n".encode(encoding))
    with pytest.raises(InputError, match="--encoding"):
        read(path)
    assert read(path, encoding=encoding)[0] == {tuple(line.split(",")) for line in text.splitlines()}


def test_utf8_is_never_read_as_windows_text(write, read):
    late = write("late.csv.gz", gzip.compress(("lhs,rhs\n" + f"{'a' * 500},b\n" * 2200 + "Köln,city\n").encode()))
    assert ("Köln", "city") in read(late)[0]
    with pytest.raises(InputError, match="UTF-8"):
        read(write("mixed.csv", "lhs,rhs\nKöln,city\nCádiz,city\n".encode() + "café,shop\n".encode("cp1252")))


def test_a_mistyped_column_is_refused(write, read):
    path = write("rules.csv", "lhs,rhs,Certainty\nbat,bird,0\n")
    with pytest.raises(InputError, match='no source has the column "Certanty"; did you mean "Certainty"'):
        read(path, columns={"weight": "Certanty"})


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "lhs,rhs\n", "a header and no rows"),
        ("a.csv", "title,text\nKeel,?\n", "none of its entries says what it is"),
        ("a.xml", wiki(("Lore:Kraken", 3000, "The Kraken is a monster.")), "pages in the namespace Lore: 1"),
    ],
    ids=["rules", "glossary", "wiki"],
)
def test_a_source_that_gives_no_rule_says_why(write, read, name, content, cause):
    with pytest.raises(InputError, match=f"{name} gives no rule: .*{cause}"):
        read(write(name, content))


def test_a_missing_library_names_the_extra(write, read, monkeypatch):
    monkeypatch.setitem(sys.modules, "pypdf", None)
    with pytest.raises(InputError, match=r"entailgraph\[formats\]"):
        read(write("a.pdf", PDF))


def test_a_table_from_a_pipe_and_a_tab_in_quotes():
    reading, writing = os.pipe()
    os.write(writing, b'lhs\trhs\n"x\ty"\tz\n')
    os.close(writing)
    assert next(read_table(f"/dev/fd/{reading}", ["lhs"]))["lhs"].to_pylist() == ["x\ty"]
    os.close(reading)
