"""The web addresses of articles, by which they join to Wikidata and DBpedia."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING
from urllib.parse import quote

import pyarrow as pa

from entailgraph.graph import names
from entailgraph.graph.evidence import Source
from entailgraph.graph.methods import HEAD, MANUAL, TEXT_METHODS, WORDNET
from entailgraph.graph.parquet_files import rows_of
from entailgraph.graph.record import ARTICLE, TERMS, Info, Record
from entailgraph.graph.relations import NAMES, SAME_AS

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection, DuckDBPyRelation

TITLE = "{title}"
ON_NO_PAGE = (MANUAL, HEAD, "shared-members", WORDNET, *TEXT_METHODS)  # methods that read no article
# Extracts of Wikipedia keep the names of its dumps. Other prefixes prove nothing: "mywiki" is seldom Burmese.
_WIKIPEDIA = re.compile(r"(en|simple)wiki(?:[-_.]|$)")
_UNESCAPED = "(),:;@$!*/"  # as MediaWiki and Wikidata spell their addresses


def pages_of(source: Source) -> str | None:
    """The address of a source's pages, with {title} for each."""
    match = _WIKIPEDIA.match(source.name)
    return source.pages or (f"https://{match[1]}.wikipedia.org/wiki/{TITLE}" if match else None)


def url_of(article: str, pages: str, info: Info) -> str:
    base, qualifier = names.split_qualifier(article)
    title = base if qualifier in info.qualifiers else article
    return pages.replace(TITLE, quote(title.replace(" ", "_"), safe=_UNESCAPED))


def terms_with_urls(database: DuckDBPyConnection, record: Record) -> DuckDBPyRelation:
    """The terms with a `url`. An article's is that in the source that gave most of its rules."""
    rows_of(database, [record.terms], TERMS).create_view("plain_terms")
    pages = {source.name: address for source in record.info.sources if (address := pages_of(source))}
    database.execute("CREATE TABLE urls (name VARCHAR, url VARCHAR)")
    if pages:
        database.read_parquet(str(record.rules)).create_view("plain_rules")
        with database.cursor() as cursor:
            cursor.execute(
                f"""WITH counted AS (
                        SELECT lhs AS name, source, count(*) AS rules FROM plain_rules
                        WHERE list_contains($sources, source) AND relation NOT IN ('{NAMES}', '{SAME_AS}')
                            AND NOT list_has_all({list(ON_NO_PAGE)}, methods) GROUP BY ALL
                    )
                    SELECT name, arg_max(source, (rules, source)) FROM counted
                    SEMI JOIN (FROM plain_terms WHERE kind = '{ARTICLE}') USING (name) GROUP BY name""",
                {"sources": list(pages)},
            )
            while rows := cursor.fetchmany(1 << 16):
                urls = [{"name": name, "url": url_of(name, pages[source], record.info)} for name, source in rows]
                database.from_arrow(pa.Table.from_pylist(urls)).insert_into("urls")
    return database.sql("FROM plain_terms LEFT JOIN urls USING (name)")
