"""A SKOS vocabulary, as the rows of a glossary."""

import json
import re
from pathlib import Path
from typing import Any

from entailgraph.graph.errors import InputError
from entailgraph.loaders import files
from entailgraph.loaders.extras import library_for
from entailgraph.loaders.tables import LIST_SEPARATOR

_JSON_LD = "json-ld"
SYNTAXES = {".ttl": "turtle", ".n3": "turtle", ".nt": "nt", ".rdf": "xml", ".owl": "xml", ".skos": "turtle"}
SYNTAXES[".jsonld"] = _JSON_LD
_KEYWORD = re.compile(r'"@(?:context|graph|id)"\s*:')


def is_skos(path: Path, start: str) -> bool:
    return _syntax(path, start) is not None


def _syntax(path: Path, start: str) -> str | None:
    if start.startswith(("{", "[")) and "skos" in start and _KEYWORD.search(start):
        return _JSON_LD
    if "<rdf:RDF" in start:
        return "xml"
    return SYNTAXES.get(files.extension(path), "turtle" if start.startswith("@prefix ") else None)


def _without_addresses(members: dict[str, Any]) -> dict[str, Any]:
    """rdflib would fetch a context that a file only names, from any host or path."""
    pending = [members.get("@context"), members.get("@import")]
    while pending:
        if isinstance(context := pending.pop(), str):
            raise ValueError(f'its context "{context}" is not fetched; put that context into the file')
        pending += context if isinstance(context, list) else []
    return members


def rows_of(path: Path, start: str) -> list[list[str]]:
    """The title, text, aliases and parents of each concept, in English where there is a choice."""
    rdflib = library_for(path, "rdflib")
    syntax, content = _syntax(path, start), files.document(path).removeprefix(b"\xef\xbb\xbf")
    graph = rdflib.Dataset(default_union=True)  # JSON-LD may put its concepts into a named graph
    try:
        if syntax == _JSON_LD:
            content = json.dumps(json.loads(content, object_hook=_without_addresses)).encode()
        graph.parse(data=content, format=syntax)
    except Exception as error:  # each syntax has errors of its own
        raise InputError(f"{path} cannot be read as RDF ({' '.join(str(error).split())[:200]}).") from None
    skos = rdflib.SKOS

    def texts(concept: Any, predicate: Any) -> list[str]:
        found = [each for each in graph.objects(concept, predicate) if isinstance(each, rdflib.Literal)]
        return sorted(each.strip() for each in found if (each.language or "en").split("-")[0] == "en")

    others = {*graph.subjects(rdflib.RDF.type, skos.ConceptScheme), *graph.subjects(rdflib.RDF.type, skos.Collection)}
    concepts = set(graph.subjects(skos.prefLabel)) - others
    titles = {concept: next(iter(texts(concept, skos.prefLabel)), "") for concept in concepts}
    if not any(titles.values()):
        raise InputError(f"{path} has no SKOS concept with an English skos:prefLabel.")
    rows = []
    for concept, title in titles.items():
        broader = {*graph.objects(concept, skos.broader), *graph.subjects(skos.narrower, concept)}
        aliases = texts(concept, skos.altLabel) + texts(concept, skos.hiddenLabel)
        parents = sorted(filter(None, map(titles.get, broader)))
        text = next(iter(texts(concept, skos.definition)), "")
        rows.append([title, text, LIST_SEPARATOR.join(aliases), LIST_SEPARATOR.join(parents)])
    return sorted(rows)
