"""One library for each format. All but PDF become HTML, so that one reader knows headings, lists and code."""

import io
import logging
import re
import unicodedata
import zipfile
from pathlib import Path
from xml.parsers.expat import ExpatError

from entailgraph.graph.errors import InputError
from entailgraph.loaders import files
from entailgraph.loaders.extras import library_for
from entailgraph.loaders.tables.text import whole_text

HTML, MARKDOWN = (".html", ".htm", ".xhtml"), (".md", ".markdown", ".mdx")
RST, WORD, PDF = ".rst", ".docx", ".pdf"
MARKED_UP = (*HTML, *MARKDOWN, RST, WORD)

_FRONT_MATTER = re.compile(r"\A(---|\+\+\+)\n.*?\n\1\n", re.DOTALL)
# Markdown Extra's definition list: the term, and under it ": what it means".
_DEFINITION = re.compile(r"^(?![\s:#>`])\**(.{1,100}?)\** *\n(?: *\n)?: {1,3}(?=\S)", re.MULTILINE)
# Sphinx's roles and directives, which docutils does not know.
_ROLE = re.compile(r":[\w:.+-]+:`[~!]?([^`<]*?)(?:\s*<[^`<>]*>)?`")
_PROSE_DIRECTIVE = re.compile(
    r"^( *)\.\. (?:glossary|seealso|only|(?:\w+:)?(?:class|function|method|attribute|data|exception|option))::.*"
    r"(?:\n +:[\w-]+:.*)*",
    re.MULTILINE,
)
# Sphinx lets several terms share a definition, a line each.
_FURTHER_TERM = re.compile(r"(?<=\n\n)( +)(\w[^\n]{0,60})((?:\n\1\w[^\n]{0,60})+)(?=\n\1 +\S)")
_HYPHEN_AT_LINE_END = re.compile(r"(?<=[a-z])-\n(?=[a-z])|\u00ad\n?")
_LIGATURE = re.compile("[\ufb00-\ufb06]")
# Word leaves a bookmark where the last edit was, which may be inside a bold term.
_BOOKMARK_IN_BOLD = re.compile(r'</strong>(?:<a id="[^"]*"></a>)+<strong>')
_NO_ZIP = b"\xd0\xcf\x11\xe0"  # how a .doc begins, and a .docx with a password


def as_html(path: Path) -> str:
    extension = files.extension(path)
    if extension == WORD:
        return _from_word(path)
    text = whole_text(path)
    if extension in MARKDOWN:
        from markdown_it import MarkdownIt

        text = _DEFINITION.sub(r"**\1**: ", _FRONT_MATTER.sub("", text))
        return str(MarkdownIt("commonmark").enable("table").render(text))
    return _from_rst(path, text) if extension == RST else text


def _from_rst(path: Path, text: str) -> str:
    if ".. glossary::" in text:
        text = _FURTHER_TERM.sub(lambda terms: terms[1] + re.sub(r"\n +", " | ", terms[2] + terms[3]), text)
    text = _PROSE_DIRECTIVE.sub(r"\1.. container::", _ROLE.sub(r"\1", text))
    # A document may not pull in other files, and its faults are no part of its text.
    settings = {"file_insertion_enabled": False, "raw_enabled": False, "report_level": 5, "halt_level": 5}
    settings |= {"doctitle_xform": False, "embed_stylesheet": False, "_disable_config": True}
    try:
        parts = library_for(path, "docutils.core").publish_parts(text, writer="html5", settings_overrides=settings)
    except RecursionError:
        raise InputError(f"{path} is nested too deeply.") from None
    return str(parts["body"])


def _from_word(path: Path) -> str:
    mammoth, content = library_for(path, "mammoth"), files.packed_document(path)
    if content.startswith(_NO_ZIP):
        raise InputError(f"{path} has a password, or Word's old format; save it as a plain {WORD} file.")
    try:
        html = mammoth.convert_to_html(io.BytesIO(content), convert_image=lambda _: []).value
    except (OSError, KeyError, ValueError, ExpatError, zipfile.BadZipFile) as error:
        raise InputError(f"{path} cannot be read as a Word document ({error}).") from None
    return _BOOKMARK_IN_BOLD.sub("", html)


def pdf_text(path: Path) -> str:
    pypdf, content = library_for(path, "pypdf"), files.document(path)
    logging.getLogger("pypdf").setLevel(logging.ERROR)  # it warns of every flaw that it gets past
    try:
        pages = [page.extract_text() for page in pypdf.PdfReader(io.BytesIO(content)).pages]
    except pypdf.errors.FileNotDecryptedError:
        raise InputError(f"{path} has a password; save a copy without one.") from None
    except Exception as error:  # a damaged file raises errors of any kind
        raise InputError(f"{path} cannot be read as a PDF ({error}).") from None
    text = _LIGATURE.sub(lambda letters: unicodedata.normalize("NFKC", letters[0]), "\n".join(pages))
    return _HYPHEN_AT_LINE_END.sub("", text)
