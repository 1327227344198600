"""Small wikis, written in the forms that real dumps have."""

import bz2
import os
from pathlib import Path
from xml.sax.saxutils import escape

import pyarrow.parquet as pq
import pytest

FOOTER = "</mediawiki>\n"


def header(language="en", case="first-letter", namespaces=()):
    listed = "".join(f'<namespace key="{key}">{name}</namespace>' for key, name in namespaces)
    return (
        f'<mediawiki xml:lang="{language}">\n'
        f"<siteinfo><case>{case}</case><namespaces>{listed}</namespaces></siteinfo>\n"
    )


def page(title, text, namespace=0):
    revision = f"<revision><text>{escape(text)}</text></revision>"
    return f"<page><title>{escape(title)}</title><ns>{namespace}</ns>{revision}</page>\n"


def wiki(*pages, **site):
    return header(**site) + "".join(pages) + FOOTER


def villages(count, padding=0):
    """`padding` bytes that do not compress make each page weigh as much as a real one."""
    return [
        page(f"Village {n}", f"'''Village {n}''' is a [[village]] in [[Peru]].<!--{os.urandom(padding).hex()}-->")
        for n in range(count)
    ]


def multistream(pages, per_stream=5, **site):
    runs = ("".join(pages[start : start + per_stream]) for start in range(0, len(pages), per_stream))
    return b"".join(bz2.compress(stream.encode()) for stream in (header(**site), *runs, FOOTER))


def evidence(loaded, *tables):
    """The rows of some tables, or of all."""
    files = [file for table in tables for file in loaded.files_of(table)] if tables else loaded.files
    return [row for file in files for row in pq.read_table(file).to_pylist()]


def titles(loaded):
    return [row["title"] for row in evidence(loaded, "pages") if row["kind"] == "entry"]


def real_data():
    if "ENTAIL_DATA" not in os.environ:
        pytest.skip("ENTAIL_DATA does not name the folder of real data")
    return Path(os.environ["ENTAIL_DATA"])
