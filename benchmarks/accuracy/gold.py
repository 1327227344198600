"""The labelled sets, and the arithmetic that all measures share."""

import gzip
import json
import re
import zlib
from statistics import fmean

RANKING_CUT_OFF = 0.05


def read(folder, name):
    path = folder / "gold" / name
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        return list(map(json.loads, lines))


def is_held_out(text):
    """One half of each set is never looked at while tuning."""
    return zlib.crc32(text.encode()) % 2 == 1


def overlap(given, wanted):
    right = len(given & wanted)
    return {
        "precision": right / max(len(given), 1),
        "recall": right / max(len(wanted), 1),
        "F1": 2 * right / max(len(given) + len(wanted), 1),
    }


def means(rows):
    """Of each figure, over the rows that have it."""
    names = dict.fromkeys(name for row in rows for name in row)
    return {name: fmean(row[name] for row in rows if name in row) for name in names}


def unqualified(name):
    return re.sub(r" \(.*\)$", "", name).lower()
