"""The places, years, makers and memberships that openings, titles, infoboxes and categories give."""

from collections import Counter

import pytest

from entailgraph.graph.evidence import SUBCATEGORY, Passage, Rule
from entailgraph.loaders.entry import Entry
from entailgraph.loaders.methods import extract
from entailgraph.loaders.spans.places import nested_places
from entailgraph.loaders.spans.times import times
from entailgraph.loaders.wiki.dump import Page
from entailgraph.loaders.wiki.pages import entries
from entailgraph.loaders.wiki.site import CATEGORY, Site


def rows_of(title, wikitext, **page):
    return extract(list(entries([Page(title, wikitext, None, **page)], Site(), Counter())))[0]


def facts(title, wikitext, *methods):
    rules = (row for row in rows_of(title, wikitext) if isinstance(row, Rule))
    return {f"{rule.relation} {rule.rhs}" for rule in rules if rule.method in methods}


FILM = """{{Short description|Film by Ann Orr}}
{{Infobox film
| image = Fog.jpg
| director = [[Ann Orr (director)|Ann Orr]]<ref>A book</ref>
| starring = {{plainlist|
* [[Bo Ray]]
* Cy Hay}}
| released = {{Film date|1994|5|1}}
| country = Ireland
}}
'''Fog''' is a [[horror film]].

It was shot in [[Cork (city)|Cork]].
==Plot==
A [[ghost]] walks.
[[Category:1994 horror films]]"""


def test_an_article_keeps_its_own_words():
    assert [row[1:] for row in rows_of("Fog", FILM) if isinstance(row, Passage)] == [
        ("opening", "Fog is a horror film.\nIt was shot in Cork.", None),
        *(("link", title, None) for title in ("Horror film", "Cork (city)", "Ann Orr (director)", "Bo Ray")),
        ("field", "Film by Ann Orr", "short description"),
        ("field", "film", "infobox"),
        ("field", "Ann Orr", "director"),
        ("field", "Bo Ray; Cy Hay", "starring"),
        ("field", "1 May 1994", "released"),
        ("field", "Ireland", "country"),
        ("category", "1994 horror films", None),
    ]


def test_infobox_fields_give_rules_that_keep_their_links():
    rules = [row for row in rows_of("Fog", FILM) if isinstance(row, Rule) and row.method == "infobox-field"]
    assert [(rule.relation, rule.rhs, rule.target) for rule in rules] == [
        ("created-by", "Ann Orr", "Ann Orr (director)"),
        ("features", "Bo Ray", "Bo Ray"),
        ("features", "Cy Hay", None),
        ("time", "1994", None),
        ("origin", "Ireland", None),
    ]


def test_occupations_and_taxa_are_types_and_a_field_of_work_is_none():
    person = "{{Infobox person|birth_place=Ayr, Scotland|occupation=Novelist, Law}}'''Ann Orr''' wrote."
    assert facts("Ann Orr", person, "infobox-field") == {"born-in Ayr", "born-in Scotland", "is-a novelist"}
    moth = "{{Taxobox|classis=[[Insect]]a|familia=[[Noctuidae]]}}'''Ora''' is a moth."
    assert facts("Ora", moth, "infobox-field") == {"is-a insect", "belongs-to Noctuidae"}


@pytest.mark.parametrize(
    ("title", "text", "expected"),
    [
        (
            "Ann Orr",
            "Ann Orr (4 May 1850 in Ayr, Scotland – 1 June 1930) was a chemist. She won the Nobel Prize in Chemistry.",
            "born-in 1850; born-in Ayr; born-in Scotland; died-in 1930; time 19th century; time 20th century; "
            "award Nobel Prize in Chemistry; award Nobel Prize",
        ),
        (
            "Dee Fox",
            "Dee Fox is a member of the Society for Psychical Research. She won the Nobel Prize for Literature.",
            "belongs-to Society for Psychical Research; award Nobel Prize in Literature; award Nobel Prize",
        ),
        ("Lysis", "Lysis (c. 470 – 399 BC) was a poet.", "born-in 470 BC; died-in 399 BC"),
        (
            "Bo Ray",
            "Bo Ray is a politician who served as the 12th governor of Ohio. Born in Dayton, he attended Yale College.",
            "office Governor of Ohio; born-in Dayton; belongs-to Yale College",
        ),
        (
            "Cy Hay",
            "Cy Hay is a footballer. He has played for Leeds United and Serie A club Roma. His son was born in York.",
            "belongs-to Leeds United; belongs-to Roma",
        ),
        (
            "Al Roy",
            "Al Roy is a lawyer. He is governor of the U.S. state of Utah and a member of the Union for a New Left.",
            "office Governor of Utah; belongs-to Union for a New Left",
        ),
        ("Di Fay", "Di Fay is a singer. She was nominated for a Grammy Award.", ""),
        (
            "Fog",
            "Fog is a 1994 horror film. It was directed by Ann Orr and stars Bo Ray as Tom and Cy Hay. "
            "It was released in 2004 on disc. It is based on a novel written by Di Fay.",
            "time 1994; genre horror; created-by Ann Orr; features Bo Ray; features Cy Hay",
        ),
        ("Quay", "Quay is a sitcom. It aired from 1988 to 1993.", "time 1988; time 1990s"),
        (
            "Orsay",
            "Orsay is a commune. It is found in the Yonne department in the north of France.",
            "located-in Yonne; located-in France",
        ),
        ("Ora", "Ora is a moth. It is found in Peru, Chile and Bolivia.", "origin Peru; origin Chile; origin Bolivia"),
    ],
)
def test_an_opening_gives_what_it_says_of_its_subject(title, text, expected):
    assert facts(title, text, "opening") == set(filter(None, expected.split("; ")))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Gmina Rypin, within Rypin County, in north-central Poland.", ["Gmina Rypin", "Rypin County", "Poland"]),
        ("the U.S. state of Texas.", ["Texas", "United States"]),
        ("Western and Central Europe.", ["Europe"]),
        ("East Africa.", ["East Africa", "Africa"]),
        ("South Africa.", ["South Africa"]),
        ("Trinidad and Tobago.", ["Trinidad and Tobago"]),
        ("the Isle of Wight, England", ["Isle of Wight", "England"]),
        ("Europe and Asia.", []),
        ("France, Spain and Italy.", []),
        ("Ohio politics", []),
        ("May 1990", []),
    ],
)
def test_places_run_from_the_narrowest_to_the_widest(text, expected):
    assert [place.name for place in nested_places(text)] == expected


def test_a_place_is_told_from_its_namesakes_by_the_next_wider_one():
    rows = rows_of("Alma", "Alma is a city of Crawford in the state of Arkansas.")
    assert {row.target for row in rows if isinstance(row, Rule) and row.rhs == "Crawford"} == {"Crawford, Arkansas"}


def test_times_have_one_spelling():
    assert times("the 1990's, a 19th-century hall, 2,500 men") == ["1990s", "19th century"]
    assert times("100–44 BC") == ["100 BC", "44 BC"]


@pytest.mark.parametrize(
    ("title", "text", "expected"),
    [
        ("Alma, Arkansas", "Alma is a city.", {"located-in Arkansas"}),
        ("Fog (1994 Low album)", "Fog is an album.", {"time 1994", "created-by Low"}),
        ("Acme, Inc.", "Acme, Inc. is a company.", set()),
        ("Hugh, Earl of Mar", "Hugh (1200–1250) was a nobleman and Earl of Mar.", set()),
        ("Paris, Texas (film)", "Paris, Texas is a film.", set()),
    ],
)
def test_titles(title, text, expected):
    assert facts(title, text, "title") == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Jo Orr is a painter. She lives with her dog.", {"gender woman"}),
        ("Jo Orr (born 1950) is an actress.", {"gender woman"}),
        ("Jo Orr (born 1950) is a painter. He paints.", {"gender man"}),
        ("Jo Orr (born 1950) is a painter.", set()),
        ("Jo Orr was a destroyer of the Royal Navy. She sank.", set()),
    ],
)
def test_gender(text, expected):
    assert facts("Jo Orr", text, "pronoun") == expected


@pytest.mark.parametrize(
    ("text", "category", "expected"),
    [
        ("a film", "1994 horror films", "is-a 1994 horror film; is-a horror film; time 1994; genre horror"),
        ("a river", "Rivers of Peru", "is-a river of Peru; is-a river; located-in Peru"),
        ("a river", "Peru", ""),
        ("a war", "History of Peru", ""),
        ("a stadium", "Pittsburgh Steelers", ""),
        ("a poet. He wrote", "1916 births", "born-in 1916"),
        ("a poet. He wrote", "People from Ayr", "is-a person from Ayr; origin Ayr"),
        (
            "a poet. He wrote",
            "University of Leeds alumni",
            "is-a University of Leeds alumnus; belongs-to University of Leeds",
        ),
    ],
)
def test_a_category_is_a_type_and_implies_what_its_name_says(text, category, expected):
    found = facts("Ora", f"Ora is {text}.\n[[Category:{category}]]", "category", "category-name")
    assert found == set(filter(None, expected.split("; ")))


def test_a_category_page_gives_the_parents_that_are_wider_types():
    parents = ("Landforms of Peru", "Rivers by country", "Water in Peru", "Lakes of the Andes")
    rows = rows_of("Rivers of Peru", "".join(f"[[Category:{name}]]" for name in parents), namespace=CATEGORY)
    assert [(row.lhs, row.rhs, row.wording) for row in rows] == [
        ("river of Peru", "landform of Peru", SUBCATEGORY),
        ("river of Peru", "river", SUBCATEGORY),
    ]


def test_a_glossary_row_without_markup_is_read_as_well():
    rows, _ = extract([Entry("Low", "Low is a rock band.", opening="Low is a rock band.\nThey formed in 1993.")])
    assert Rule("Low", "1993", "opening", "time", "They formed in 1993.", True) in rows


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Examples include cabbages, leeks and sweet potatoes.", {"cabbage", "leek", "sweet potato"}),
        ("Common vegetables such as kale or onions grow in gardens.", {"kale"}),
        ("Peas and beans are kinds of vegetable.", {"pea", "bean"}),
        ("Types of vegetable include green, red and root vegetables.", {"root vegetable"}),
        ("They suffer from pests such as slugs and aphids.", set()),
        ("They are cooked in many ways. Examples include soups and stews.", set()),
    ],
)
def test_the_article_on_a_type_names_its_kinds(text, expected):
    rules = (row for row in rows_of("Vegetable", f"A vegetable is a plant. {text}") if isinstance(row, Rule))
    assert {rule.lhs for rule in rules if rule.method == "listed-kind"} == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("the most populous city in the U.S. state of Texas and the Southern United States", "Texas; United States"),
        ("the capital and largest city of England and the United Kingdom", "England; United Kingdom"),
        ("a country on the southern coast of West Africa", "West Africa; Africa"),
        ("an African country", "Africa"),
        ("a state in Brazil. It was part of Uruguay until 1820", "Brazil"),
        ("a town in the Colorado river basin", ""),
        ("a country in Eastern Europe and North Asia", ""),
    ],
)
def test_a_place_lies_only_in_what_holds_all_of_it(text, expected):
    rules = (row for row in rows_of("Ora", f"Ora is {text}.") if isinstance(row, Rule))
    found = {rule.rhs for rule in rules if rule.relation == "located-in"} - {"Southern United States"}
    assert found == set(filter(None, expected.split("; ")))


def test_a_country_in_two_continents_is_a_part_of_each():
    assert facts("Ora", "Ora is a country in Eastern Europe and North Asia.", "opening") == {
        "part-of Europe",
        "part-of Asia",
    }


@pytest.mark.parametrize(
    ("text", "category", "wrong"),
    [
        ("a film", "Films based on works by Jules Verne", "created-by Jules Verne"),
        ("a poet. He wrote", "People executed by France", "created-by France"),
        ("a city", "Cities of the Roman Empire", "located-in Roman Empire"),
        ("a poet. He wrote", "Baseball players", "belongs-to Baseball"),
        ("a country", "Member states of the United Nations", "located-in United Nations"),
        (
            "a person. He died",
            "People killed by heavily armed paramilitary organisations during raids in Peru",
            "created-by Peru",
        ),
    ],
)
def test_a_name_in_a_category_is_not_always_the_maker_or_the_place(text, category, wrong):
    found = facts("Ora", f"Ora is {text}.\n[[Category:{category}]]", "category", "category-name")
    assert found
    assert wrong not in found


def test_only_the_brackets_after_the_name_hold_its_dates():
    assert facts("Wu", "Wu was a painter of the Qing dynasty (1644–1712). He painted.", "opening") == set()
    assert facts("Wu", "Wu (born 1982-02-20) is a painter.", "opening") == {"born-in 1982", "time 21st century"}
