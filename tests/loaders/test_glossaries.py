"""Glossaries in the forms that people keep them in, and definitions as they write them."""

import json
import zipfile
from collections import Counter

import pandas as pd
import pytest
import xlsxwriter

from entailgraph import InputError
from entailgraph.graph.evidence import Page, Rule
from entailgraph.loaders.glossaries import skos
from entailgraph.loaders.glossaries.glosses import glosses
from entailgraph.loaders.glossaries.reader import COLUMNS, OPTIONAL, entries
from entailgraph.loaders.methods import extract
from entailgraph.loaders.recognition import Recogniser
from entailgraph.loaders.tables.base import gather
from entailgraph.loaders.tables.frames import frame_file

KEEL, TILLER = "A beam under a hull.", "A lever that turns a rudder."
SKOS = f"""@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
<urn:keel> skos:prefLabel "Kiel"@de, "Keel"@en ; skos:definition "{KEEL}" .
<urn:tiller> skos:prefLabel "Tiller" ; skos:definition "{TILLER}"@en-GB .
"""


def evidence(path):
    rows = {}
    for shard in Recogniser().reader(path).shards():
        for table in shard.work("source", Counter()):
            rows.setdefault(table.schema.metadata[b"entailgraph.table"].decode(), []).extend(table.to_pylist())
    return rows


def definitions(path):
    return {page["title"]: page["definition"] for page in evidence(path)["pages"]}


def read(*rows):
    batch = next(gather(((0, [*row, None, None][:4]) for row in rows), (*COLUMNS, *OPTIONAL)))
    return extract(list(entries(batch, Counter())))[0]


def rules(rows, *methods):
    return {(row.lhs, row.rhs) for row in rows if isinstance(row, Rule) and row.method.startswith(methods)}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("boat.csv", f"Term,Definition\nKeel,{KEEL}\nTiller,{TILLER}\n"),
        ("boat.txt", f"Word\tMeaning\nKeel\t{KEEL}\nTiller\t{TILLER}\n"),
        ("glossary.txt", f"Keel: {KEEL}\n\nTiller - A lever that\n  turns a rudder.\n"),
        ("boat.md", f"- **Keel**: {KEEL}\n- **Tiller:** {TILLER}\n\n```\n**Code**: A sample.\n```\n"),
        ("boat.md", f"---\ntitle: x\n---\nKeel\n: {KEEL}\n\nTiller\n: {TILLER}\n"),
        ("boat.md", f"# Glossary\n\nOur words.\n\n## K\n\n### Keel\n\n{KEEL}\n\n### Tiller\n\n{TILLER}\n"),
        ("boat.md", f"| Term | Meaning |\n|-|-|\n| Keel | {KEEL} |\n| `Tiller` | {TILLER} |\n"),
        ("boat.md", f"**Keel** \n: {KEEL}\n\nTiller  \n \n: {TILLER}\n"),
        ("terms.md", f"* Keel: {KEEL}\n* Tiller – {TILLER}\n"),
        ("boat.html", f"<nav><b>Home</b>: back</nav><dl><dt>Keel<dd><p>{KEEL}<dt>Tiller<dt>Helm<dd>{TILLER}</dl>"),
        (
            "boat.rst",
            ".. glossary::\n   :sorted:\n\n   Keel\n      A beam under a :term:`hull <hulls>`.\n\n"
            f"   Tiller\n   Helm\n      {TILLER}\n",
        ),
        ("boat.ttl", SKOS),
        (
            "wiki_00",
            f'<doc id="1" url="u" title="Keel">\nKeel\n\n{KEEL}\n</doc>\n'
            f'<doc id="2" url="u" title="Tiller">\nTiller\n\n{TILLER}\n</doc>\n',
        ),
    ],
)
def test_a_glossary_reads_the_same_in_every_form(tmp_path, name, text):
    (tmp_path / name).write_text(text, encoding="utf-8")
    assert definitions(tmp_path / name) == {"Keel": KEEL, "Tiller": TILLER}


def test_every_sheet_of_a_workbook_is_read(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "boat.xlsx") as book:
        book.add_worksheet().write_row(0, 0, ["About this file"])
        for rows in ([["Our words"], [], ["Term", "Definition"], ["Keel", KEEL]], [["Meaning", "Term"], [TILLER, 420]]):
            sheet = book.add_worksheet()
            for number, row in enumerate(rows):
                sheet.write_row(number, 1, row)
    assert definitions(tmp_path / "boat.xlsx") == {"Keel": KEEL, "420": TILLER}


def word_file(path, *paragraphs):
    """In a paragraph, * starts bold, | ends a run of text and # is a bookmark."""

    def run(text):
        style = "<w:rPr><w:b/></w:rPr>" * text.startswith("*")
        written = f'<w:r>{style}<w:t xml:space="preserve">{text.lstrip("*")}</w:t></w:r>'
        return '<w:bookmarkStart w:id="1" w:name="edit"/>' if text == "#" else written

    body = "".join(f"<w:p>{''.join(map(run, paragraph.split('|')))}</w:p>" for paragraph in paragraphs)
    schema = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    with zipfile.ZipFile(path, "w") as file:
        file.writestr("word/document.xml", f'<w:document xmlns:w="{schema}"><w:body>{body}</w:body></w:document>')
    return path


@pytest.mark.parametrize(
    "paragraphs",
    [
        [f"*Keel| – {KEEL}", f"*Tiller| – {TILLER}"],
        [f"*Ke|#|*el| – {KEEL}", f"*Til\u00adler| – {TILLER}"],
        ["*Keel", KEEL, "", "*Tiller", TILLER],
    ],
)
def test_a_glossary_in_word(tmp_path, paragraphs):
    assert definitions(word_file(tmp_path / "boat.docx", *paragraphs)) == {"Keel": KEEL, "Tiller": TILLER}


def test_a_word_file_that_cannot_be_read_says_why(tmp_path):
    with pytest.raises(InputError, match="cannot be read as a Word document"):
        definitions(word_file(tmp_path / "damaged.docx", "<"))
    for name, cause in (("locked.docx", "has a password"), ("old.doc", "save it as .docx")):
        (tmp_path / name).write_bytes(b"\xd0\xcf\x11\xe0" + bytes(600))
        with pytest.raises(InputError, match=cause):
            definitions(tmp_path / name)


def test_a_data_frame_with_mixed_cells_and_an_index(tmp_path):
    frame = pd.DataFrame({"term": ["Keel", 420], "definition": [KEEL, TILLER], "synonyms": [["backbone"], None]})
    found = evidence(tmp_path / frame_file(frame.set_index("term")))
    assert [page["title"] for page in found["pages"]] == ["Keel", "420"]
    assert ("backbone", "Keel") in {(rule["lhs"], rule["rhs"]) for rule in found["rules"]}


def test_broader_concepts_and_parents_are_the_users_own_rules(tmp_path):
    (tmp_path / "boat.ttl").write_text(SKOS + "<urn:keel> skos:narrower <urn:tiller> .", encoding="utf-8")
    (tmp_path / "boat.csv").write_text("Child,Parent\nTiller,Keel\n", encoding="utf-8")
    for name in ("boat.ttl", "boat.csv"):
        own = [(rule["lhs"], rule["rhs"]) for rule in evidence(tmp_path / name)["rules"] if rule["method"] == "manual"]
        assert own == [("Tiller", "Keel")]


def test_labelled_texts_are_no_glossary(tmp_path):
    (tmp_path / "mail.csv").write_text("label,text\nspam,Boats such as ketches are cheap.\n", encoding="utf-8")
    assert Recogniser().reader(tmp_path / "mail.csv").kind == "corpus"


def test_a_manual_is_no_glossary(tmp_path):
    text = "# Sailing\n\n## Setting out\n\nCheck the sky.\n\n**Note**: Tell me.\n\n## Mooring\n\nGo slowly.\n"
    (tmp_path / "manual.md").write_text(text, encoding="utf-8")
    assert Recogniser().reader(tmp_path / "manual.md").kind == "corpus"


@pytest.mark.parametrize(
    ("title", "text", "lead", "aliases"),
    [
        ("MOB", "Man Over Board - an alarm for a fall.", "an alarm for a fall.", ["Man Over Board"]),
        ("LOA", "Length over all. A measure of a hull.", "A measure of a hull.", ["Length over all"]),
        ("VHF", "Short for very high frequency, a radio band.", "a radio band.", ["very high frequency"]),
        ("AIS", "An instrument for ships.", "An instrument for ships.", []),
        ("Speed Over Ground (SOG)", "A rate.", "A rate.", ["SOG"]),
        ("Cleat", "n. <p>A metal <b>fitting</b> for R&amp;D.</p>", "A metal fitting for R&D.", []),
        ("Cleat", "A Fitting That Holds A Rope", "A fitting that holds a rope", []),
        (
            "Jib",
            "(sailing) A sail. Also called a foresail.",
            "In sailing, a sail. Also called a foresail.",
            ["foresail"],
        ),
        ("Jib", "For the crane, see Jib crane.\n\nA jib is a sail.", "A jib is a sail.", []),
    ],
)
def test_what_stands_around_a_definition(title, text, lead, aliases):
    (gloss,) = glosses(title, text)
    assert (gloss.paragraphs[0], gloss.aliases) == (lead, aliases)


def test_numbered_senses_are_entries_of_their_own():
    rows = read(["Bow", "1. A weapon that shoots arrows. 2. A knot with loops."])
    assert rules(rows, "be-", "parenthesis") == {("Bow", "weapon"), ("Bow (2)", "knot")}


def test_an_entry_that_only_points_to_another_is_its_other_name():
    rows = read(
        ["Galley", "A kitchen on a boat.", "caboose, cookroom"],
        ["Cuddy", "Synonym for galley."],
        ["Cookhouse", "See Galley."],
        ["Dead Reckoning", "A method of navigation."],
        ["DR", "Dead reckoning."],
    )
    assert rules(rows, "redirect", "alias") == {
        *((name, "Galley") for name in ("Cuddy", "Cookhouse", "caboose", "cookroom")),
        ("DR", "Dead Reckoning"),
    }
    assert {lhs for lhs, _ in rules(rows, "be-")} == {"Galley", "Dead Reckoning"}


def test_a_title_is_a_name_only_if_the_glossary_uses_it_as_one():
    rows = read(
        ["Spring Tide", "A tide with a great range."],
        ["Harbour Master", "An official who logs each spring tide in Tidebook."],
        ["Tidebook", "A program for tide tables."],
        ["SeaChart", "A program for charts."],
    )
    named = {row.title for row in rows if isinstance(row, Page) and row.named}
    assert named == {"Tidebook", "SeaChart"}


@pytest.mark.parametrize("name", ["boats.jsonld", "boats.json"])
def test_skos_as_json_ld_is_read_and_fetches_no_context(tmp_path, name):
    context = {"@vocab": "http://www.w3.org/2004/02/skos/core#", "broader": {"@type": "@id"}}
    concepts = [
        {"@id": "urn:boat", "prefLabel": [{"@value": "Boot", "@language": "de"}, "boat"]},
        {"@id": "urn:punt", "prefLabel": "punt", "altLabel": ["flatboat"], "broader": "urn:boat"},
    ]
    path = tmp_path / name
    path.write_text(json.dumps({"@context": context, "@id": "urn:boats", "@graph": concepts}))
    assert skos.rows_of(path, path.read_text()) == [["boat", "", "", ""], ["punt", "", "flatboat", "boat"]]
    for named in ("own.jsonld", [context, "own.jsonld"], {**context, "@import": "own.jsonld"}):
        path.write_text(json.dumps({"@context": named, "@id": "urn:skos", "@graph": concepts}))
        with pytest.raises(InputError, match=r'context "own\.jsonld" is not fetched'):
            skos.rows_of(path, path.read_text())
