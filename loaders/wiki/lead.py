"""The first paragraph of prose on a page, and what stands around it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import dropwhile

from entailgraph.graph.names import split_qualifier
from entailgraph.loaders import limits
from entailgraph.loaders.entry import OPENING_CHARACTERS
from entailgraph.loaders.wiki import markup, templates
from entailgraph.loaders.wiki.bold import bold_names
from entailgraph.loaders.wiki.links import with_anchors
from entailgraph.loaders.wiki.site import ARTICLE, CATEGORY, FILE, Site

_HEADING = re.compile(r"\n=[^\n]*=[ \t]*(?=\n|\Z)")
_MOST_HEADINGS = 4  # a lead may stand under a few headings that have no text of their own
_LONGEST_NOTICE = 300
_TITLE_WORD = re.compile(r"\{\{ *+(?:BASE|SUB|FULL|ROOT)?PAGENAME(?:BASE)? *+\}\}")
_FIRST_SENSE = re.compile(r"\A.{0,2000}?== ?English ?==.*?\n# ([^\n]+)", re.DOTALL)  # of a Wiktionary entry
_NOT_PROSE = re.compile(r"[:;*#|!=}]|----|\{[{|]")
_ITALIC_LINE = re.compile(
    r"\(?''(?!')(?>(?:(?!'').|'''(?>(?:(?!'').)*)''')*)''[.)]*|\(?'{2}(?!')(?:For|This|See|Not) .*''[.)]*"
)
_HATNOTE = re.compile(r"(?:This (?:article|page) .{0,200}?\. )?For (?:other|the|a|an) [^.]{0,200}, see |See also\b")
_PICTURE = re.compile(r"\.(?:jpe?g|png|svg|gif|tiff?|webp|ogg|ogv|webm|pdf)$", re.IGNORECASE)
_PREFIXED_LINK = re.compile(r"\[\[[^|\[\]:]*+:")
_EXTERNAL_LINK = re.compile(r"\[(?:https?:|ftp:)?//[^\s\[\]]*+ ?([^\[\]]*+)\]")
_AFTER_A_WORD = re.compile(r"[a-z] \{")
_ENDS_A_SENTENCE = re.compile(r"[.!?:。][\"'”’)]*(?: |$)|[。।]")
_ASIDE = re.compile(r"\(([^()]*+)\)")
_SOUNDS = re.compile(f"(?:(?:,? or |, )?{templates.SOUND})+")
# Each of these begins with a rare character, which the search skips to.
_HAS_DEBRIS = re.compile(r"[{}\[\](,;.)](?:(?<=[{}\[\]])|(?<=^\.)|(?<=\()(?:[ ,;:)]|or)|(?<=[ ,;:][,;.)]))")
_DEBRIS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"[{}]+|\[\[|\]\]|^\. ", ""),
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
    opening: str = ""  # this paragraph and the rest of its section, a paragraph to a line
    opening_wikitext: str = ""
    is_whole: bool = False  # a sentence, and no mere fragment


def read_lead(title: str, page: str, site: Site) -> Lead:
    """`page` has been through `markup.active`."""
    page = _TITLE_WORD.sub(lambda _: title, page) if "PAGENAME" in page else page
    first, *later = _HEADING.split("\n" + page, maxsplit=_MOST_HEADINGS)
    name = split_qualifier(title)[0].casefold()
    seen: list[tuple[str, str]] = []
    paragraphs = list(_paragraphs(first, site, seen))
    lead = _lead_among(paragraphs, title)
    if not (lead and lead.is_whole) and (section := next(filter(str.strip, later[: _MOST_HEADINGS - 1]), None)):
        # A page that opens with a heading defines its title there only if it names it.
        naming = list(dropwhile(lambda each: name not in plain_text(each).casefold(), _paragraphs(section, site, [])))
        found = _lead_among(naming, title)
        lead = found if found and (found.is_whole or not lead) else lead
    if not lead and (sense := _FIRST_SENSE.search(page)):
        lead = _lead_among(list(_paragraphs(sense[1], site, [])), title)
    return replace(lead or Lead(), templates=seen)


def _lead_among(paragraphs: list[str], title: str) -> Lead | None:
    """The first with a whole sentence, unless it is a notice above the one that sets the title in bold."""
    fragment = None
    for number, wikitext in enumerate(paragraphs):
        styled = _without_links(wikitext)
        text = _tidy(markup.plain(styled))
        if " " not in text.strip(" .") or _HATNOTE.match(text):
            continue
        if _is_notice(styled, title) and any(_opens_with(each, title) for each in paragraphs[number + 1 : number + 4]):
            continue
        names = bold_names(styled, text, title)
        if _ENDS_A_SENTENCE.search(text) or (names and len(text) > sum(map(len, names)) + 15):
            return Lead(text, wikitext, names, [], *_opening(text, wikitext, paragraphs[number + 1 :]), is_whole=True)
        fragment = fragment or Lead(text, wikitext, names, [], text, wikitext)
    return fragment


def _is_notice(styled: str, title: str) -> bool:
    bold = styled.split("'''")[1::2]
    begins_with_title = split_qualifier(title)[0] in styled[: len(title) + len("The ")]
    return len(styled) < _LONGEST_NOTICE and not begins_with_title and all(each.endswith(":") for each in bold)


def _opens_with(wikitext: str, title: str) -> bool:
    return f"'''{split_qualifier(title)[0]}'''".casefold() in wikitext[: len(title) + 30].casefold()


def plain_text(wikitext: str) -> str:
    """The words of wikitext whose templates are expanded."""
    return _tidy(markup.plain(_without_links(wikitext)))


def without_pictures(wikitext: str, site: Site) -> str:
    if ":" not in wikitext or not _PREFIXED_LINK.search(wikitext):
        return wikitext
    return markup.BRACKETS.sub(lambda link: link[0] if _is_shown(link[0], site) else "", wikitext)


def _opening(text: str, wikitext: str, later_paragraphs: list[str]) -> tuple[str, str]:
    for paragraph in later_paragraphs:
        if len(text) + len(words := plain_text(paragraph)) >= OPENING_CHARACTERS:
            break
        if " " in words:
            text, wikitext = f"{text}\n{words}", f"{wikitext}\n{paragraph}"
    return text, wikitext


def _without_links(wikitext: str) -> str:
    styled = with_anchors(wikitext)
    return _EXTERNAL_LINK.sub(r"\1", styled) if "//" in styled else styled


def _paragraphs(section: str, site: Site, seen: list[tuple[str, str]]) -> Iterator[str]:
    def expand(template: re.Match[str]) -> str:
        name = templates.name_of(template[0])
        seen.append((name, template[0]))
        words = templates.words_of(template[0], name)
        is_a_word = not words and _AFTER_A_WORD.match(template.string, max(template.start() - 2, 0))
        return templates.guessed_words(template[0], name) if is_a_word else words

    text = markup.TEMPLATE.sub(expand, markup.without_hidden(section))
    # An unclosed template is followed by no closing braces, or they would have matched.
    if -1 < text.find("{{") < text.rfind("}}"):
        raise markup.TooDeepError
    for block in re.split(r"\n[ \t]*\n", markup.without_tables(text)):
        lines: list[str] = []
        for line in map(str.strip, without_pictures(block, site).split("\n")):
            if (
                line.strip(templates.SOUND)
                and not _NOT_PROSE.match(line)
                and (lines or not _ITALIC_LINE.fullmatch(line))
            ):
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
    # Dumps do not list the other names that a wiki may have for its file namespace.
    if namespace in (FILE, CATEGORY) or (namespace == ARTICLE and _PICTURE.search(target.strip())):
        return False
    return namespace == ARTICLE or bool(piped)


def _tidy(text: str) -> str:
    """Close the holes that dropped templates leave: "Paris (; French: ) is"."""
    if templates.SOUND in text:
        text = _ASIDE.sub(_without_sounds, text)
        text = _SOUNDS.sub("", text)
    if "  " in text or _HAS_DEBRIS.search(text):
        for debris, replacement in _DEBRIS:
            text = debris.sub(replacement, text)
    return text.strip(" ,;")


def _without_sounds(aside: re.Match[str]) -> str:
    """A pronunciation takes its label with it ("US: …"), but not a date that follows it."""
    parts = re.split(r"(?=[;,] )", aside[1])
    return f"({''.join(part for part in parts if templates.SOUND not in part or any(map(str.isdigit, part)))})"
