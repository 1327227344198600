import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from wiki_files import evidence

from entailgraph.graph.errors import InputError
from entailgraph.graph.evidence import SCHEMAS
from entailgraph.loaders.pipeline import load


@pytest.fixture
def loaded(tmp_path):
    def loaded(text):
        (tmp_path / "rules.csv").write_text(text, encoding="utf-8")
        return load([tmp_path / "rules.csv"], tmp_path / "evidence")

    return loaded


def fields(loaded, *names):
    return [tuple(row[name] for name in names) for row in evidence(loaded)]


def test_a_bare_rule_is_manual_and_leaves_the_rest_to_linking(loaded):
    result = loaded("lhs,rhs\ncruiser,ship\n")
    assert fields(result, "lhs", "rhs", "method", "relation", "weight", "source") == [
        ("cruiser", "ship", "manual", None, None, "rules.csv")
    ]
    assert pq.read_schema(result.files[0]) == SCHEMAS["rules"]
    assert result.sources[0].kind == "rule table"


def test_methods_relations_and_weights_are_read_as_people_type_them(loaded):
    result = loaded("lhs;rhs;method;relation;weight\na;b;Redirect;Same as;0,5\nc;d;;part_of;80 %\ne;f;;;0\n")
    assert fields(result, "method", "relation", "weight") == [
        ("redirect", "same-as", 0.5),
        ("manual", "part-of", 0.8),
        ("manual", None, 0),
    ]


def test_an_export_gives_a_linked_rule_for_each_method(loaded, tmp_path):
    table = {"lhs": ["a"], "rhs": ["b"], "relation": ["is-a"], "weight": [0.1 + 0.2], "methods": [["link", "head"]]}
    pq.write_table(pa.table(table), tmp_path / "export.parquet")
    as_text = loaded(f"lhs,rhs,relation,weight,methods\na,b,is-a,{0.1 + 0.2},link|head\n")
    for result in (as_text, load([tmp_path / "export.parquet"], tmp_path / "evidence")):
        assert fields(result, "method", "weight") == [("link", 0.1 + 0.2), ("head", 0.1 + 0.2)]
        assert result.files_of("linked_rules") == result.files


def test_a_judged_sample_gives_corrections(loaded):
    result = loaded("lhs,rhs,relation,method,correct\na,b,field,link,Yes\nc,d,,link,\ne,f,,link,FALSE\n")
    assert fields(result, "lhs", "method", "relation", "weight") == [
        ("a", "manual", "field", 1),
        ("e", "manual", None, 0),
    ]
    assert result.skipped == {"rows not judged": 1}


@pytest.mark.parametrize(
    ("column", "row", "message"),
    [
        ("method", "a,b,guess", "method 'guess' is none of manual"),
        ("methods", "a,b,link|guess", "method 'guess' is none of manual"),
        ("relation", "a,b,likes", "relation 'likes' is none of names"),
        ("weight", "a,b,1.5", "weight '1.5' is not a number from 0 to 1"),
        ("weight", "a,b,-1", "weight '-1' is not a number"),
        ("weight", "a,b,nan", "weight 'nan' is not a number"),
        ("correct", "a,b,maybe", "correct 'maybe' is none of yes"),
        ("weight", "a,,1", "rhs is empty"),
        ("weight", "a" * 1001 + ",b,1", "lhs 'a+' is longer than 1,000 characters"),
    ],
    ids=lambda value: value[:15],
)
def test_a_bad_row_is_named_by_file_and_line(loaded, column, row, message):
    with pytest.raises(InputError, match=f"rules.csv, line 3: {message}"):
        loaded(f"lhs,rhs,{column}\nx,y,\n{row}\n")
