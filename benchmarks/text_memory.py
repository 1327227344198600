"""The memory that learning from a corpus takes, at many times the size of a real one.

python benchmarks/text_memory.py CORPUS_STORE GRAPH_STORE FOLDER [--times 10]

CORPUS_STORE is a folder that was built from the corpus. Its evidence is multiplied in FOLDER, where it stays for the
next run, and is then learned from on top of GRAPH_STORE. Nothing is parsed.

Each copy has new sentences, and its rarest words and patterns are new ones, as many as Heaps' law says. What the corpus
says more than once, a copy says again. What it says once, a copy says of another word that is as common.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from build_measuring import hardware, measure

from entailgraph.graph.build.assembly import link
from entailgraph.graph.database import scratch_database
from entailgraph.graph.evidence import CORPUS, Loaded, Source
from entailgraph.graph.stores import open_store

# Heaps' exponents, as measured from half of Wikipedia's prose to all of it.
_WORDS, _PATHS, _PREDICATES = 0.8, 0.81, 0.56
# For each table: the columns of its word and its pattern, the other that tells rows apart, and its patterns' exponent.
_TABLES = {
    "observations": ("lhs", "feature", "rhs", _PATHS),
    "statements": ("subject", "predicate", "object", _PREDICATES),
}
_RANKED = """
CREATE OR REPLACE TABLE {name} AS
SELECT text, row_number() OVER (ORDER BY uses, md5(text)) AS rank, rank / count(*) OVER () AS rarity
FROM (SELECT {column} AS text, count(*) AS uses FROM original GROUP BY ALL)
"""
_MARKED = """
CREATE OR REPLACE TABLE marked AS
WITH once AS (SELECT hash({word}, {pattern}, {other}) AS row FROM original GROUP BY ALL HAVING count(*) = 1)
SELECT original.*, word.rarity AS word_rarity, pattern.rarity AS pattern_rarity,
    if(row IS NULL, NULL, word.rank) AS rank
FROM original JOIN word ON word.text = {word} JOIN pattern ON pattern.text = {pattern}
LEFT JOIN once ON row = hash({word}, {pattern}, {other})
"""
_COPY = """
SELECT marked.* EXCLUDE (word_rarity, pattern_rarity, rank) REPLACE (
    sentence || ' {copy}' AS sentence,
    if(word_rarity <= {new_words}, {word} || '{letters}', coalesce(word.text, {word})) AS {word},
    if(pattern_rarity <= {new_patterns}, {pattern} || '{letters}', {pattern}) AS {pattern})
FROM marked LEFT JOIN word ON word.rank = marked.rank - {copy}
"""


def multiply(store: Path, folder: Path, times: int) -> list[Path]:
    files = []
    with scratch_database(folder, 3000) as database:
        for table, (word, pattern, other, exponent) in _TABLES.items():
            originals = sorted(store.glob(f"*.{table}.parquet"))
            copies = [folder / f"{copy}.{table}.parquet" for copy in range(1, times)]
            if not originals:
                sys.exit(f"{store} keeps no evidence of a corpus.")
            files += originals + copies
            if all(file.exists() for file in copies):
                continue
            database.read_parquet(list(map(str, originals))).create_view("original")
            for name, column in (("word", word), ("pattern", pattern)):
                database.execute(_RANKED.format(name=name, column=column))
            database.execute(_MARKED.format(word=word, pattern=pattern, other=other))
            for copy, file in enumerate(copies, 1):
                new_words, new_patterns = ((copy + 1) ** power - copy**power for power in (_WORDS, exponent))
                letters = "q" + "".join(chr(ord("a") + int(digit)) for digit in str(copy))
                new = {"copy": copy, "letters": letters, "new_words": new_words, "new_patterns": new_patterns}
                database.sql(_COPY.format(word=word, pattern=pattern, **new)).write_parquet(str(folder / "draft"))
                (folder / "draft").replace(file)
    return files


def learn(files: list[Path], graph: Path, folder: Path) -> None:
    """From a corpus's evidence to the files of the new graph's rules and statistics."""
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        base = open_store(graph).read(Path(scratch))
        loaded = Loaded(files, [Source("corpus", CORPUS, "")], {}, ["corpus"] * len(files))
        link(loaded, Path(scratch, "record"), base.info.profile, base=base)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for name in ("corpus", "graph", "folder"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--times", type=int, default=10)
    parser.add_argument("--learn", type=Path, nargs="+", help=argparse.SUPPRESS)  # the process that is measured
    options = parser.parse_args()
    if options.learn:
        learn(options.learn, options.graph, options.folder)
    else:
        options.folder.mkdir(parents=True, exist_ok=True)
        files = multiply(options.corpus, options.folder, options.times)
        places = options.corpus, options.graph, options.folder
        print(hardware(), measure(sys.executable, __file__, *places, "--learn", *files), sep="\n")
