"""A graph with definitions and with names of several senses, written for these tests."""

import pyarrow as pa
import pyarrow.parquet as pq
from graphs import record_of

from entailgraph import KnowledgeBase
from entailgraph.graph.record import TERMS
from entailgraph.graph.stores import open_store

RULES = [
    ("Mac", "names", "Mountain Arts Council", 0.95, "alias"),
    ("Mac", "names", "Macintosh", 0.9, "alias"),
    ("Mountain Arts Council", "is-a", "charity"),
    ("Fell Festival", "part-of", "Mountain Arts Council"),
    ("Macintosh", "is-a", "Computer"),
    ("PowerBook", "is-a", "Macintosh"),
    ("MacPaint", "refers-to", "Macintosh", 0.6),
    ("Rainy Days", "refers-to", "Macintosh", 0.6),
    ("Trackball", "is-a", "Hardware"),
    ("Jaguar", "is-a", "cat"),
    ("Jaguar (band)", "is-a", "band"),
    ("Tarn Owls (band)", "is-a", "band"),
    ("Yes (band)", "is-a", "band"),
    ("Dry (band)", "is-a", "band"),
    ("The Kettles", "is-a", "band"),
    ("Kettle Boys", "names", "The Kettles", 0.8, "alias"),
    ("the ketles", "names", "The Kettles", 0.9, "redirect"),
    ("Paris", "is-a", "city"),
    ("Paris", "is-a", "capital", 0.7),
    ("York", "is-a", "city"),
    ("New York", "is-a", "city"),
    ("York Minster Falls", "is-a", "city"),
    ("Bath", "is-a", "city"),
    ("Besançon", "is-a", "city"),
    ("Paris, Ohio", "is-a", "city"),
    ("Paris, Ohio", "located-in", "Ohio"),
    ("Fenwick, Ohio", "is-a", "city"),
    ("Fenwick, Ohio", "located-in", "Ohio"),
    ("Bank of Paris", "is-a", "company"),
    ("Goose", "is-a", "bird"),
    ("Bird of prey", "is-a", "bird"),
    ("dry lake", "is-a", "Lake"),
    ("bird bath", "is-a", "basin"),
    ("Lake", "is-a", "Water"),
    ("River", "is-a", "Water", 0.8),
    ("Smog", "is-a", "Pollution"),
    ("Blue Note Room", "is-a", "club"),
    ("Fenwick Rovers", "is-a", "club"),
    ("Roadster", "is-a", "Car"),
    ("Limousine", "is-a", "Car"),
    ("Hatchback", "is-a", "Car"),
    ('Comet "GT" \\ 5:2', "is-a", "Car", 0.6),
    ("Automobile", "names", "Car", 0.95, "alias"),
    ("Football", "is-a", "Sport"),
    ("Goalkeeper", "field", "Football"),
]
DEFINITIONS = {
    "Mountain Arts Council": "The Mountain Arts Council is a charity for painters in the hills.",
    "Fell Festival": "The Fell Festival is a week of painting and song.",
    "Macintosh": "The Macintosh is a family of desktop computers with a mouse.",
    "PowerBook": "The PowerBook is a Macintosh that folds.",
    "MacPaint": "MacPaint lets you draw with the mouse of a Mac.",
    "Rainy Days": "Rainy Days is an album by the singer Mac.",
    "Hardware": "Hardware is the physical side of a computer.",
    "Jaguar": "The jaguar is a spotted cat of the jungle.",
    "Jaguar (band)": "Jaguar is a band that plays loud guitars.",
    "Blue Note Room": "The Blue Note Room is a club where jazz is played.",
    "Fenwick Rovers": "Fenwick Rovers is a football club.",
    "Roadster": "A roadster is an open car with a light chassis.",
    "Limousine": "A limousine is a long car on a stretched chassis.",
    "Hatchback": "A hatchback is a car with a rear door over its chassis.",
}
COMMON = {
    *("Computer", "Hardware", "Trackball", "Jaguar", "Goose", "Bird of prey", "Lake", "River", "Water", "Smog"),
    *("Pollution", "Car", "Roadster", "Limousine", "Hatchback", "Automobile", "the ketles", "Football", "Sport"),
    *("Goalkeeper", 'Comet "GT" \\ 5:2'),
}


def write_world(folder, address=None, rules=RULES, **kinds):
    record = record_of(folder, rules, common=COMMON, **kinds)
    terms = [{**row, "definition": DEFINITIONS.get(row["name"])} for row in pq.read_table(record.terms).to_pylist()]
    pq.write_table(pa.Table.from_pylist(terms, TERMS), record.terms)
    kb = KnowledgeBase(open_store(address or folder / "store"))
    kb.store.write(record)
    return kb
