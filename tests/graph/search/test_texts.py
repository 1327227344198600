import pytest

from entailgraph.graph.search.array_files import ArrayWriter, map_arrays
from entailgraph.graph.search.texts import Texts, write_encoded


@pytest.mark.parametrize(("distinct", "copies"), [(0, 1), (3, 1), (5_000, 1), (12, 300)])
def test_every_place_of_a_string_is_found(tmp_path, distinct, copies):
    strings = [f"name {number}" for number in range(distinct)]
    write_encoded(writer := ArrayWriter(tmp_path), "name", [[string.encode() for string in strings * copies]])
    writer.finish({}, [])
    texts = Texts(map_arrays(tmp_path)[0], "name")
    for first, string in enumerate(strings):
        assert texts.find(string) == list(range(first, distinct * copies, distinct))
        assert texts.find(string.upper()) == []
    assert texts.find("") == []
