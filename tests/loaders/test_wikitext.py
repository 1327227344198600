from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from entailgraph.loaders import limits
from entailgraph.loaders.entry import Link
from entailgraph.loaders.wiki.dump import Page
from entailgraph.loaders.wiki.pages import entries
from entailgraph.loaders.wiki.site import Site

TEXT, PLAIN = "'''Tarn''' is a [[lake]].", "Tarn is a lake."


def entry(text, site=None, redirect=None):
    (found,) = entries([Page("Tarn", text, redirect)], site or Site(), Counter())
    return found


@pytest.mark.parametrize(
    "before",
    [
        "{{Infobox lake\n| name = ''Tarn\n\n| depth = {{convert|4|m}}\n}}\n",
        "{{Infobox lake|shape=<math>\\frac{a}{b^{2}}</math>}}",
        "[[File:Tarn.jpg|thumb|A '''tarn''' in [[Wales]] is\ncold. [http://example.org Source]]]",
        "[[Bild:Tarn.jpg|thumb|It is cold.]]\n",
        ":''For the river, see [[Tarn (river)]].''\n",
        "''Not to be confused with '''Tern'''.''\n\n",
        "This article is about the lake. For the river, see [[Tarn (river)]].\n\n",
        "{|\n|It is cold.\n{|\n|a\n|}\n\nIt is deep.\n|}\n",
        "<table><tr><td>It is cold.</td></tr></table>",
        "<!-- It is {{ cold.\n\n== No heading == -->__NOTOC__\n",
        "<div>The north shore in winter</div>\n\n",
        "{{Infobox lake\n| name = Tarn\n\n",
        "== Overview ==\n",
        "= Tarn =\n== Overview ==\n",
        "Back to [[Main Page]].\n\n",
        "'''Note:''' This page is a draft.\n\n",
        "[[de:Karsee]] [[Category:Lakes]]\n",
    ],
)
def test_the_lead_is_the_first_paragraph_of_prose(before):
    assert entry(f"{before}{TEXT}\n\nIt is small.\n== Fish ==\nTrout live in it.").lead == PLAIN


@pytest.mark.parametrize(
    ("wikitext", "plain"),
    [
        ("Tarn<ref name=a/> is<ref>{{cite|a}}\n\nb.</ref> a\nlake.{{citation needed}}", PLAIN),
        ("Tarn ({{IPA|/t{ɑːn/}}; US: {{respell|TARN}}) is a lake.", PLAIN),
        ("Tarn {{IPAc-en|t}} or {{IPAc-en|d}} is a lake.", PLAIN),
        ("{{nowrap|{{lang|en|'''Tarn'''}}}} is a [https://example.org lake].", PLAIN),
        ("'''[[Media:Tarn.ogg|Tarn]]''' is a [[wikt:lake|lake]].", PLAIN),
        ("'''{{PAGENAME}}''' is&nbsp;a<br/>la&shy;ke.", PLAIN),
        ("Tarn ({{IPA|t}}; born {{birth date and age|df=y|1950|5|3}}) sings.", "Tarn (born 3 May 1950) sings."),
        ("Tarn ({{circa|1500}}{{snd}}{{death date|1560|01|09}}) sang.", "Tarn (c. 1500 – 9 January 1560) sang."),
        ("{{Nihongo|'''Tarn'''|湖|Tān|born 1950}} is a singer.", "Tarn (湖; Tān; born 1950) is a singer."),
        ("Tarn is a {{convert|2|-|3|km|mi}} path.", "Tarn is a 2 to 3 km path."),
        ("{{HMS|Tarn|P336}} was a {{sclass|Triton|submarine}}.", "HMS Tarn was a Triton-class submarine."),
        ("''Tarn''{{'s}} mark is <nowiki>[[''x'']]</nowiki>.", "Tarn's mark is ''x''."),
        ("Tarn holds [[trout]]s &amp; H<sub>2</sub>O, if a < b.", "Tarn holds trouts & H2O, if a < b."),
    ],
)
def test_markup_becomes_the_words_that_a_reader_sees(wikitext, plain):
    assert entry(wikitext).lead == plain


def test_a_section_that_does_not_name_the_title_is_no_lead():
    assert entry("{{Day}}\n== Events ==\nA war ended.").lead == ""


@pytest.mark.parametrize(
    ("wikitext", "names"),
    [
        ("A '''tarn''' or '''''corrie loch''''' is a lake in Peru. A '''pond''' is not.", ["tarn", "corrie loch"]),
        ("'''J. J. Tarn''', known to Mr. Li as '''Jay''', is a singer.", ["J. J. Tarn", "Jay"]),
        ("'''Joan''' \"'''Jo'''\" '''Tarn''' is a singer.", ['Joan "Jo" Tarn']),
        ("'''Tarn''' ('''T'''otal '''Ar'''ea '''Net''') is a network.", ["Tarn"]),
        ("'''Tarn''' (<b>TRN</b>, code '''744''') is an airport.", ["Tarn", "TRN"]),
    ],
)
def test_aliases_are_the_whole_bold_names_of_the_first_sentence(wikitext, names):
    assert entry(wikitext).aliases == names


@pytest.mark.parametrize(
    ("wikitext", "link"),
    [
        ("[[bus]]es", Link("buses", "Bus")),
        ("[[ :ice_\u00a0age\u200e |the ''cold'' time]]", Link("the cold time", "Ice age")),
        ("[[Lake#Kinds|pond]]", Link("pond", "Lake", to_section=True)),
        ("[[AT&amp;T]]", Link("AT&T", "AT&T")),
        ("[[Caf%C3%A9|bar]]", Link("bar", "Café")),
        ("[[ß]]", Link("ß", "ß")),
        ("[[CSI: Miami]]", Link("CSI: Miami", "CSI: Miami")),
        ("[[File:A.png|A [[école]] here]]", Link("école", "École")),
    ],
)
def test_links_have_normalised_titles(wikitext, link):
    assert entry(wikitext).links == [link]


def test_only_links_to_articles_count():
    elsewhere = (
        "[[Image:A.png]] [[:Category:B]] [[de:C]] [[:fr:D|d]] [[Wikt:e]] [[User talk:F]] [[#G]] [[/h]] [[Buch:I]]"
    )
    found = entry(f"{TEXT}\n\n{elsewhere} <!-- [[J]] --> [[Peru]]", Site(namespaces={"buch": 100}))
    assert found.links == [Link("lake", "Lake"), Link("Peru", "Peru")]
    assert found.lead_links == [Link("lake", "Lake")]
    assert found.categories == []


def test_a_case_sensitive_wiki_keeps_the_first_letter():
    assert entry("[[iPod]]", Site(capitalises=False)).links == [Link("iPod", "iPod")]


def test_descriptions_categories_and_the_page_s_own_infobox():
    found = entry(
        f"{{{{Short description|Lake in ''Peru''}}}}{{{{Infobox_Body of water|a={{{{Infobox map}}}}}}}}{TEXT}\n"
        "== Film ==\n{{Infobox film}}[[category:lakes_of Peru|Tarn]] [[Kategorie:Seen]]",
        Site(namespaces={"kategorie": 14}),
    )
    assert found.short_description == "Lake in Peru"
    assert found.infoboxes == ["body of water"]
    assert found.categories == ["Lakes of Peru", "Seen"]
    assert entry("{{short description|Lake {{IPA|t}}}}").short_description == "Lake"
    assert entry("{{short description|none}}").short_description == ""


@pytest.mark.parametrize(
    "marker", ["{{Disambig}}", "{{hndis|name=Tarn}}", "{{Place name disambiguation}}", "__DISAMBIG__"]
)
def test_markup_marks_a_disambiguation_page(marker):
    assert entry(TEXT + marker).disambiguation


@pytest.mark.parametrize("marker", ["{{For|x|Tarn (disambiguation)}}", "{{disambiguation needed}}", "<!--{{dab}}-->"])
def test_a_mention_of_disambiguation_does_not(marker):
    assert not entry(TEXT + marker).disambiguation


@pytest.mark.parametrize(
    ("wikitext", "in_xml", "to_section"),
    [
        ("#redirect: [[mountain_lake]]", None, False),
        ("#WEITERLEITUNG [[Mountain lake]]", "", False),
        ("#REDIRECT [[Mountain lake#Tarns]]", "Mountain lake", True),
        ("#REDIRECT [[Mountain lake]] {{R from subtopic}}", "Mountain lake", True),
    ],
)
def test_redirects(wikitext, in_xml, to_section):
    assert entry(wikitext, redirect=in_xml).redirect == Link("Tarn", "Mountain lake", to_section)


def test_pages_that_give_no_entry_are_counted():
    def nested(depth):
        return "{{nowrap|" * depth + TEXT + "}}" * depth

    skipped = Counter()
    texts = [nested(limits.TEMPLATE_DEPTH), nested(limits.TEMPLATE_DEPTH + 1), nested(10_000), "#REDIRECT [[Help:A]]"]
    assert [found.lead for found in entries([Page("Tarn", text) for text in texts], Site(), skipped)] == [PLAIN]
    assert skipped == {"pages nested too deeply": 2, "redirects to no article": 1}


@pytest.mark.parametrize("opening", ["[[", "{{", "<ref>", "<nowiki>", "<!--", "'''", "(", "[[a|", "<a ", "\n{|", "[//"])
def test_ten_thousand_unclosed_brackets_leave_the_first_sentence_whole(opening):
    assert entry(f"{TEXT} {opening * 10_000}").lead.startswith(PLAIN)


def test_templates_that_repeat_an_argument_cannot_multiply_a_page():
    assert len(entry(f"{TEXT} {'{{ship|a|' * 35}b{'|c}}' * 35}").lead) < 1000


PIECES = "{{ }} [[ ]] | = '' ''' <ref> </ref> {| |} &#0; &#xD800; # : ( ) nihongo convert dob 13 ² Tarn ."


@given(st.lists(st.sampled_from([*PIECES.split(), " ", "\n"])).map("".join))
def test_any_markup_gives_a_lead_of_one_clean_line(text):
    for found in entries([Page("Tarn", text)], Site(), Counter()):
        assert found.lead == " ".join(found.lead.split())
        assert "{{" not in found.lead


@pytest.mark.parametrize(
    ("wikitext", "lead"),
    [
        ("The {{ BASEPAGENAME }} is a [[Has type::lake]].", "The Tarn is a lake."),
        ("Tarn is ''Lakeland'''s smallest lake.", "Tarn is Lakeland's smallest lake."),
        (
            "Tarn is a mountain {{item|lake}} of {{formatnum:40}} acres {{sfn|Orr|1990}}.",
            "Tarn is a mountain lake of 40 acres.",
        ),
        ("==English==\n===Noun===\n{{en-noun}}\n# A small [[lake]].", "A small lake."),
    ],
)
def test_the_habits_of_other_wikis(wikitext, lead):
    assert entry(wikitext).lead == lead


def test_a_full_stop_in_the_first_bold_name_ends_no_sentence():
    assert entry("'''Gr. Tarnsee''', or '''Tarn Water''', is a lake.").aliases == ["Gr. Tarnsee", "Tarn Water"]
