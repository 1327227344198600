"""The Cypher library and the `cypher` command, on both stores."""

import json
import re
from itertools import product
from pathlib import Path

import pytest
from graphs import record_of
from neo4j import GraphDatabase

import entailgraph
from entailgraph.graph.errors import InputError, UnknownTermError
from entailgraph.graph.relations import RELATIONS, SAME_AS
from entailgraph.graph.search.chains import extend
from entailgraph.graph.stores import open_store
from entailgraph.queries.cypher import library

ODD = 'O\'Neil "`x`" }) DETACH DELETE a //\nsecond line'
RULES = [
    ("Adi Shamir", "is-a", "Israeli cryptographer", 0.9),
    ("Israeli cryptographer", "is-a", "cryptographer", 1.0, "head"),
    ("cryptographer", "is-a", "scientist", 0.8),
    ("cryptographer", "field", "cryptography", 0.7),
    ("cryptography", "is-a", "science", 0.95),
    ("Shamir", "names", "Adi Shamir", 0.8, "redirect"),
    ("Ron Rivest", "is-a", "cryptographer", 0.95),
    ("Ron Rivest", "is-a", "scientist", 0.0, "manual"),
    ("Marie Curie", "is-a", "chemist", 0.9),
    ("Marie Curie (film)", "is-a", "film", 0.8, "parenthesis"),
    ("chemist", "is-a", "scientist", 0.9),
    ("scientist", "same-as", "researcher", 0.9, "redirect"),
    ("researcher", "same-as", "scientist", 0.9, "redirect"),
    ("film", "is-a", "picture", 0.7),
    ("picture", "is-a", "film", 0.6),
    ("egg", "is-a", "hen", 0.6),
    ("hen", "is-a", "chick", 0.6),
    ("chick", "is-a", "egg", 0.6),
    (ODD, "is-a", "chemist", 0.7),
    ("1984", "is-a", "film", 0.9),
    ("1984", "time", "1956", 0.7),
    ("1956", "time", "1950s", 1.0, "calendar"),
    ("Rivest Junior", "is-a", "Ron Rivest", 0.9),
    ("researcher", "is-a", "Marie Curie", 0.0, "manual"),
    ("chemist", "defined-as", "profession", 0.9),
    ("cryptographer", "defined-as", "profession", 0.8),
    ("profession", "is-a", "occupation", 0.9),
]
# Each twice where it has parameters: LadybugDB has had releases that answer for the values before.
CASES = {
    "aliases": [{"term": "Adi Shamir"}, {"term": "film"}],
    "chain": [{"lhs": "Adi Shamir", "rhs": "cryptography"}, {"lhs": ODD, "rhs": "researcher"}],
    "common-ancestor": [{"lhs": "Adi Shamir", "rhs": "Marie Curie"}, {"lhs": "chemist", "rhs": "cryptographer"}],
    "count-by-method": [{}],
    "count-by-relation": [{}],
    "cycles": [{}, {"min_confidence": 0.7}],
    "derived-members": [{"type": "scientist"}, {"type": "film"}],
    "entailed-by": [{"term": "cryptography"}, {"term": "scientist"}],
    "entailments": [{"term": "Adi Shamir"}, {"term": ODD}],
    "find": [{"text": "shamir"}, {"text": "CHICK", "top": 1}],
    "hubs": [{"top": 3}, {"relation": "field"}],
    "members": [{"type": "scientist"}, {"type": "cryptographer"}],
    "members-with": [{"type": "film", "relation": relation, "term": "1950s"} for relation in ("time", "about")],
    "rejections": [{}],
    "rules": [{"term": "Ron Rivest"}, {"term": "1984"}],
    "rules-by-method": [{"method": "redirect"}, {"method": "head"}],
    "senses": [{"term": "Marie Curie"}, {"term": "film"}],
    "shared-types": [{"lhs": "Adi Shamir", "rhs": "Marie Curie"}, {"lhs": "chemist", "rhs": "cryptographer"}],
    "siblings": [{"term": "Marie Curie"}, {"term": "chemist"}],
    "taxonomy": [{"root": "scientist"}, {"root": "film"}],
}


@pytest.fixture(scope="module")
def embedded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("it's [a] store")
    record = record_of(tmp_path_factory.mktemp("record"), RULES, words=["Israeli cryptographer"])
    open_store(folder / "store").write(record)
    kb = entailgraph.open(folder / "store")
    kb.derive(taxonomy="scientist")
    kb.derive()
    return kb


@pytest.fixture
def neo4j(neo4j_address, embedded):
    embedded.copy(neo4j_address)
    return entailgraph.open(neo4j_address)


@pytest.fixture(params=["embedded", "neo4j"])
def kb(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def bare_driver(neo4j_server):
    """Runs Cypher as a colleague without entailgraph would."""
    with GraphDatabase.driver(neo4j_server.address, auth=("neo4j", neo4j_server.password)) as driver:
        yield lambda query, parameters=None: [tuple(row) for row in driver.execute_query(query, parameters).records]


def rows(result, *fields):
    return [tuple(getattr(row, field) for field in fields) if fields else tuple(row) for row in result]


def test_every_query_gives_the_same_rows_on_both_stores(embedded, neo4j, bare_driver):
    neo4j.derive(taxonomy="scientist")
    neo4j.derive()
    assert set(CASES) == set(library.queries())
    for name, cases in CASES.items():
        answers = [rows(embedded.cypher(name, parameters)) for parameters in cases]
        assert answers == [rows(neo4j.cypher(name, parameters)) for parameters in cases], name
        query = library.named(name)
        assert answers == [bare_driver(query.text, query.defaults | parameters) for parameters in cases], name
        assert answers[0] and answers[1:] != answers[:1], name


@pytest.mark.parametrize("cut_off", [0.5, 0.0, 0.72])
def test_the_library_agrees_with_the_api(kb, cut_off):
    for term in (
        "Shamir",
        "Ron Rivest",
        "scientist",
        "cryptographer",
        "cryptography",
        "film",
        "egg",
        "occupation",
        ODD,
    ):
        for name, ask, parameter in (
            ("entailments", kb.entails, "term"),
            ("entailed-by", kb.entailed_by, "term"),
            ("members", kb.members, "type"),
        ):
            expected = rows(ask(term, min_confidence=cut_off), "term", "confidence")
            assert rows(kb.cypher(name, {parameter: term, "min_confidence": cut_off})) == expected, (name, term)


def test_what_the_other_queries_find(embedded):
    def ask(name, **parameters):
        return rows(embedded.cypher(name, parameters))

    path = ["Adi Shamir", "Israeli cryptographer", "cryptographer", "cryptography"]
    assert ask("chain", lhs="Adi Shamir", rhs="cryptography") == [(path, "is-a is-a field", 0.63, 3)]
    assert ask("chain", lhs="Adi Shamir", rhs="science") == []
    assert ask("shared-types", lhs="Adi Shamir", rhs="Ron Rivest") == [("cryptographer", 0.9)]
    assert ask("siblings", term="Marie Curie") == [(ODD, 1)]
    assert ask("cycles") == [("chick", "egg", "hen"), ("film", "picture", None)]
    for type in ("scientist", "profession"):
        assert ask("derived-members", type=type) == rows(embedded.members(type), "term", "confidence") != []


def test_what_defines_a_type_is_not_said_of_its_members(kb):
    def ask(name, **parameters):
        return rows(kb.cypher(name, parameters))

    assert ask("shared-types", lhs="Marie Curie", rhs="cryptographer") == [("scientist", 0.8), ("researcher", 0.72)]
    assert ("occupation", 0.72) in ask("shared-types", lhs="chemist", rhs="cryptographer")
    assert ask("common-ancestor", lhs="chemist", rhs="cryptographer") == [("profession", 0.8, 2)]
    assert ask("common-ancestor", lhs="Ron Rivest", rhs="chemist") == []
    assert ask("siblings", term="chemist") == [("cryptographer", 2)]
    assert ask("chain", lhs="Marie Curie", rhs="profession") == []


def test_the_expression_for_allowed_chains_is_the_pattern():
    texts = "".join(query.text for query in library.queries().values())
    (expression,) = set(re.findall(r"=~ '(\(names .*?)'", texts))
    allowed = re.compile(expression)
    for steps in (steps for length in range(1, 4) for steps in product(RELATIONS, repeat=length)):
        relation = SAME_AS
        for step in steps:
            relation = relation and extend(relation, step)
        assert bool(allowed.fullmatch("".join(f"{step} " for step in steps if step != SAME_AS))) == bool(relation)


def test_a_name_is_found_as_it_was_typed(neo4j):
    for typed in ("adi shamir", "Ádi Shamur", "SHAMIR, (adi", 'shamir" AND ~'):
        assert neo4j.cypher("find", {"text": typed})[0].term == "Adi Shamir"
    assert not neo4j.cypher("find", {"text": " ( "})


def test_a_phrase_is_derived_as_it_is_listed_and_stays_no_term(graph_of, address):
    kb, phrase = graph_of(RULES, address), "films from the 1950s"
    listed = rows(kb.members(phrase), "term", "confidence")
    kb.derive(type=phrase)
    for types in ("chemist", None):
        kb.derive(type=types)
        assert (
            rows(kb.cypher("derived-members", {"type": phrase}))
            == listed
            == rows(kb.members(phrase), "term", "confidence")
        )
    assert [term for term, _ in listed] == ["1984"]
    assert ("total", "terms", len({name for rule in RULES for name in (rule[0], rule[2])})) in list(kb.stats())


def test_the_library_sees_edges_made_by_hand(neo4j):
    neo4j.cypher("MATCH (b:Term {name: 'chemist'}) CREATE (:Term {name: 'Ann'})-[:ENTAILS]->(b)", write=True)
    assert rows(neo4j.cypher("entailments", {"term": "Ann"})) == rows(neo4j.entails("Ann"), "term", "confidence") != []
    members = rows(neo4j.members("chemist"), "term", "confidence")
    assert rows(neo4j.cypher("members", {"type": "chemist"})) == members
    assert ("Ann", 1) in members


def test_nodes_edges_and_paths_are_plain_values(kb):
    (row,) = kb.cypher("MATCH p = (a:Term {name: '1984'})-[r:ENTAILS]->(b:Term {name: 'film'}) RETURN a, r, b, p")
    assert row.a == {"name": "1984", "key": "1984", "kind": "article", "named": True}
    assert row.r["methods"] == ["be-complement"]
    assert row.p == [row.a, row.r, row.b]


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("MATCH (t:Term) DETACH DELETE t", "read-only|--write"),
        ("MATCH (t:Term RETURN t", "The query failed"),
        ("MATCH (t:Term {name: $name}) RETURN t", "Expected parameter.*name"),
        ("UNWIND range(1, 100000) AS a UNWIND range(1, 100000) AS b RETURN sum(a % b)", "stopped after 1 s"),
        ("entailmens", "has no query"),
        ("entailments", "needs --param term="),
    ],
)
def test_a_query_that_cannot_run_says_why_and_changes_nothing(kb, query, said):
    with pytest.raises(InputError, match=said):
        kb.cypher(query, timeout=1 if "UNWIND" in query else 60)
    assert rows(kb.cypher("MATCH ()-[r:ENTAILS]->() RETURN count(r) AS rules")) == [(len(RULES),)]


def test_the_embedded_store_writes_no_file_for_a_query(embedded, tmp_path):
    copy = f"COPY (MATCH (t:Term) RETURN t.name) TO '{tmp_path / 'out.csv'}'"
    for query in (copy, f"/* x */ {copy}", f"RETURN ';'; {copy}"):
        with pytest.raises(InputError):
            embedded.cypher(query)
    assert not list(tmp_path.iterdir())


def test_a_damaged_cypher_file_is_built_again(embedded):
    before = rows(embedded.cypher("count-by-relation"))
    (file,) = Path(embedded.store.address).rglob("*.lbug")
    file.write_bytes(b"damaged")
    assert rows(embedded.cypher("count-by-relation")) == before


def test_terms_are_looked_up_as_in_other_questions(embedded):
    assert rows(embedded.cypher("members", {"type": "Chemists"}), "term") == [("Marie Curie",), (ODD,)]
    with pytest.raises(UnknownTermError, match="did you mean"):
        embedded.cypher("members", {"type": "chemisst"})


def test_a_query_that_can_give_no_rows_says_why(entail, graph_of):
    kb = graph_of(RULES)

    def said(name, parameter):
        return entail("cypher", name, "--param", parameter, "--store", kb.store.address).err

    assert 'no relation "isa"' in said("hubs", "relation=isa")
    assert 'no method "redirects"' in said("rules-by-method", "method=redirects")
    assert "run `entail derive --type film` first" in said("derived-members", "type=films")
    assert "run `entail derive --taxonomy film` first" in said("taxonomy", "root=film")
    kb.derive()
    assert said("derived-members", "type=1984") == "The query gave no rows.\n"


def test_the_command_types_its_parameters(entail, embedded):
    def ask(*arguments):
        status, printed, _ = entail("cypher", *arguments, "--store", embedded.store.address, "--format", "json")
        assert status == 0
        return json.loads(printed)

    assert ask("entailments", "--param", "term=1984", "--param", "min_confidence=0.8") == [
        {"term": "film", "confidence": 0.9}
    ]
    given = ["--param", "a=0.5", "--param", "b=007", "--param", 'c="Weird Al"', "--text", "d=1984", "--param", "e=[1]"]
    assert ask("RETURN $a AS a, $b AS b, $c AS c, $d AS d, $e AS e", *given) == [
        {"a": 0.5, "b": "007", "c": '"Weird Al"', "d": "1984", "e": [1]}
    ]


def test_the_command_lists_and_shows_the_library(entail):
    assert [row["name"] for row in json.loads(entail("cypher", "--list", "--format", "json")[1])] == list(CASES)
    assert entail("cypher", "rules", "--show", "--param", "term=x")[1].startswith(':param {term: "x"};\n// The rules')
    assert entail("cypher", "hubs", "--show", "--param", "top=many")[0] == 2


def test_the_manual_lists_the_library_and_its_queries_run(neo4j, bare_driver):
    page = (Path(__file__).parents[3] / "docs" / "cypher.md").read_text(encoding="utf-8")
    assert set(re.findall(r"^\| `([a-z-]+)` \|", page.partition("## The library")[2], re.MULTILINE)) == set(CASES)
    neo4j.derive(type="films from the 1950s", taxonomy="scientist")
    neo4j.derive()
    examples = re.findall(r"```cypher\n(.*?)```", page, re.DOTALL)
    answers = [bare_driver(example) for example in examples]
    assert len(answers) >= 5
    assert all(answers)
