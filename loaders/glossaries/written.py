"""The entries of a glossary that is written as a document: in lists, under headings, or in tables."""

import re
from collections.abc import Iterator
from pathlib import Path

from selectolax.lexbor import LexborNode

from entailgraph.loaders.documents import is_document
from entailgraph.loaders.documents.formats import as_html
from entailgraph.loaders.documents.html import HEADINGS, content_of, text_in
from entailgraph.loaders.tables.base import fold
from entailgraph.loaders.tables.text import whole_text
from entailgraph.loaders.tables.usual import USUAL_HEADERS

Row = list[str]  # title, text and aliases

_NAMED_SO = re.compile(r"glossar|terminolog|definitions|vocabular|dictionary|acronyms|abbreviations|jargon|\bterms\b")
_LEGAL_TERMS = re.compile(r"terms.(?:of|and|&)")
_SEPARATOR = re.compile(r"\s*(?:\([^()]{1,60}\)\s*)?(?::|[-–—]+\s|[–—])\s*")
_PLAIN_ENTRY = re.compile(r"([^:.\n]{1,60}?)(?::| [-–—]) +(\S.*)", re.DOTALL)
_NO_TERMS = frozenset(
    {"note", "warning", "tip", "example", "examples", "see also", "references", "contents", "introduction", "overview"}
)
_MOST_WORDS = 8


def rows_of(path: Path) -> list[Row]:
    """No rows unless the document is a glossary: by its name or its heading, or because most of its text is entries."""
    if not is_document(path):
        return _lines_of(path) if is_named_as_glossary(path.name.lower()) else []
    content = content_of(as_html(path))
    heading = content.css_first(", ".join(HEADINGS))
    name = f"{path.name} {text_in(heading) if heading else ''}".lower().replace("_", " ")
    if is_named_as_glossary(name):
        return _entries(content, is_glossary=True)
    size = len(text_in(content))
    rows = _entries(content, is_glossary=False)
    return rows if len(rows) > 1 and 3 * sum(len(title) + len(text) for title, text, _ in rows) >= 2 * size else []


def is_named_as_glossary(name: str) -> bool:
    return bool(_NAMED_SO.search(name)) and not _LEGAL_TERMS.search(name)


def _lines_of(path: Path) -> list[Row]:
    """In plain text, an entry is a line such as "Pallet: a flat platform", with the indented lines under it."""
    lines = re.sub(r"\n[ \t]+(?=\S)", " ", whole_text(path).replace("\u00a0", " ")).splitlines()
    found = (_PLAIN_ENTRY.fullmatch(line.lstrip("-*• ")) for line in lines)
    return [[entry[1].strip(), entry[2], ""] for entry in found if entry and _is_term(entry[1].strip())]


def _entries(content: LexborNode, is_glossary: bool) -> list[Row]:
    """Each form is taken out of the page once it is read, so that a heading over a list of entries is no entry."""
    rows: list[Row] = []
    for selector, read in (("dl", _definition_list), ("table", _table), ("li", _bold), ("p", _bold)):
        taken: set[int] = set()
        for node in content.css(selector):
            if not _is_within(node, taken) and (found := list(read(node))):
                rows += found
                taken.add(node.mem_id)
        for node in reversed(content.css(selector)):
            if node.mem_id in taken:
                node.decompose()
    # In Word, a heading is often a mere paragraph in bold.
    styles = content.css(", ".join(HEADINGS)), list(filter(_is_all_bold, content.css("p")))
    headed = max((list(_under_headings(headings, is_glossary)) for headings in styles), key=len)
    if is_glossary:
        plain = [_PLAIN_ENTRY.fullmatch(text_in(node)) for node in content.css("li, p:not(li p)")]
        listed = [[entry[1], entry[2], ""] for entry in plain if entry]
        # Under headings, "Example: ..." is part of an entry. And among many other entries, headings only sort them.
        headed = listed if len(listed) > len(headed) + len(rows) else headed if 10 * len(headed) > len(rows) else []
    return [row for row in (*rows, *headed) if _is_term(row[0]) and row[1]]


def _is_within(node: LexborNode, others: set[int]) -> bool:
    parent = node.parent
    while parent and parent.mem_id not in others:
        parent = parent.parent
    return parent is not None


def _is_term(title: str) -> bool:
    return len(title) > 1 and title.count(" ") < _MOST_WORDS and title.lower() not in _NO_TERMS and title[-1] != "?"


def _definition_list(node: LexborNode) -> Iterator[Row]:
    """Several terms above one definition are names of one thing."""
    names: list[str] = []
    for child in (each for part in node.iter() for each in (part.iter() if part.tag == "div" else [part])):
        if child.tag == "dt":
            names += text_in(child).rstrip(":").split(" | ")
        elif child.tag == "dd" and names:
            yield [names[0], text_in(child), "|".join(names[1:])]
            names = []


def _table(node: LexborNode) -> Iterator[Row]:
    rows = [[text_in(cell) for cell in row.iter() if cell.tag in ("td", "th")] for row in node.css("tr")]
    header = [fold(cell) for cell in rows[0]] if rows else []
    positions = [
        next((header.index(fold(name)) for name in (ours, *USUAL_HEADERS[ours]) if fold(name) in header), None)
        for ours in ("title", "text", "aliases")
    ]
    if None not in positions[:2]:
        yield from ([row[at] if at is not None and at < len(row) else "" for at in positions] for row in rows[1:])


def _bold(node: LexborNode) -> Iterator[Row]:
    """ "**Pallet**: a flat platform", with the colon inside the bold words or after them."""
    bold = node.css_first("strong, b, dfn")
    term, text = text_in(bold) if bold else "", text_in(node)
    if not term or not text.startswith(term):
        return
    title, rest = term.rstrip(":.-–— "), text[len(term) :]
    if separator := _SEPARATOR.match(rest):
        yield [title + separator[0].rstrip(":-–— \n"), rest[separator.end() :], ""]
    elif title != term or re.match(r"\n| [A-Z]", rest):
        yield [title, rest.strip(), ""]


def _is_all_bold(node: LexborNode) -> bool:
    bold = node.css_first("strong, b")
    return bold is not None and text_in(bold) == text_in(node)


def _under_headings(headings: list[LexborNode], is_glossary: bool) -> Iterator[Row]:
    """Outside a glossary, a heading is a term only where the text under it begins as a definition does."""
    ends = {heading.mem_id for heading in headings}
    for heading in headings:
        title, texts, node = text_in(heading).strip("#¶§: "), [], heading.next
        while node and node.tag not in (*HEADINGS, "section") and node.mem_id not in ends:
            texts += [text_in(node)] if node.tag in ("p", "div", "ol", "blockquote") else []
            node = node.next
        text = "\n".join(filter(None, texts))
        if heading is headings[0] and is_named_as_glossary(title.lower()):
            continue
        if is_glossary or re.match(
            rf"An? (?![^.]* (?:is|are) )|(?:An? |The )?(?i:{re.escape(title)})s? (?:is|are) ", text
        ):
            yield [title, text, ""]
