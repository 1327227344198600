"""A SKOS vocabulary, as the rows of a glossary."""

from pathlib import Path
from typing import Any

from entailgraph.graph.errors import InputError
from entailgraph.loaders import files
from entailgraph.loaders.extras import library_for
from entailgraph.loaders.tables import LIST_SEPARATOR

# JSON-LD is not among them, since its parser fetches the contexts that a file names.
SYNTAXES = {".ttl": "turtle", ".n3": "turtle", ".nt": "nt", ".rdf": "xml", ".owl": "xml", ".skos": "turtle"}


def is_skos(path: Path, start: str) -> bool:
    return files.extension(path) in SYNTAXES or "<rdf:RDF" in start or start.startswith("@prefix ")


def rows_of(path: Path, start: str) -> list[list[str]]:
    """The title, text, aliases and parents of each concept, in English where there is a choice."""
    rdflib = library_for(path, "rdflib")
    syntax = "xml" if "<rdf:RDF" in start else SYNTAXES.get(files.extension(path), "turtle")
    content = files.document(path)
    try:
        graph = rdflib.Graph().parse(data=content.removeprefix(b"\xef\xbb\xbf"), format=syntax)
    except Exception as error:  # each syntax has errors of its own
        raise InputError(f"{path} cannot be read as RDF ({' '.join(str(error).split())[:200]}).") from None
    skos = rdflib.SKOS

    def texts(concept: Any, predicate: Any) -> list[str]:
        found = [each for each in graph.objects(concept, predicate) if isinstance(each, rdflib.Literal)]
        return sorted(str(each) for each in found if (each.language or "en").split("-")[0] == "en")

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
