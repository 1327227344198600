import codecs
import csv
import itertools
import re
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests
from neo4j_fixtures import forget_graph
from serving import FLEET, FRIGATES, LINK, MARKUP, explorer, served

import entailgraph
from entailgraph.graph.methods import METHODS
from entailgraph.graph.relations import RELATIONS
from entailgraph.queries.explore.source_links import with_pages


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with explorer(tmp_path_factory.mktemp("explorer"), allow_host=["terms.example.org"]) as (kb, url):
        yield kb, url


@pytest.fixture
def url(site):
    return site[1]


def get(url, route, **parameters):
    answer = requests.get(f"{url}/api/{route}", parameters, timeout=30)
    assert answer.status_code == 200, answer.text
    return answer.json()


def rows_of(file):
    assert file.content.startswith(codecs.BOM_UTF8)  # or Excel shows Ã‰mile
    return list(csv.DictReader(file.content.decode("utf-8-sig").splitlines()))


def completions(url, text):
    return [row["term"] for row in get(url, "complete", text=text)["rows"]]


def test_routes_give_the_rows_of_their_commands(site):
    kb, url = site
    for result, page in (
        (kb.entails("hms belfast", min_confidence=0), get(url, "entails", term="hms belfast", min_confidence=0)),
        (kb.entails("Jaguar Cars", relation="origin"), get(url, "entails", term="Jaguar Cars", relation="origin")),
        (kb.entailed_by("Cruiser"), get(url, "entailed-by", term="Cruiser")),
        (kb.members("oddities"), get(url, "members", type="oddities")),
        (kb.entails("jaguar", context="a band"), get(url, "entails", term="jaguar", context="a band")),
        (kb.expand("old cruisers"), get(url, "expand", query="old cruisers")),
        (kb.members("ship", sort="prominence"), get(url, "members", type="ship", sort="prominence", limit=999)),
        (kb.reading("ships in London"), get(url, "reading", type="ships in London")),
        (kb.taxonomy("ship", depth=1), get(url, "taxonomy", root="ship", depth=1)),
        (kb.taxonomy("ship", ["Tugs"]), requests.post(f"{url}/api/taxonomy", json={"root": "ship", "terms": ["Tugs"]})),
        (kb.types(), get(url, "types")),
        (kb.score([("Cruiser", "ship")]), requests.post(f"{url}/api/score", json={"pairs": [["Cruiser", "ship"]]})),
        (kb.resolve(["jaguars", "?"]), requests.post(f"{url}/api/resolve", json={"texts": ["jaguars", "?"]})),
    ):
        assert result
        expected = {"rows": [row._asdict() for row in result], "total": len(result), "notes": result.notes}
        assert (page if isinstance(page, dict) else page.json()) == expected


def test_pages_and_the_download_hold_every_member_once(url):
    pages = [get(url, "members", type="ship", offset=offset, limit=50) for offset in range(0, 200, 50)]
    assert [row["term"] for page in pages for row in page["rows"]] == ["HMS Belfast", *FLEET, *FRIGATES]
    assert {page["total"] for page in pages} == {123}
    file = requests.get(f"{url}/api/members/download", {"type": "oddity"})
    assert {row["term"] for row in rows_of(file)} == {"'=SUM(A1)", MARKUP, "Plain"}
    named = requests.get(f"{url}/api/members/download", {"type": MARKUP, "format": "json"})
    assert re.fullmatch(r"attachment; filename\*=UTF-8''[\w%.]+\.json", named.headers["Content-Disposition"])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("jag", ["Jaguar Cars", "Jaguar", "Jaguar (band)"]),
        ("jaguars", ["Jaguar", "Jaguar (band)"]),
        ("Jaguar b", ["Jaguar (band)"]),
        ("emile", ["Émile Zola"]),
        ("zol", ["Émile Zola"]),
        ("belfast", ["HMS Belfast"]),
        ("boat", FLEET[:10]),
        ("soren", ["Søren of Łódź"]),
        ("lodz", ["Søren of Łódź"]),
        ("band jaguar", ["Jaguar (band)"]),
        ("jaguar cat", ["Jaguar"]),
        ("emil zola", ["Émile Zola"]),
        ("(", []),
        ("", []),
    ],
)
def test_completion(url, text, expected):
    assert completions(url, text) == expected


def test_every_sense_of_a_name_is_offered_before_longer_names(graph_of):
    senses = [f"Mercury ({kind})" for kind in "abcdefgh"]
    busy = [("Mercury Records", "refers-to", f"Album {number}") for number in range(9)]
    with served(graph_of([*busy, *((sense, "is-a", "thing") for sense in senses)])) as url:
        assert completions(url, "mercury") == [*senses, "Mercury Records"]


@pytest.mark.parametrize(
    ("text", "view"),
    [
        ("hms belfast", "term"),
        ("cruiser", "term"),
        ("cruisers", "type"),
        ("ships in London", "type"),
        ("band jaguar", None),
        ("emil zolla", None),
        ("jaguar cas", None),
    ],
)
def test_typed_words_lead_to_a_term_or_a_list(url, text, view):
    assert get(url, "destination", query=text) == {"view": view}


def test_a_filter_holds_for_pages_and_downloads(url):
    page = get(url, "members", type="ship", filter="BOAT 11", offset=8)
    assert ([row["term"] for row in page["rows"]], page["total"]) == (FLEET[118:], 10)
    file = requests.get(f"{url}/api/members/download", {"type": "writer", "filter": "emile"})
    assert [row["term"] for row in rows_of(file)] == ["Émile Zola"]


def test_marks_become_corrections_that_add_applies(site, tmp_path):
    pairs = [["HMS Kent", "ship"], ["=SUM(A1)", "oddity"]]
    (tmp_path / "marks.csv").write_bytes(requests.post(f"{site[1]}/api/corrections", json={"pairs": pairs}).content)
    site[0].copy(tmp_path / "store")
    with entailgraph.open(tmp_path / "store") as corrected:
        corrected.add(tmp_path / "marks.csv")
        assert corrected.score(pairs).column("confidence") == [0, 0]
    assert all(site[0].score(pairs).column("confidence"))


def test_the_examples_of_the_api_page_are_whole_requests(url):
    examples = requests.get(f"{url}/openapi.json").json()["components"]["schemas"]["Pairs"]["examples"]
    assert requests.post(f"{url}/api/score", json=examples[0]).json()["rows"][0]["confidence"] == 0.9


def test_an_empty_name_resolves_to_nothing(graph_of):
    with served(graph_of([("_", "names", "underscore")])) as url:
        assert requests.post(f"{url}/api/resolve", json={"names": [""]}).json()["rows"][0]["term"] is None


def test_an_exact_link_to_a_type_gives_the_list_of_its_words(graph_of):
    rules = [("Ada", "is-a", "English writer"), ("English writer", "is-a", "writer", 1, "head")]
    rules += [("Bea", "is-a", "writer"), ("Bea", "origin", "England"), ("Galaxy (acme)", "is-a", "product")]
    with served(graph_of(rules, qualifiers=("acme",))) as url:
        linked, typed = (get(url, "members", type=text)["rows"] for text in ("English writer ()", "English writer"))
    assert linked == typed
    assert {row["term"] for row in linked} == {"Ada", "Bea"}


def test_a_synonym_links_to_the_article_whose_sentence_it_shows(site):
    rule = {"lhs": "Cruiser", "rhs": "Warship", "relation": "same-as", "methods": ["alias"], "source": "test"}
    sentences = ["Warships, also known as cruisers, float.", "A cruiser or warship floats."]
    rules = with_pages(site[0].store, [rule | {"sentence": sentence} for sentence in sentences], LINK)
    assert [rule["page"] for rule in rules] == ["Warship", "Cruiser"]


def test_the_pages_explain_every_relation_and_method(url):
    explained = set(re.findall(r'^  "?([\w-]+)"?:', requests.get(f"{url}/static/glossary.js").text, re.MULTILINE))
    assert explained >= {*RELATIONS, *METHODS}


def test_a_drawing_is_cut_to_the_surest_terms(url):
    graph = get(url, "graph", term="HMS Belfast", limit=2)
    assert [(term["term"], term["confidence"]) for term in graph["terms"]] == [
        ("HMS Belfast", 1),
        ("Cruiser", 0.9),
        ("ship", 0.81),
    ]
    assert [(rule["lhs"], rule["rhs"], rule["weight"]) for rule in graph["rules"]] == [
        ("HMS Belfast", "Cruiser", 0.9),
        ("Cruiser", "ship", 0.9),
    ]
    assert graph["total"] == 3


def test_boxes_never_overlap_even_with_shortcuts_and_cycles(url):
    size = {"width": 80, "height": 20}
    links = [{"start": start, "end": end, **size} for start, end in [(0, 1), (1, 2), (0, 2), (2, 0), (1, 2), (0, 3)]]
    layout = requests.post(f"{url}/layout", json={"boxes": [size] * 4, "links": links}).json()
    centres = layout["centres"] + [curve["label"] for curve in layout["curves"]]
    assert len(centres) == 10
    assert all(abs(a[0] - b[0]) >= 80 or abs(a[1] - b[1]) >= 20 for a, b in itertools.combinations(centres, 2))


def test_neo4j_answers_alike_without_its_snapshot_and_is_read_again_behind_the_requests(
    url, tmp_path, neo4j_address, neo4j_user
):
    questions = [
        ("complete", {"text": "jag"}),
        ("complete", {"text": "belfast m"}),
        ("term", {"term": "Belfast museum ship"}),
        ("term", {"term": "jaguar"}),
        ("graph", {"term": "HMS Belfast"}),
        ("rules", {"lhs": "HMS Belfast", "rhs": "Royal Navy"}),
        ("why", {"lhs": "HMS Belfast", "rhs": "ship"}),
        ("members", {"type": "oddity"}),
    ]
    expected = [get(url, route, **asked) for route, asked in questions]
    with explorer(tmp_path, neo4j_address, renew=False) as (kb, other):
        assert [get(other, route, **asked) for route, asked in questions] == expected
        neo4j_user("MATCH (t:Term {name: 'Jaguar'}) SET t.definition = 'A cat.' CREATE (:Term {name: 'Jam'})")
        forget_graph(neo4j_address)
        expected[3]["definition"] = "A cat."
        assert [get(other, route, **asked) for route, asked in questions] == expected
        assert "Jam" in completions(other, "Ja")
        assert completions(other, "zol") == []
        with served(kb) as renewing:  # only a snapshot knows the later words of names
            assert any(completions(renewing, "zol") or time.sleep(0.05) for _ in range(600))
            neo4j_user("CREATE (:Term {name: 'Raspberry Jam', kind: 'article'})")
            assert any("Raspberry Jam" in completions(renewing, "jam") or time.sleep(0.05) for _ in range(1200))


def test_a_rule_links_to_the_wiki_that_its_dump_names_and_a_rebuild_shows(tmp_path):
    wiki = tmp_path / "wiki.xml"
    wiki.write_text(
        """<mediawiki><siteinfo><base>https://wiki.example.org/index.php?title=Main_Page</base></siteinfo><page>
        <title>R&amp;D ship</title><ns>0</ns><revision><text>An '''R&amp;D ship''' is a vessel.</text></revision>
        </page></mediawiki>"""
    )
    (tmp_path / "more.csv").write_text("lhs,rhs\nvessel,vehicle\n")
    with entailgraph.build(wiki, tmp_path / "store") as kb, served(kb) as url:
        assert get(url, "term", term="r&d ships")["definition"] == "An R&D ship is a vessel."
        assert "vehicle" not in completions(url, "veh") + get(url, "overview")["types"]
        kb.add(tmp_path / "more.csv")
        assert completions(url, "veh") == ["vehicle"]
        assert "vehicle" in get(url, "overview")["types"]
        steps = get(url, "why", lhs="R&D ship", rhs="vehicle")["rows"]
    assert [step["url"] for step in steps] == ["https://wiki.example.org/index.php?title=R%26D_ship", None]


@pytest.mark.parametrize(
    ("path", "request_", "status", "said"),
    [
        ("/api/entails?term=Cruser", {}, 404, 'did you mean "Cruiser"'),
        ("/api/entails", {}, 400, "term: Field required"),
        ("/api/entails?term=Cruiser&min-confidence=0", {}, 400, "min-confidence"),
        ("/api/entails?term=Cruiser&min_confidence=nan", {}, 400, "min_confidence"),
        ("/api/entails?term=Cruiser&relation=isa", {}, 400, "choose among"),
        ("/api/members?type=ship&limit=1001", {}, 400, "1000"),
        (f"/api/term?term={'x' * 1001}", {}, 400, "1000 characters"),
        ("/api/resolve", {"json": {"texts": ["x"] * 1001}}, 400, "1000 items"),
        ("/api/resolve", {"data": b" " * (2**20 + 1)}, 413, "1,048,576 bytes"),
        ("/api/resolve", {"data": "{", "headers": {"Content-Type": "application/json"}}, 400, "JSON"),
        ("/api/overview", {"headers": {"Host": "other.example.org"}}, 400, "--allow-host"),
        ("/api/overview", {"headers": {"Host": "127.0.0.1.example.org"}}, 400, "--allow-host"),
        ("/api/overview", {"headers": {"Sec-Fetch-Site": "cross-site"}}, 403, "other sites"),
        ("/api/score?min_confidence=0", {"json": {"pairs": []}}, 400, "Put min_confidence in the body"),
        ("/api/nowhere", {}, 404, "Not Found"),
    ],
    ids=lambda value: value[:40] if isinstance(value, str) else "",
)
def test_a_bad_request_gets_one_sentence(url, path, request_, status, said):
    answer = requests.request("POST" if request_.keys() & {"json", "data"} else "GET", url + path, **request_)
    assert answer.status_code == status
    assert said in answer.json()["detail"]
    assert "default-src 'none'" in answer.headers["Content-Security-Policy"]


def test_a_body_of_unstated_length_is_limited_too(url):
    assert requests.post(f"{url}/api/resolve", iter([b" " * 2**19] * 3)).status_code == 413


@pytest.mark.parametrize("host", ["localhost:8765", "[::1]:8765", "Terms.example.org"])
def test_known_host_names_are_served(url, host):
    assert requests.get(url, headers={"Host": host}).status_code == 200


def test_sixteen_clients_get_their_own_answers(url):
    with ThreadPoolExecutor(16) as clients:
        graphs = clients.map(lambda boat: get(url, "graph", term=boat), FLEET)
        assert [graph["rules"][0]["lhs"] for graph in graphs] == FLEET


def test_the_command_serves_on_loopback_until_it_is_interrupted(site):
    command = [sys.executable, "-c", "from entailgraph.cli import main; main()", "serve", "--port", "0"]
    with subprocess.Popen([*command, "--store", site[0].store.address], stderr=subprocess.PIPE, text=True) as server:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+", server.stderr.readline())[0]
            assert "/api/members" in requests.get(f"{url}/openapi.json").json()["paths"]
        finally:
            server.send_signal(signal.SIGINT)
        assert (server.wait(20), server.stderr.read()) == (0, "")


def test_the_command_explains_what_it_cannot_do(entail, site):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for options, said in (
            (["--port", taken.getsockname()[1]], "another --port"),
            (["--link", "test=javascript:{title}"], "web address"),
            (["--link", "other=https://example.org/{title}"], "it has test"),
        ):
            outcome = entail("serve", "--store", site[0].store.address, *options)
            assert outcome.status == 2
            assert said in outcome.err
