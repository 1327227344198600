"""What a wiki says about itself, and how that turns the text of a link into a title."""

import html
import re
from dataclasses import dataclass, field
from urllib.parse import unquote

ARTICLE = 0
FILE = 6
CATEGORY = 14
ELSEWHERE = -100  # another wiki, or a namespace whose number does not matter

# These work on every wiki, whatever its <siteinfo> lists.
_CANONICAL = {"file": FILE, "image": FILE, "category": CATEGORY} | dict.fromkeys(
    (
        *("media", "special", "talk", "user", "project", "wikipedia", "wp", "wt", "mediawiki", "template", "help"),
        *("portal", "draft", "module", "w", "s", "q", "b", "n", "v", "m", "c", "d", "wikt", "wiktionary", "commons"),
        *("meta", "wikisource", "wikiquote", "wikibooks", "wikinews", "wikiversity", "wikivoyage", "wikispecies"),
        *("wikidata", "doi", "iarchive"),
    ),
    ELSEWHERE,
)
# Dumps do not list interwiki prefixes. Editors write them as in "de:Köln", and titles as in "CSI: Miami".
_INTERWIKI = re.compile(r"(?:[a-z][a-z0-9-]*|[A-Z][a-z]):(?! )")
_DIRECTION_MARKS = re.compile("[\u200e\u200f\u202a-\u202e\u00ad]")
_ILLEGAL = re.compile(r"[<>\[\]{}|\x00-\x1f\ufffd]")


@dataclass
class Site:
    language: str = "en"
    capitalises: bool = True
    namespaces: dict[str, int] = field(default_factory=dict)  # by name in lower case
    pages: str | None = None  # the web address of its pages, with {title} for each

    @property
    def english(self) -> bool:
        return self.language.split("-")[0].lower() in ("en", "simple")

    def namespace_of(self, title: str) -> int:
        """For the title of a page of this wiki."""
        prefix, colon, _ = title.partition(":")
        if not colon:
            return ARTICLE
        prefix = prefix.strip().lower()
        return self.namespaces.get(prefix) or _CANONICAL.get(prefix.removesuffix(" talk"), ARTICLE)

    def resolve(self, target: str) -> tuple[int, str]:
        """The namespace and the title that a link leads to. The title is empty if it leads to no other page."""
        if "%" in target:
            target = unquote(target)
        if "&" in target:
            target = html.unescape(target)
        if not target.isascii():
            target = _DIRECTION_MARKS.sub("", target)
        title = " ".join(target.partition("#")[0].replace("_", " ").split())
        namespace = ARTICLE
        if ":" in title:
            inline, title = title.startswith(":"), title.lstrip(": ")
            namespace = self.namespace_of(title) or (ELSEWHERE if _INTERWIKI.match(title) else ARTICLE)
            if namespace != ARTICLE:
                # With a leading colon, a link only shows the way to a file or a category.
                namespace, title = ELSEWHERE if inline else namespace, title.partition(":")[2].strip()
        if len(title) > 255 or title.startswith(("/", "../")) or _ILLEGAL.search(title):
            return namespace, ""
        return namespace, self.capitalised(title)

    def capitalised(self, title: str) -> str:
        first = title[:1].upper()
        return first + title[1:] if self.capitalises and len(first) == 1 else title  # ß stays
