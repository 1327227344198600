import re
from pathlib import Path

import entailgraph.graph
import entailgraph.loaders
import entailgraph.queries

POSSESSIVE_GROUP = re.compile(r"(?<!\\)\)(?:[*+?]|\{+[\d,]+\}+)\+")


def test_no_pattern_repeats_a_group_possessively():
    """Before Python 3.11.5, so on Debian 12, `(?:...)*+` matches wrongly. `(?>(?:...)*)` means the same."""
    packages = (entailgraph.graph, entailgraph.loaders, entailgraph.queries)
    files = [file for package in packages for file in Path(package.__file__).parent.rglob("*.py")]
    assert files
    assert not [file.name for file in files if POSSESSIVE_GROUP.search(file.read_text(encoding="utf-8"))]


def test_compose_passes_on_what_a_download_needs():
    compose = Path(__file__).parents[1] / "docker" / "compose.yaml"
    passed = re.findall(r"^ +(\w+): \$\{\1\b", compose.read_text(encoding="utf-8"), re.MULTILINE)
    assert {"ENTAIL_CONTACT", "ENTAIL_MIRROR"} <= set(passed)
