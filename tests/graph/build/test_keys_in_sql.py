from itertools import product

import inflection
import pyarrow as pa

from entailgraph.graph import names, plurals
from entailgraph.graph.build.workspace import Workspace
from entailgraph.graph.database import scratch_database
from entailgraph.graph.evidence import Loaded
from entailgraph.graph.profiles import load_profile

WORDS = ["Cat", "Cats", "CATS", "women", "Cacti", "sea-mice", "İzmir", "Straße", "\N{KELVIN SIGN}", "(band)", "of", ""]


def test_sql_gives_the_keys_that_python_does():
    texts = [gap.join(words) for gap in " _\t" for size in (1, 2, 3) for words in product(WORDS, repeat=size)]
    with scratch_database() as database:
        work = Workspace(database, Loaded([], [], {}), load_profile())
        work.table("given", pa.table({"name": [*texts, None]}))
        keys = dict(work.rows("SELECT name, key_of(name) FROM given"))
    assert keys == {None: None} | {text: names.key(text) for text in texts}


def test_the_quick_way_to_a_singular_agrees_with_the_library():
    words = "games cities boxes churches heroes movies series species indices analyses shoes buses quizzes".split()
    assert list(map(plurals.by_rule, words)) == list(map(inflection.singularize, words))
