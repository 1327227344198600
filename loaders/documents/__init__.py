"""Documents in HTML, Markdown, reStructuredText, Word and PDF, as the prose that they hold."""

from pathlib import Path

from entailgraph.graph.errors import InputError
from entailgraph.loaders import files
from entailgraph.loaders.documents.formats import MARKED_UP, PDF, as_html, pdf_text

__all__ = ["is_document", "prose_of"]


def is_document(path: Path) -> bool:
    """Whether it is in one of these formats, and so no plain text."""
    return files.extension(path) in (*MARKED_UP, PDF)


def prose_of(path: Path) -> str:
    """Its paragraphs with an empty line between them, less code, navigation and markup."""
    if files.extension(path) != PDF:
        from entailgraph.loaders.documents.html import content_of, paragraphs

        return "\n\n".join(paragraphs(content_of(as_html(path))))
    if text := pdf_text(path).strip():
        return text
    raise InputError(f"{path} holds no text; a scan needs OCR first.")
