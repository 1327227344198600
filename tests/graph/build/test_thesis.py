"""The examples of Shnarch's thesis: Table 4.1, and the two chains of chapter 7."""

import pytest
from small_wikis import build_wiki, entailed, members, rules

PAGES = {
    "Jim Carrey": "'''James Eugene \"Jim\" Carrey''' is a Canadian-American actor and comedian.",
    "Rita": "'''Rita''' is a genus of catfishes of the family Bagridae.",
    "Brian Mulroney": "'''Brian Mulroney''' was the eighteenth Prime Minister of Canada and was leader of the "
    "Progressive Conservative Party.",
    "Abbey Road": "'''''Abbey Road''''' is an album released by [[The Beatles]].",
    "The Beatles": "'''The Beatles''' were an English rock band.",
    "Central processing unit": "A '''central processing unit''' is a circuit that runs programs.",
    "CPU": "#REDIRECT [[Central processing unit]]",
    "Antibody": "An '''antibody''' is a protein that binds germs.",
    "Receptors IgG": "#REDIRECT [[Antibody]]",
    "Hypertension": "'''Hypertension''' is a disease of the arteries.",
    "Elevated blood-pressure": "#REDIRECT [[Hypertension]]",
    "Domesticated animal": "A '''domesticated animal''' is an animal that people breed.",
    "Hamster": "A '''hamster''' is a rodent. Children keep one as a [[Domesticated animal|pet]].",
    "Gestalt psychology": "'''Gestalt psychology''' is a theory of perception.",
    "Kurt Koffka": "'''Kurt Koffka''' was a psychologist. He was an early [[Gestalt psychology|Gestaltist]].",
    "Graph (mathematics)": "A '''graph''' is a set of linked points.",
    "Graph (data structure)": "A '''graph''' is a data structure that holds linked nodes.",
    "Yellow River": "The '''Yellow River''' is a river in China, named for the yellow silt in the river.",
    "Adi Shamir": "'''Adi Shamir''' (born July 6, 1952) is an Israeli cryptographer.",
    "Cryptographer": "#REDIRECT [[Cryptography]]",
    "Cryptography": "'''Cryptography''' is the science of secret writing.",
    "RSI": "#REDIRECT [[Repetitive strain injury]]",
    "Repetitive strain injury": "A '''repetitive strain injury''' is a [[disorder]] of the tendons.",
    "Disorder": "A '''disorder''' is a [[disease]] that upsets how the body works.",
    "Disease": "A '''disease''' is an illness of a living thing.",
}


@pytest.fixture(scope="module", params=["default", "thesis"])
def kb(request, tmp_path_factory):
    with build_wiki(tmp_path_factory.mktemp("thesis"), PAGES, profile=request.param) as built:
        yield built


@pytest.mark.parametrize(
    ("lhs", "rhs", "relation", "method"),
    [
        ("Jim Carrey", "Canadian-American actor", "is-a", "be-complement"),
        ("Jim Carrey", "actor", "is-a", "be-complement"),
        ("Jim Carrey", "comedian", "is-a", "be-complement"),
        ("Rita", "catfish", "is-a", "be-complement"),
        ("Brian Mulroney", "leader", "is-a", "be-complement-indirect"),
        ("Abbey Road", "The Beatles", "created-by", "all-nouns"),
        ("CPU", "Central processing unit", "names", "redirect"),
        ("Receptors IgG", "Antibody", "names", "redirect"),
        ("Elevated blood-pressure", "Hypertension", "names", "redirect"),
        ("pet", "Domesticated animal", "names", "link"),
        ("gestaltist", "Gestalt psychology", "field", "link"),
        ("Graph (mathematics)", "mathematics", "refers-to", "parenthesis"),
        ("Graph (data structure)", "data structure", "is-a", "parenthesis"),
    ],
)
def test_table_4_1(kb, lhs, rhs, relation, method):
    assert any(found.startswith(method) for found in rules(kb)[lhs, rhs, relation]["methods"])


def test_adi_shamir_entails_cryptography_and_is_no_member_of_it(kb):
    assert [(step.lhs, step.rhs) for step in kb.why("Adi Shamir", "cryptography")] == [
        ("Adi Shamir", "cryptographer"),
        ("cryptographer", "Cryptography"),
    ]
    assert entailed(kb, "Adi Shamir")["Cryptography"] == "field"
    assert "science" not in entailed(kb, "Adi Shamir", min_confidence=0)
    assert members(kb, "cryptography") == set()


def test_rsi_entails_disease(kb):
    assert [step.rhs for step in kb.why("RSI", "disease")][-2:] == ["Disorder", "Disease"]


def test_a_repeated_word_stays_only_as_a_type(kb):
    about = {(rhs, relation) for lhs, rhs, relation in rules(kb) if lhs == "Yellow River"}
    assert {pair for pair in about if pair[0] == "river"} == {("river", "is-a")}
    assert members(kb, "river") == {"Yellow River"}


def test_weights_are_the_noisy_or_of_the_thesis_precisions(tmp_path):
    stored = rules(build_wiki(tmp_path, PAGES, profile="thesis"))
    assert stored["Jim Carrey", "actor", "is-a"]["weight"] == 0.8
    assert stored["CPU", "Central processing unit", "names"]["weight"] == 0.87
    assert stored["Graph (data structure)", "data structure", "is-a"]["weight"] == pytest.approx(1 - 0.2 * 0.29)
    assert stored["Jim Carrey", "actor", "is-a"]["sentence"].endswith("is a Canadian-American actor and comedian.")
    bands = {method for rule in stored.values() for method in rule["methods"] if method.startswith("all-nouns")}
    assert bands == {"all-nouns-top", "all-nouns-middle", "all-nouns-bottom"}
