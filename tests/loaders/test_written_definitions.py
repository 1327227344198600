"""Definitions as the writers of glossaries and small wikis write them. Each row is: title, text, a type, no type."""

from collections import Counter

import pytest

from entailgraph.graph.evidence import Rule
from entailgraph.loaders.entry import Entry
from entailgraph.loaders.glossaries import reader
from entailgraph.loaders.methods import extract
from entailgraph.loaders.tables.base import gather
from entailgraph.loaders.wiki import pages
from entailgraph.loaders.wiki.dump import Page
from entailgraph.loaders.wiki.site import Site

GLOSSARY = [
    ("Rigging", "Ropes and wires that hold a mast.", "rope", ""),
    ("Consumables", "Supplies used up during normal operation.", "supply", ""),
    ("Logs", "Records of events written by a server.", "record", ""),
    ("Livestock", "Farm animals raised for food.", "animal", ""),
    ("Clamp", "Tool for holding work in place.", "tool", ""),
    ("Lease", "Contract granting the use of a property.", "contract", ""),
    ("Bail", "Money paid to release a defendant.", "money", ""),
    ("Spool", "Cylinder on which thread is wound.", "cylinder", ""),
    ("Audit", "Formal review of accounts.", "review", ""),
    ("Chisel", "A chisel is a blade sculptors strike with a mallet.", "blade", "sculptor"),
    ("Toll", "A toll is a fee drivers pay to cross a bridge.", "fee", "driver"),
    ("Syllabus", "A document teachers give to students.", "document", "teacher"),
    ("Pension", "The income workers receive after they retire.", "income", "worker"),
    ("Kiln", "A kiln is an oven potters fire clay in.", "oven", "potter"),
    ("Alias", "A name a user chooses for a command.", "name", "user"),
    ("SLA", "Service Level Agreement – a contract on uptime.", "contract", ""),
    ("KPI", "Key Performance Indicator: A metric that tracks a goal.", "metric", ""),
    ("CRUD", "Create, Read, Update, Delete. A pattern for storing data.", "pattern", "create"),
    ("BOM", "Bill of Materials; a list of parts.", "list", ""),
    ("VPN", "(Virtual Private Network) A tunnel through the internet.", "tunnel", ""),
    ("UPS", "Uninterruptible power supply, a device that bridges outages.", "device", ""),
    ("Adze", "<div><em>An</em> axe with an arched blade.</div>", "axe", ""),
    ("Ladle", "(n.) A large spoon for soup.", "spoon", ""),
    ("Mortar", "1) A bowl for grinding. 2) A paste for bricks.", "bowl", "paste"),
    ("Awl", "noun: a pointed **tool** for [leather](leather.md).", "tool", ""),
    ("Aepyornis", "Aepyornis is a genus of flightless ratites.", "ratite", ""),
    ("Porcellio", "Porcellio is a genus of woodlice.", "woodlouse", ""),
    ("Phobias", "Phobias are neuroses that involve fear.", "neurosis", "neurose"),
    ("Statics", "Statics is a form of kinematics.", "kinematics", "kinematic"),
    ("Stilettos", "Stilettos are knives with thin blades.", "knife", ""),
    ("Hoverfly", "Hoverflies are flying insects of meadows.", "insect", ""),
    ("Pliers", "Pliers are gripping and bending tools.", "tool", ""),
    ("Wrasse", "Wrasses are a group of marine fish.", "fish", "group"),
    ("Jackdaw", "The jackdaw is a member of the bird family Corvidae.", "bird", ""),
    ("Tench", "The tenches are a genus, Tinca, of freshwater fish.", "fish", "genus"),
    ("Ulna", "The ulna is the longer and stronger of the two bones of the forearm.", "bone", ""),
    ("Elbow", "The elbow is the part of the body in the middle of the arm.", "body part", ""),
    ("Borax", "Borax is a white crystalline solid.", "solid", "crystalline"),
    ("Kale", "Kale is a vegetable, a cultivar of Brassica oleracea.", "Brassica oleracea", "oleracea"),
    ("Chard", "Chard is a green or red plant.", "plant", "red plant"),
    ("Winch", "A winch—from an old word for pulley—is a machine that winds rope.", "machine", ""),
    ("Gouge", "A gouge chisel is a tool with a curved edge.", "tool", ""),
    ("Ore", "In mining and geology, an ore is a rock or sediment, often dug for metal.", "rock", ""),
    ("Falconry", "Falconry is both a sport of the nobility and an art.", "art", ""),
    ("Ann Reed", "Ann Reed is an award winning Irish poet.", "poet", "award"),
    ("Tom Vale", "Tom Vale is a Hall of Fame jockey.", "jockey", "hall"),
    ("Eva Lund", "Eva Lund is a Swedish movie, television, stage, and voice actress.", "actress", "television"),
    ("Skort", "A skort is a sporty version of a skirt.", "skirt", ""),
    ("Red Comet II", "Red Comet II is a sequel to the 1990 film Red Comet.", "film", ""),
    ("Quillpad", "A cross-platform, portable text editor.", "editor", "cross-platform"),
]
WIKI = [
    ("Moonberry", "'''Moonberry''' is a kind of [[Vegetable]] sold in the market.", "vegetable", ""),
    ("Bog Rats", "'''Bog Rats''' are [[Monsters]] that live in the marsh.", "monster", ""),
    ("Star Shards", "'''Star Shards''' are rare [[Quest Items]].", "item", ""),
    ("Elder Oak", "The '''Elder Oak''' is a [[Boss]] in ''Deepwood''.", "boss", ""),
    ("Tin Helm", "The '''Tin Helm''' is a piece of [[Armor]] in ''Deepwood''.", "armor", ""),
    ("Rhea Voss", "Spoilers ahead!\n\n'''Rhea Voss''' is a [[pilot]] in ''Deepwood''.", "pilot", ""),
    ("Gate Key", "See also: [[Keys]].\n\nThe '''Gate Key''' is a [[tool]].", "tool", ""),
    ("Sand Eel", "== Summary ==\n=== Basics ===\nThe '''Sand Eel''' is a [[fish]].", "fish", ""),
    ("Lenz Optics", "'''Fa. Lenz Optik''', known as '''Lenz Optics''', is a Swiss [[company]].", "company", "fa"),
    ("Ilse Marr", "'''Dipl. Ing. Ilse Marr''' (1911–1990) was an Austrian [[engineer]].", "engineer", "ing"),
    ("Piet Roos", "'''Drs. Piet Roos''' is a Dutch [[chemist]].", "chemist", ""),
    ("Murder of Ida Crane", "'''Ida Crane''' (2 May 1950 – 3 June 1980) was an English [[nurse]].", "", "nurse"),
    ("Kidnapping of Leo Marsh", "'''Leo Marsh''' (born 1 May 1980) is an American [[banker]].", "", "person"),
    ("Assassination of Omar Reyes", "'''Omar Reyes''' (1930–1975) was a Chilean [[judge]].", "", "judge"),
    ("Vega Switch", "'''Vega Switch''' is a [[Device type::router]] in [[Room::B2]].", "router", ""),
    ("Red Comet", "'''Red Comet''' is ''[[Deepwood]]'''s fastest [[ship]].", "ship", "Deepwoods ship"),
    ("Moons of Orla", "The planet Orla has been seen to have two moons.", "", "planet"),
    ("Economy of Orla", "Orla is a small country and an open economy.", "economy", "country"),
    ("Low Tide", "Low Tide is singer Ann Reed's first album.", "album", "singer"),
    ("Orla Republic at the Olympics", "Orla sent two rowers.", "", "republic"),
    ("Ice Bow", "The '''{{FULLPAGENAME}}''' is a [[weapon]].", "weapon", ""),
    ("Elver", "'''Elvers''' are called glass eels.", "", "eel"),
    ("Mud Imp", "The '''Mud Imp''' is an earth {{mob|spirit}} in the caves.", "", "earth"),
    ("corrie", "==English==\n===Noun===\n{{en-noun}}\n# A round [[hollow]] in a hillside.", "hollow", ""),
]


def types_in(entries):
    rows, _ = extract(list(entries))
    return {row.rhs for row in rows if isinstance(row, Rule) and row.relation == "is-a"}


@pytest.mark.parametrize(("title", "text", "kind", "wrong"), GLOSSARY, ids=[row[0] for row in GLOSSARY])
def test_in_a_glossary(title, text, kind, wrong):
    rows = next(gather([(1, [title, text, None])], ("title", "text", "aliases")))
    entry, *_ = reader.entries(rows, Counter())
    found = types_in([entry])
    assert kind in found
    assert wrong not in found


@pytest.mark.parametrize(("title", "text", "kind", "wrong"), WIKI, ids=[row[0] for row in WIKI])
def test_in_a_wiki(title, text, kind, wrong):
    found = types_in(pages.entries([Page(title, text)], Site(), Counter()))
    assert kind in {"", *found}
    assert wrong not in found


def test_the_heading_of_a_section_defines_nothing_in_an_encyclopedia():
    articles = [Entry(name, f"{name} is a village.") for name in ("Aske", "Brill", "Corve", "Dent", "Eyam")]
    headed = [Entry("Ivo Lenk", "Club career."), Entry("Ada Roe", "Biography. Ada Roe is a poet.")]
    assert types_in([*articles, *headed]) == {"village", "poet"}


def test_another_name_is_no_part_of_a_list_of_fields():
    rows, _ = extract([Entry("Drum", "In music, drums, or membranophones, are instruments that are struck.")])
    assert ("membranophone", "Drum") in [(row.lhs, row.rhs) for row in rows if isinstance(row, Rule)]
