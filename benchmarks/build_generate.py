"""Large inputs of English Wikipedia's shape, made from 10,000 real articles.

python benchmarks/build_generate.py dump 1000000 large.xml.bz2
python benchmarks/build_generate.py evidence 100000000 FOLDER
"""

import argparse
import bz2
import random
import re
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

from build_measuring import timing_dump

from entailgraph.graph.database import scratch_database
from entailgraph.graph.names import split_qualifier
from entailgraph.loaders.pipeline import load
from entailgraph.loaders.wiki.dump import DumpParser, Page

REDIRECTS_PER_ARTICLE = 11 / 7
_ARTICLES_PER_STREAM = 39  # with their redirects, 100 pages
_LINK = re.compile(r"\[\[([^\[\]|:#]+)(?=\||\]\])")
_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprtvz" for vowel in "aeiou"]


@cache
def _real() -> tuple[list[Page], set[str]]:
    """The pages, and the link targets that only one link has."""
    with bz2.open(timing_dump()) as file:
        pages = list(DumpParser("timing dump", Counter()).pages(iter(lambda: file.read(1 << 16), b"")))
    targets = Counter(target for page in pages for target in _LINK.findall(page.text))
    return list({page.title: page for page in pages}.values()), {name for name, uses in targets.items() if uses == 1}


def _word(copy: int) -> str:
    """A made-up name for each number."""
    return "".join(_SYLLABLES[copy // len(_SYLLABLES) ** place % len(_SYLLABLES)] for place in range(3)).capitalize()


def _title(number: int) -> str:
    """The first copy keeps the real titles, so that common nouns have their articles."""
    pages = _real()[0]
    copy, position = divmod(number, len(pages))
    return f"{_word(copy)} {pages[position].title}" if copy else pages[position].title


def _page(title: str, text: str, redirect: str | None = None) -> str:
    element = f"<redirect title={quoteattr(redirect)} />" if redirect else ""
    revision = f"<revision><text>{escape(text)}</text></revision>"
    return f"<page><title>{escape(title)}</title><ns>0</ns>{element}{revision}</page>\n"


def _article(number: int, articles: int) -> str:
    """A real page under a new title, with redirects. Its rare links lead to other generated pages."""
    pages, rare = _real()
    real, title, chance = pages[number % len(pages)], _title(number), random.Random(number)
    name = split_qualifier(title)[0]
    lead, heading, body = real.text.replace(f"'''{split_qualifier(real.title)[0]}", f"'''{name}", 1).partition("\n==")
    body = _LINK.sub(lambda link: f"[[{_title(chance.randrange(articles))}" if link[1] in rare else link[0], body)
    redirects = int((number + 1) * REDIRECTS_PER_ARTICLE) - int(number * REDIRECTS_PER_ARTICLE)
    others = (f"{name} {_word(chance.randrange(100_000))}" for _ in range(redirects))
    return _page(title, lead + heading + body) + "".join(
        _page(other, f"#REDIRECT [[{title}]]", title) for other in others
    )


def _stream(numbers: range, articles: int) -> bytes:
    return bz2.compress("".join(_article(number, articles) for number in numbers).encode())


def write_dump(articles: int, target: Path) -> None:
    """A multistream dump in which every article has a title of its own."""
    streams = [
        range(articles)[start : start + _ARTICLES_PER_STREAM] for start in range(0, articles, _ARTICLES_PER_STREAM)
    ]
    unfinished = target.with_suffix(".part")
    with unfinished.open("wb") as file, ProcessPoolExecutor() as pool:
        file.write(bz2.compress(b'<mediawiki xml:lang="en"><siteinfo><case>first-letter</case></siteinfo>\n'))
        file.writelines(pool.map(_stream, streams, [articles] * len(streams), chunksize=10))
        file.write(bz2.compress(b"</mediawiki>\n"))
    unfinished.rename(target)


_NAMES_A_TITLE = "method IN ('redirect', 'alias') AND rhs IN (FROM titles)"
_RENAMED = {
    "pages": "$word || title AS title, $word || definition AS definition",
    "passages": "$word || title AS title",
    "rules": f"""if(lhs IN (FROM titles) OR {_NAMES_A_TITLE}, $word || lhs, lhs) AS lhs,
        if({_NAMES_A_TITLE}, $word || rhs, rhs) AS rhs,
        if(starts_with(sentence, lhs), $word || sentence, sentence) AS sentence""",
    "links": """if(title IN (FROM titles), $word || anchor, anchor) AS anchor,
        if(title IN (FROM titles), $word || title, title) AS title""",
}


def write_evidence(rows: int, folder: Path) -> None:
    """Copies of the real articles' evidence, a folder each, with the articles and their other names renamed."""
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder) as scratch, scratch_database(Path(scratch)) as database:
        dump = Path(scratch, "generated.xml.bz2")
        write_dump(len(_real()[0]), dump)
        loaded = load([dump], Path(scratch))
        for table in _RENAMED:
            database.read_parquet(list(map(str, loaded.files_of(table)))).create(table)
        database.execute("CREATE TABLE titles AS SELECT title FROM pages")
        each = sum(len(database.table(table)) for table in _RENAMED)
        for copy in range(-(-rows // each)):
            (place := folder / f"copy-{copy:05}").mkdir()
            for table, renamed in _RENAMED.items():
                word = {"word": f"{_word(copy)} " if copy else ""}
                found = database.sql(f"SELECT * REPLACE ({renamed}) FROM {table}", params=word)
                found.write_parquet(str(place / f"generated.{table}.parquet"))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["dump", "evidence"])
    parser.add_argument("size", type=int, help="articles of a dump, rows of evidence")
    parser.add_argument("target", type=Path)
    options = parser.parse_args()
    (write_dump if options.what == "dump" else write_evidence)(options.size, options.target)
