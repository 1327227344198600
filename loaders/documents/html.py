"""The content of a page of HTML, and its text."""

from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")

_NO_PROSE = (
    "script, style, template, noscript, svg, math, pre, nav, footer, aside, button, select, textarea, [hidden],"
    "[aria-hidden=true], [role=navigation], [role=search], [role=banner], [role=contentinfo], body > header,"
    "#nav, #navigation, #menu, #sidebar, #footer, #toc, .nav, .navbar, .menu, .sidebar, .sphinxsidebar, .toc, .footer,"
    ".breadcrumb, .breadcrumbs, .headerlink, .mw-editsection, sup.reference, .footnote-reference"
)
_SOFT_HYPHEN = "\u00ad"
_BLOCKS = frozenset(
    (*HEADINGS, *"p div section article main blockquote ul ol li dl dt dd table tr td th caption figcaption hr".split())
)


def content_of(html: str) -> LexborNode:
    """The main part of the page, less code, scripts and navigation."""
    page = LexborHTMLParser(html)
    for node in reversed(page.css(_NO_PROSE)):
        if node.tag not in ("html", "body", "main") and not node.css_first("main, [role=main]"):
            node.decompose()
    content = page.css_first("main, [role=main]") or page.body or page.root
    assert content is not None  # the parser makes a root of any text
    return content


def paragraphs(root: LexborNode) -> Iterator[str]:
    """The text of each block. Pages nest too deeply for recursion."""
    pending: list[LexborNode | None] = [None, root]
    pieces: list[str] = []
    while pending:
        node = pending.pop()
        if node is None or node.tag in _BLOCKS:
            if text := " ".join("".join(pieces).replace(_SOFT_HYPHEN, "").split()):
                yield text
            pieces = []
        if node is None:
            continue
        if node.tag in ("-text", "br"):
            pieces.append(node.text_content or " ")
        else:
            pending += [None] * (node.tag in _BLOCKS) + list(node.iter(include_text=True))[::-1]


def text_in(node: LexborNode) -> str:
    return "\n".join(paragraphs(node))
