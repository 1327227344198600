"""The infoboxes of a page: their names, and their fields as plain text."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from entailgraph.loaders import limits
from entailgraph.loaders.entry import Field
from entailgraph.loaders.wiki import markup, templates
from entailgraph.loaders.wiki.lead import plain_text, without_pictures
from entailgraph.loaders.wiki.links import find_links
from entailgraph.loaders.wiki.site import Site

_NAMED = re.compile(r"infobox (.+)|(.+) infobox")
_UNNAMED = re.compile(r"infobox|(?:automatic )?taxobox|(?:sub)?speciesbox|virusbox|geobox|drugbox|chembox")
# A label with one of these words sets the look of the box, or holds a picture, an address or a reference.
_NOT_CONTENT = re.compile(
    r"\b(?:image\w*|img|photo|picture|logo|cover|signature|caption|alt|upright|\w*size|width|\w*colou?rs?|style|"
    r"\w*map\w*|pushpin|relief|coord\w*|lat[dms]?|long[dms]|latns|longew|flag|seal|shield|icon|border|embed|"
    r"\w*refs?|footnotes?|url|website|homepage|web|pattern|body|(?:left|right)arm|shorts|socks|utc|timezone|blank)\b"
)
_NEXT_ITEM = re.compile(r"<(?:br|li)\b[^<>]*+>|\n[*#:; ]*+|^[*#]++| [·•] ", re.IGNORECASE)
_FILE_ENDING = re.compile(r"\.(?i:jpe?g|png|svg|gif|tiff?|webp|ogg)$")
_ADDRESS_OR_SIZE = re.compile(r"https?:|\d+ ?px$", re.IGNORECASE)
_INNER_BOX = re.compile(r"\{\{[^|{}]*[Bb][Oo][Xx]")
_MARKED_UP = re.compile(r"[^\w ,.–-]|__")

Templates = Sequence[tuple[str, str]]  # name and source


def names(seen: Templates) -> list[str]:
    boxes = (_NAMED.fullmatch(name) for name, _ in seen)
    return list(dict.fromkeys(box[1] or box[2] for box in boxes if box))


def fields(seen: Templates, site: Site) -> list[Field]:
    """Of the first infobox and those embedded in it. Later ones describe a part: a film's soundtrack."""
    for name, source in seen:
        if _is_infobox(name):
            inner = markup.TEMPLATE.findall(source, 2) if _INNER_BOX.search(source, 2) else ()
            embedded = [each for each in inner if _is_infobox(templates.name_of(each))]
            return [field for box in (source, *embedded) for field in _fields(box, site)]
    return []


def _is_infobox(name: str) -> bool:
    return bool(_NAMED.fullmatch(name) or _UNNAMED.fullmatch(name))


def _fields(source: str, site: Site) -> Iterator[Field]:
    options = templates.call_of(source).options
    for name, value in options.items():
        if not value:
            continue
        # The plain {{Infobox}} writes a row as two arguments: label3 and data3.
        if name.startswith("label") and f"data{name[5:]}" in options:
            continue
        written = plain_text(options.get(f"label{name[4:]}", name)).lower() if name.startswith("data") else name
        if not (label := _label(written)):
            continue
        value = value[: limits.LEAD_CHARACTERS]
        if _MARKED_UP.search(value):
            value = without_pictures(value, site)
            items = [plain_text(item) for item in _NEXT_ITEM.split(value)]
        else:
            items = [value]
        if items := [item for item in items if _is_content(item)]:
            yield Field(label, items, find_links(value, site).articles if "[[" in value else ())


def _is_content(item: str) -> bool:
    is_file = _FILE_ENDING.search(item) or _ADDRESS_OR_SIZE.match(item)
    return not is_file and any(map(str.isalnum, item))


@lru_cache(maxsize=1 << 14)
def _label(name: str) -> str:
    """Without the number that tells a field from its repeats: `office2`. Empty where the field is no content."""
    label = " ".join(re.sub(r"[_\d-]", " ", name).split())
    return "" if _NOT_CONTENT.search(label) else label
