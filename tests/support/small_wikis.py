"""Small wikis and glossaries, written in a test and built through the whole pipeline."""

import json
from xml.sax.saxutils import escape, quoteattr

import pyarrow.parquet as pq

import entailgraph


def write_wiki(path, pages, language="en"):
    """`pages` maps a title to its wikitext."""
    parts = [f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.10/" xml:lang="{language}">']
    for title, text in pages.items():
        target = text.removeprefix("#REDIRECT [[").removesuffix("]]").partition("#")[0]
        redirect = f"<redirect title={quoteattr(target)}/>" if text.startswith("#REDIRECT") else ""
        parts.append(
            f"<page><title>{escape(title)}</title><ns>0</ns>{redirect}"
            f"<revision><text>{escape(text)}</text></revision></page>"
        )
    path.write_text("\n".join([*parts, "</mediawiki>"]), encoding="utf-8")
    return path


def write_rows(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path


def write_glossary(path, entries):
    return write_rows(path, [{"title": title, "text": text} for title, text in entries.items()])


def build_wiki(folder, pages, **options):
    return entailgraph.build([write_wiki(folder / "wiki.xml", pages)], folder / "store", **options)


def build_glossary(folder, entries, **options):
    return entailgraph.build([write_glossary(folder / "glossary.jsonl", entries)], folder / "store", **options)


def entailed(kb, term, **options):
    """What a term entails, with the relation."""
    return {row.term: row.relation for row in kb.entails(term, **options)}


def members(kb, kind):
    return {row.term for row in kb.members(kind)}


def rules(kb):
    """Every stored edge by lhs, rhs and relation."""
    table = pq.read_table(kb.store.read(None).rules)
    return {(row["lhs"], row["rhs"], row["relation"]): row for row in table.to_pylist()}
