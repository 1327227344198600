"""MediaWiki's export XML, schemas 0.3 to 0.11, as a stream of pages."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NoReturn
from xml.parsers import expat

from entailgraph.graph.errors import InputError
from entailgraph.loaders import limits
from entailgraph.loaders.wiki.site import ARTICLE, CATEGORY, Site

CHUNK_BYTES = 1 << 16

# Each with its parent: the <text> of a <content> slot is not that of the page.
_FIELDS = {
    "title": "page",
    "ns": "page",
    "timestamp": "revision",
    "model": "revision",
    "text": "revision",
    "base": "siteinfo",
    "case": "siteinfo",
    "namespace": "namespaces",
}

IN_NAMESPACE = "pages in the namespace "  # the reason for skipping those that the user may want
# A wiki's own namespaces have even numbers from 100. These are made by common extensions, and hold no articles.
_NO_ARTICLES = re.compile(
    r"portal|draft|module|timedtext|book|mos|event|topic|thread|summary|board|forum|map|geojson|widget|form|property"
    r"|concept|campaign|translations|education program|.*\b(?:talk|blog|wall|gadget|user|comment)\b.*"
)


def _may_hold_articles(name: str, number: int) -> bool:
    return number >= 100 and number % 2 == 0 and not _NO_ARTICLES.fullmatch(name)


def content_namespaces(site: Site) -> dict[int, str]:
    """Those that can be asked for: all but the main one, the categories and the talk pages."""
    return {
        number: name
        for name, number in site.namespaces.items()
        if number > 0 and number % 2 == 0 and number != CATEGORY
    }


@dataclass(slots=True)
class Page:
    title: str
    text: str
    redirect: str | None = None  # the target that the XML gives, which is empty before schema 0.6
    namespace: int = ARTICLE  # or CATEGORY, whose prefix the title then lacks


class DumpParser:
    """Gives the newest revision of each article and category page, and counts the others."""

    def __init__(
        self, name: str, skipped: Counter[str], site: Site | None = None, namespaces: frozenset[str] = frozenset()
    ) -> None:
        """The pages of `namespaces`, given in lower case, count as articles. They and links to them lose the prefix."""
        self.site = site or Site()
        self._name = name
        self._namespaces = namespaces
        self._prefix = re.compile(rf"(?:^|(?<=\[\[))(?:{'|'.join(map(re.escape, sorted(namespaces)))}):", re.IGNORECASE)
        self._skipped = skipped
        self._open: list[str] = []
        self._page: dict[str, str] = {}
        self._revision: dict[str, str] = {}
        self._text: list[str] = []
        self._namespace_key = ""
        self._last_title = ""
        self._ready: list[Page] = []
        self._record_start = 0
        self.past_header = False
        self._xml = expat.ParserCreate()
        self._xml.buffer_text = True
        self._xml.buffer_size = CHUNK_BYTES
        self._xml.StartElementHandler = self._start
        self._xml.EndElementHandler = self._end
        self._xml.EntityDeclHandler = lambda *_: self._refuse("it declares an XML entity, which no wiki dump does")

    def pages(self, chunks: Iterable[bytes]) -> Iterator[Page]:
        fed = 0
        for chunk in chunks:
            yield from self.feed(chunk)
            fed += len(chunk)
            if fed - self._record_start > limits.RECORD_BYTES:
                self._refuse(f"one revision takes more than the limit of {limits.RECORD_BYTES >> 20} MB")
        yield from self.feed(b"", last=True)

    def feed(self, chunk: bytes, last: bool = False) -> list[Page]:
        try:
            self._xml.Parse(chunk, last)
        except expat.ExpatError as error:
            if last:
                self._refuse("the file is cut off before </mediawiki>, so fetch it again")
            self._refuse(f"the XML is malformed at column {error.offset + 1} ({expat.ErrorString(error.code)})")
        except InputError:
            raise
        except (ValueError, LookupError):
            self._refuse("its encoding is not supported, so save it as UTF-8")
        ready, self._ready = self._ready, []
        return ready

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if not self._open:
            if tag != "mediawiki":
                self._refuse(f"it is no MediaWiki export, since it begins with <{tag[:40]}> and not <mediawiki>")
            self.site.language = attributes.get("xml:lang") or self.site.language
        elif _FIELDS.get(tag) == self._open[-1]:
            self._xml.CharacterDataHandler = self._text.append
            self._namespace_key = attributes.get("key", "")
        elif tag == "redirect":
            self._page["redirect"] = attributes.get("title", "")
        elif tag == "page":
            self.past_header = True
        self._open.append(tag)
        if len(self._open) > limits.XML_DEPTH:
            self._refuse(f"its XML is nested deeper than the limit of {limits.XML_DEPTH}")

    def _end(self, tag: str) -> None:
        self._open.pop()
        if tag in _FIELDS:
            if _FIELDS[tag] == self._open[-1]:
                self._xml.CharacterDataHandler = None
                self._keep(tag, "".join(self._text))
                self._text.clear()
        elif tag == "revision":
            if self._revision.get("timestamp", "") >= self._page.get("timestamp", ""):
                self._page |= {"text": "", **self._revision}
            self._revision = {}
            self._record_start = self._xml.CurrentByteIndex
        elif tag == "page":
            self._finish_page()
            self._record_start = self._xml.CurrentByteIndex

    def _keep(self, tag: str, value: str) -> None:
        if tag == "case":
            self.site.capitalises = value.strip() == "first-letter"
        elif tag == "base":  # the address of the main page
            end = max(value.rfind("/"), value.rfind("=")) + 1
            self.site.pages = value[:end].strip() + "{title}" if end else None
        elif tag == "namespace":
            if self._namespace_key.removeprefix("-").isdecimal():
                self.site.namespaces[value.strip().lower()] = int(self._namespace_key)
        elif _FIELDS[tag] == "page":
            self._page[tag] = " ".join(value.split())
        else:
            self._revision[tag] = value

    def _finish_page(self) -> None:
        page, self._page = self._page, {}
        title, text = page.get("title", ""), page.get("text", "")
        self._last_title = title
        namespace = page["ns"] if "ns" in page else str(self.site.namespace_of(title))
        prefix = title.partition(":")[0]
        if self._namespaces:
            namespace = str(ARTICLE) if ":" in title and prefix.lower() in self._namespaces else namespace
            page = {field: self._prefix.sub("", value) for field, value in page.items()}
            title, text = page.get("title", ""), page.get("text", "")
        if namespace == str(CATEGORY):
            if len(title) <= limits.TERM_CHARACTERS and len(text) <= limits.PAGE_CHARACTERS:
                self._ready.append(Page(title.partition(":")[2].strip(), text, page.get("redirect"), CATEGORY))
            self._skipped["pages outside the main namespace"] += 1
        elif namespace != str(ARTICLE):
            may_hold_articles = _may_hold_articles(prefix.lower(), self.site.namespaces.get(prefix.lower(), 0))
            self._skipped[IN_NAMESPACE + prefix if may_hold_articles else "pages outside the main namespace"] += 1
        elif page.get("model", "wikitext").strip() != "wikitext":
            self._skipped["pages that are not wikitext"] += 1
        elif not title or not (page.get("redirect") or text.strip()):
            self._skipped["empty pages"] += 1
        elif len(title) > limits.TERM_CHARACTERS:
            self._skipped["titles too long"] += 1
        elif len(text) > limits.PAGE_CHARACTERS:
            self._skipped["pages too large"] += 1
        else:
            self._ready.append(Page(title, text, page.get("redirect")))

    def _refuse(self, cause: str) -> NoReturn:
        place = f"line {self._xml.CurrentLineNumber}"
        if title := self._page.get("title"):
            place += f', in the page "{title[:100]}"'
        elif self._last_title:
            place += f', after the page "{self._last_title[:100]}"'
        raise InputError(f"{self._name}, {place}: {cause}.") from None
