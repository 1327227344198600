import bz2
import gzip
import json
import lzma
import subprocess
import sys

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from entailgraph.graph.errors import InputError
from entailgraph.loaders import limits
from entailgraph.loaders.tables import read_table

CLEAN = "lhs,rhs\ncafé,shop\nNA,007\n"
PAIRS = [("café", "shop"), ("NA", "007")]
AWKWARD = ["NA", "null", "1984", "007", "1.10", "C++", '"Weird Al"', '"Weird Al" Yankovic', "東京", "'tis", "a\\b"]


@pytest.fixture
def read(tmp_path):
    def read(content, name="table.csv", **options):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return [row for batch in read_table(path, ["lhs", "rhs"], **options) for row in batch.to_pylist()]

    return read


def pairs(rows):
    return [(row["lhs"], row["rhs"]) for row in rows]


@pytest.mark.parametrize(
    "content",
    [
        *(CLEAN.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252")),
        *(pack(CLEAN.encode()) for pack in (gzip.compress, bz2.compress, lzma.compress)),
        pa.compress(CLEAN.encode(), "zstd", asbytes=True),
        *(CLEAN.replace(",", delimiter) for delimiter in (";", "\t", "|", " , ")),
        *(CLEAN.replace("\n", end) for end in ("\r\n", "\r", "\n\n", ",,\n", "\n,\n")),
        CLEAN.rstrip(),
        CLEAN.replace("lhs,rhs", " LHS ,Rhs"),
        "My rules, second try\n\n" + CLEAN,
        f"```csv\n{CLEAN}```\n",
        CLEAN.replace("shop", "shop\u00a0"),
        '// two rules\n{"lhs": "café", "rhs": "shop\\u0000"}\n{"lhs": "NA", "rhs": "007"}',
        "sep=;\n" + CLEAN.replace(",", ";"),
        '"lhs"\t"rhs"\n"café"\t"shop"\n"NA"\t"007"\n',
        "lhs,rhs\ncafé,shop\n\ufefflhs,rhs\nNA,007\n",
        ',rhs,note,lhs\n0,shop,"two\nlines",café\n1,007,,NA\n',
        '{"lhs": "café", "rhs": "shop"}\n\n{"LHS": "NA", "rhs": "007"}\n',
        json.dumps([{"lhs": lhs, "rhs": rhs} for lhs, rhs in PAIRS], indent=2),
    ],
    ids=lambda content: "",
)
def test_a_table_reads_the_same_however_it_was_saved(read, content):
    assert pairs(read(content)) == PAIRS


def test_awkward_terms_are_exact_in_every_format(read, tmp_path):
    pq.write_table(pa.table({"lhs": AWKWARD, "rhs": AWKWARD}), tmp_path / "written")
    quoted = ['"{}"'.format(term.replace('"', '""')) if '"' in term else term for term in AWKWARD]
    for content in [
        "lhs\trhs\n" + "".join(f"{term}\t{term}\n" for term in AWKWARD),
        "lhs\trhs\n" + "".join(f"{term}\t{term}\n" for term in quoted),
        "lhs,rhs\n" + "".join(f"{term},{term}\n" for term in quoted),
        "".join(json.dumps({"lhs": term, "rhs": term}) + "\n" for term in AWKWARD),
        (tmp_path / "written").read_bytes(),
        *(pack((tmp_path / "written").read_bytes()) for pack in (gzip.compress, bz2.compress)),
    ]:
        assert pairs(read(content)) == list(zip(AWKWARD, AWKWARD, strict=True))


def test_quotes_typed_by_hand_stay_in_the_term(read):
    assert pairs(read('lhs,rhs\n"Weird Al" Yankovic,"singer"\n')) == [('"Weird Al" Yankovic', "singer")]


def test_json_numbers_keep_their_spelling_and_lists_are_joined(read):
    assert pairs(read('{"lhs": 1.10, "rhs": ["a", 7]}')) == [("1.10", "a|7")]


def test_the_guard_against_formulas_comes_off_once(read):
    assert pairs(read("lhs,rhs\n'=1+1,''-ism\n")) == [("=1+1", "'-ism")]


def test_rows_know_their_line_and_missing_cells_are_null(read):
    rows = read('Title\nlhs,rhs\n\n"a\nb",c\nd\n', optional=["weight"])
    assert rows == [
        {"lhs": "a\nb", "rhs": "c", "weight": None, "line": 4},
        {"lhs": "d", "rhs": None, "weight": None, "line": 6},
    ]


def test_other_headers_can_be_mapped(read):
    assert pairs(read("Child Term,Parent\na,b\n", columns={"lhs": "child term", "rhs": "Parent"})) == [("a", "b")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("from,to\na,b\n", 'needs a header with lhs and rhs, but has "from", "to"'),
        ("lhs,rhs,LHS\na,b,c\n", '2 columns named "lhs"'),
        ("lhs,rhs\na,b\nParis, Texas,city\n", "line 3: it has 3 cells and the header 2"),
        ('lhs,rhs\n"a,b\nc,d\n', "line 2: a quotation mark opens"),
        ('{"lhs": "a", "rhs": "b"}\n{"lhs": "a" "rhs"}\n', "line 2: it is not valid JSON"),
        ('{"lhs": "a", "rhs": "b"}\n{"lhs": "a",', "line 2: the JSON is cut off"),
        ('{"lhs": ' + "[" * 100_000, "line 1: the JSON is nested too deeply"),
        ('{"rules": [\n' + '{"lhs": "{", "rhs": "b"},\n' * 30_000 + "{}]}", 'needs a header .* but has "rules"'),
        (gzip.compress(CLEAN.encode())[:-12], "is cut off"),
        (bz2.compress(CLEAN.encode())[:-12], "is cut off"),
        (b"BZh9 and nothing more", "is damaged"),
        (b"PAR1 and nothing more", "cannot be read as a Parquet table"),
        (b"PK\x03\x04", "cannot be read as a workbook"),
        (bytes(range(256)), "neither text nor Parquet"),
        (b"lhs,rhs\n" + "é,b\n".encode() * 220_000 + "é,b\n".encode("cp1252"), "line 220002: it is not utf-8"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_bad_table_is_refused_with_the_place_and_the_cause(read, content, message):
    with pytest.raises(InputError, match=f"table.csv.*{message}"):
        read(content)


def test_an_endless_line_is_refused(read, monkeypatch):
    monkeypatch.setattr(limits, "RECORD_BYTES", 1 << 20)
    with pytest.raises(InputError, match="line 2: it is longer than the limit"):
        read(gzip.compress(b"lhs,rhs\n" + b"a" * (2 << 20)))


def test_reading_imports_neither_pandas_nor_spacy(tmp_path):
    (tmp_path / "a.csv").write_text(CLEAN, encoding="utf-8")
    pq.write_table(pa.table({"lhs": [["a"]], "rhs": [0.5]}), tmp_path / "a.parquet")
    script = (
        "import sys; from entailgraph.loaders.tables import read_table\n"
        "for path in sys.argv[1:]: list(read_table(path, ['lhs', 'rhs'], ['weight']))\n"
        "print({'pandas', 'spacy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script, *tmp_path.iterdir()], text=True).strip() == "set()"
