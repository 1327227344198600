"""Princeton's `dict` folder, in the format of wndb(5)."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from entailgraph.graph.errors import InputError
from entailgraph.graph.evidence import Row
from entailgraph.loaders.tables.text import Lines
from entailgraph.loaders.wordnet.reader import WordNet, pointer, sense

_FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
_COUNTS = "cntlist.rev"
_POINTERS = {
    "@": "hypernym",
    "@i": "instance_hypernym",
    "#p": "holo_part",
    "#m": "holo_member",
    "#s": "holo_substance",
    "+": "derivation",
    "\\": "pertainym",
    "!": "antonym",
    "*": "entails",
    ">": "causes",
}
_TRANSITIVE = {5, 8, 9, 10, 11, 14, 15, 16, 17, 18, 19, 20, 21, 24, 25, 30, 31}  # the frames of verbs with an object
_POSITION = re.compile(r"\((?:a|p|ip)\)$")  # where an adjective may stand
_EXAMPLES = re.compile(r'[;:] *".*')


def dict_folder(folder: Path) -> WordNet | None:
    for place in (folder, folder / "dict"):
        if (place / "data.noun").exists():
            names = [*(f"{kind}.{name}" for kind in ("data", "index") for name in _FILES.values()), _COUNTS]
            return WordNet([place / name for name in names if (place / name).exists()], partial(read_dict, place))
    return None


def read_dict(folder: Path) -> Iterator[Row]:
    uses = _uses(folder / _COUNTS)
    lemmas: dict[str, list[str]] = {}
    pointers = []
    for letter, name in _FILES.items():
        ranks = _ranks(folder / f"index.{name}")
        with _records(folder / f"data.{name}") as records:
            for line in records:
                record, _, gloss = line.partition("|")
                offset, _, _, size, *fields = record.split()
                synset, end = letter + offset, 2 * int(size, 16)
                lemmas[synset] = [_POSITION.sub("", word).replace("_", " ") for word in fields[:end:2]]
                frames = end + 1 + 4 * int(fields[end])
                for place, lemma in enumerate(lemmas[synset]):
                    listed = lemma.lower().replace(" ", "_")
                    rank = ranks.get((listed, offset), 0)
                    count = uses.get((listed, letter, rank), 0)
                    meaning, takes_object = _EXAMPLES.sub("", gloss).strip(), _takes_object(fields[frames + 1 :], place)
                    yield sense(synset, lemma, letter, rank, count, meaning, place, takes_object)
                for at in range(end + 1, frames, 4):
                    symbol, far, far_letter, words = fields[at : at + 4]
                    if symbol in _POINTERS:
                        target = far_letter.replace("s", "a") + far
                        pointers.append((synset, int(words[:2], 16), target, int(words[2:], 16), _POINTERS[symbol]))

    def side(synset: str, word: int) -> str:
        return f"{synset}/{lemmas[synset][word - 1]}" if 0 < word <= len(lemmas.get(synset, ())) else synset

    for synset, word, target, far_word, name in pointers:
        yield from pointer(side(synset, word), side(target, far_word), name)


def _takes_object(fields: list[str], place: int) -> bool | None:
    """The fields come in threes: a plus sign, a frame, and the number of the word that has it, or 0 for all."""
    frames = zip(fields[1::3], fields[2::3], strict=True)
    return (
        any(int(frame) in _TRANSITIVE for frame, word in frames if int(word, 16) in (0, place + 1)) if fields else None
    )


def _ranks(path: Path) -> dict[tuple[str, str], int]:
    with _records(path) as records:
        return {
            (fields[0], offset): rank
            for fields in map(str.split, records)
            for rank, offset in enumerate(fields[-int(fields[2]) :])
        }


def _uses(path: Path) -> dict[tuple[str, str, int], int]:
    uses = {}
    with _records(path) as records:
        for key, number, count in map(str.split, records):
            lemma, _, place = key.partition("%")
            uses[lemma, "nvara"[int(place[0]) - 1], int(number) - 1] = int(count)
    return uses


@contextmanager
def _records(path: Path) -> Iterator[Iterator[str]]:
    """The lines past the licence. Only data.noun has to be there."""
    lines = Lines(path)
    try:
        yield (line for line in (lines if path.exists() else ()) if line.strip() and not line.startswith("  "))
    except (ValueError, IndexError):
        raise InputError(f"{path}, line {lines.number}: it is not in WordNet's format.") from None
