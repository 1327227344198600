"""WN-LMF, the XML of the Global WordNet Association and of Open English WordNet."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from entailgraph.graph.errors import InputError
from entailgraph.graph.evidence import Row
from entailgraph.loaders import files
from entailgraph.loaders.tables.text import opening
from entailgraph.loaders.wordnet.reader import WordNet, pointer, sense

# A file need not state both directions.
_INVERSES = {
    "hyponym": "hypernym",
    "instance_hyponym": "instance_hypernym",
    "mero_part": "holo_part",
    "mero_member": "holo_member",
    "mero_substance": "holo_substance",
    "is_entailed_by": "entails",
    "is_caused_by": "causes",
}


class _Sense(NamedTuple):
    synset: str
    lemma: str
    part_of_speech: str
    rank: int
    uses: int
    takes_object: bool | None


def lmf_file(path: Path) -> WordNet:
    if "<!ENTITY" in opening(path):
        raise InputError(f"{path} declares XML entities, which are not read.")
    return WordNet([path], partial(_read, path))


def _read(path: Path) -> Iterator[Row]:
    senses: dict[str, _Sense] = {}
    glosses: dict[str, str] = {}
    entries: dict[str, str] = {}  # of each sense
    places: dict[tuple[str, str], int] = {}  # among a synset's members, which files give as senses or as entries
    pointers: list[tuple[str, str, str]] = []
    try:
        with files.unpacked(path) as file:
            for _, element in ElementTree.iterparse(file.content):
                if element.tag == "LexicalEntry":
                    senses.update(_senses(element))
                    for child in element.iterfind("Sense"):
                        entries[child.attrib["id"]] = element.get("id", "")
                        pointers += _pointers(child, "SenseRelation")
                elif element.tag == "Synset":
                    glosses[element.attrib["id"]] = " ".join(element.findtext("Definition", "").split())
                    members = enumerate(element.get("members", "").split())
                    places.update(((element.attrib["id"], name), place) for place, name in members)
                    pointers += _pointers(element, "SynsetRelation")
                else:
                    continue
                element.clear()
        for number, (name, each) in enumerate(senses.items()):
            place = places.get((each.synset, name), places.get((each.synset, entries[name]), number))
            yield sense(*each[:-1], glosses.get(each.synset, ""), place, each.takes_object)
    except (ElementTree.ParseError, ValueError) as error:
        raise InputError(f"{path} is not valid WN-LMF: {error}.") from None
    except KeyError as error:
        raise InputError(f"{path} is not valid WN-LMF: an element lacks {error}.") from None
    sides = {name: f"{each.synset}/{each.lemma}" for name, each in senses.items()}
    for source, target, kind in dict.fromkeys(pointers):
        yield from pointer(sides.get(source, source), sides.get(target, target), kind)


def _senses(entry: ElementTree.Element) -> Iterator[tuple[str, _Sense]]:
    if (lemma := entry.find("Lemma")) is None:
        raise KeyError("Lemma")
    for rank, each in enumerate(entry.iterfind("Sense")):
        uses = sum(int(count.text or 0) for count in each.iterfind("Count"))
        written = " ".join(lemma.attrib["writtenForm"].replace("_", " ").split())
        frames = each.get("subcat", "").split()
        takes_object = any(frame.startswith(("vt", "ditransitive")) for frame in frames) if frames else None
        found = _Sense(each.attrib["synset"], written, lemma.attrib["partOfSpeech"], rank, uses, takes_object)
        yield each.attrib["id"], found


def _pointers(element: ElementTree.Element, tag: str) -> Iterator[tuple[str, str, str]]:
    for relation in element.iterfind(tag):
        source, target, kind = element.attrib["id"], relation.attrib["target"], relation.attrib["relType"]
        yield (target, source, _INVERSES[kind]) if kind in _INVERSES else (source, target, kind)
