"""The first paragraph of prose on a page, and what stands around it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from entailgraph.loaders import limits
from entailgraph.loaders.wiki import markup, templates
from entailgraph.loaders.wiki.links import LINK
from entailgraph.loaders.wiki.site import ARTICLE, CATEGORY, FILE, Site

_HEADING = re.compile(r"\n=[^\n]*=[ \t]*(?=\n|\Z)")
_NOT_PROSE = re.compile(r"[:;*#|!=}]|----|\{[{|]")
_ITALIC_LINE = re.compile(
    r"\(?''(?!')(?:(?!'').|'''(?:(?!'').)*+''')*+''[.)]*|\(?'{2}(?!')(?:For|This|See|Not) .*''[.)]*"
)
_PICTURE = re.compile(r"\.(?:jpe?g|png|svg|gif|tiff?|webp|ogg|ogv|webm|pdf)$", re.IGNORECASE)
_EXTERNAL_LINK = re.compile(r"\[(?:https?:|ftp:)?//[^\s\[\]]*+ ?([^\[\]]*+)\]")
_BOLD = re.compile(r"'''(.+?)'''(?!')|<b>([^<]+)</b>")
_ENDS_A_SENTENCE = re.compile(r"[.!?:。][\"'”’)]*(?: |$)|[。।]")
# After a word in lower case, a number or a bracket; "J. J. Abrams" and "St. Louis" go on.
_SENTENCE_END = re.compile(r"(?:\b[a-z]{3,}|\w{5,}|[\d)\"”])(?:'')?[.!?][\"”]? (?=[\"'“]*[A-Z])")
_DEBRIS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"[{}]+|\[\[|\]\]", ""),
        (r"(?<=\()(?:[ ,;:]|or(?= ?[,;)]))+", ""),
        (r"(?<![ ,;:])[ ,;:]++(?=\))", ""),
        (r" ?\(\)| ?\[ ?\]", ""),
        (r" (?=[,;.](?: |$))", ""),
        (r"(?<=[,;])[,;]+| (?= )", ""),
    ]
]


@dataclass
class Lead:
    text: str = ""
    wikitext: str = ""  # the same paragraph with its links
    bold_names: list[str] = field(default_factory=list)
    templates: list[tuple[str, str]] = field(default_factory=list)  # name and source, of those before any heading


def read_lead(title: str, page: str, site: Site) -> Lead:
    """`page` has been through `markup.active`."""
    sections = _HEADING.split("\n" + page, maxsplit=2)
    lead = Lead()
    fragment = None
    for number, section in enumerate(sections[:2]):
        for wikitext in _paragraphs(section, site, lead.templates if number == 0 else []):
            styled = _EXTERNAL_LINK.sub(r"\1", LINK.sub(_label, wikitext))
            text = _tidy(markup.plain(styled))
            # A page that opens with a heading defines its title there only if it names it.
            if " " not in text.strip(" .") or (number > 0 and title.casefold() not in text.casefold()):
                continue
            names = _bold_names(styled)
            if _ENDS_A_SENTENCE.search(text) or (names and len(text) > sum(map(len, names)) + 15):
                return Lead(text, wikitext, names, lead.templates)
            fragment = fragment or Lead(text, wikitext, names, lead.templates)
    return fragment or lead


def _paragraphs(section: str, site: Site, seen: list[tuple[str, str]]) -> Iterator[str]:
    def expand(template: re.Match[str]) -> str:
        name = templates.name_of(template[0])
        seen.append((name, template[0]))
        return templates.words_of(template[0], name)

    text = markup.TEMPLATE.sub(expand, markup.without_hidden(section))
    # An unclosed template is followed by no closing braces, or they would have matched.
    if -1 < text.find("{{") < text.rfind("}}"):
        raise markup.TooDeepError
    for block in re.split(r"\n[ \t]*\n", markup.without_tables(text)):
        block = markup.BRACKETS.sub(lambda link: link[0] if _is_shown(link[0], site) else "", block)
        lines: list[str] = []
        for line in map(str.strip, block.split("\n")):
            if line and not _NOT_PROSE.match(line) and (lines or not _ITALIC_LINE.fullmatch(line)):
                lines.append(line)
            elif line and lines:
                yield " ".join(lines)[: limits.LEAD_CHARACTERS]
                lines = []
        if lines:
            yield " ".join(lines)[: limits.LEAD_CHARACTERS]


def _is_shown(link: str, site: Site) -> bool:
    """Files, categories and links to other languages put no words into the text."""
    target, piped, _ = link[2:-2].partition("|")
    if ":" not in target or target.startswith(":"):
        return True
    namespace = site.resolve(target)[0]
    if namespace in (FILE, CATEGORY) or _PICTURE.search(target.strip()):
        return False
    return namespace == ARTICLE or bool(piped)


def _label(link: re.Match[str]) -> str:
    return (link[2] or link[1].lstrip(": ")) + link[3]


def _tidy(text: str) -> str:
    """Close the holes that dropped templates leave: "Paris (; French: ) is"."""
    for debris, replacement in _DEBRIS:
        text = debris.sub(replacement, text)
    return text.strip(" ,;")


def _bold_names(styled: str) -> list[str]:
    # Full stops within a name end no sentence.
    masked = _BOLD.sub(lambda bold: "x" * len(bold[0]), styled)
    end = _SENTENCE_END.search(masked)
    found = _BOLD.finditer(styled, 0, end.end() if end else len(styled))
    names = (_tidy(markup.plain(bold[0])) for bold in found)
    return list(dict.fromkeys(name for name in names if 1 < len(name) <= limits.TERM_CHARACTERS))
