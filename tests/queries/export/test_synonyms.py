"""What is kept out of a synonym file. That Lucene reads the file is tested with the other formats."""

import pytest


@pytest.fixture
def lines_of(graph_of, tmp_path):
    def write(rules, common=(), **options):
        graph_of(rules, common=common).export(tmp_path / "synonyms.txt", format="solr", **options)
        return (tmp_path / "synonyms.txt").read_text(encoding="utf-8").splitlines()[1:]

    return write


@pytest.mark.parametrize("options", [{}, {"terms": ["J#", ".ORB", "İpek Bay"]}])
def test_a_name_that_needs_its_marks_is_left_out_and_letters_are_lowered_as_lucene_does(lines_of, options):
    rules = [
        ("J#", "is-a", "compiler"),
        (".ORB", "is-a", "compiler"),
        ("dotorb", "names", ".ORB", 0.95, "alias"),
        ("İpek Bay", "is-a", "inlet"),
    ]
    assert lines_of(rules, **options) == ["dotorb => dotorb, compiler", "ipek bay => ipek bay, inlet"]


def test_loose_phrases_and_vague_types_are_left_out(lines_of):
    rules = [
        *((f"Mill {number}", "is-a", "machine") for number in range(10)),
        *(("Churn", "is-a", type) for type in ("handy dairy machine", "machine", "unit", "butter maker")),
    ]
    assert lines_of(rules, terms=["Churn"]) == ["churn => churn, butter maker, machine"]


def test_a_vocabulary_has_the_senses_that_its_context_gives(lines_of, tmp_path):
    rules = [("Crane (bird)", "is-a", "bird"), ("Crane (machine)", "is-a", "machine"), ("Crane (film)", "is-a", "film")]
    common = {"Crane (bird)", "Crane (machine)"}
    (tmp_path / "stock.csv").write_text("name,context\ncrane,machine\n")
    assert lines_of(rules, common, terms=tmp_path / "stock.csv") == ["crane => crane, machine"]
    assert lines_of(rules, common, terms=["crane"]) == []
