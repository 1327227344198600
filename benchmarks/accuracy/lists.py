"""Measures of lists that other people asked for."""

import bz2
import html
import re

from gold import RANKING_CUT_OFF, is_held_out, means, overlap, read, unqualified
from reference import OPENINGS

import entailgraph

GLANCE, ENOUGH = 20, 3  # a list from the web is usable if our first rows have this many of its names


def ranked_members(kb, phrase):
    try:
        rows = kb.members(phrase, min_confidence=RANKING_CUT_OFF)
    except entailgraph.EntailError:
        return {}
    return dict(zip(rows.column("term"), rows.column("confidence"), strict=True))


def one_list(kb, question, counted):
    wanted, counted = set(question["members"]), counted - set(question["unsure"])
    ranked = {term: sure for term, sure in ranked_members(kb, question["query"]).items() if term in counted}
    given = {term for term, sure in ranked.items() if sure >= 0.5}
    hits = [place for place, term in enumerate(ranked, 1) if term in wanted]
    figures = overlap(given, wanted) | {"MAP": sum(n / place for n, place in enumerate(hits, 1)) / len(wanted)}
    return {name: value for name, value in figures.items() if given or name != "precision"}


def with_held_out(name, questions, figures):
    held_out = [each for question, each in zip(questions, figures, strict=True) if is_held_out(question["query"])]
    return {name: means(figures), f"{name}, one half": means(held_out)}


def by_category_names(kb, data, name="lists by category names"):
    pages = {row["title"] for row in read(data, "categories.jsonl.gz")}
    questions = read(data, "lists-categories.jsonl")
    return with_held_out(name, questions, [one_list(kb, question, pages) for question in questions])


def by_queries(kb, data):
    questions = read(data, "lists-queries.jsonl")
    figures = [one_list(kb, question, {*question["members"], *question["wrong"]}) for question in questions]
    return with_held_out("lists by searchers' queries", questions, figures)


def from_the_web(kb, data):
    def bare(name):
        return re.sub(r" (county|province|river|sea)$|^(uss|river) ", "", unqualified(name).partition(",")[0])

    figures = []
    for question in read(data, "lists-classes.jsonl"):
        first = [term for term, sure in ranked_members(kb, question["query"]).items() if sure >= 0.5][:GLANCE]
        figures.append({"usable": len(set(map(bare, first)) & set(map(bare, question["names"]))) >= ENOUGH})
    return {"lists from the web": means(figures)}


def categorised(data, work):
    """The openings alone, with their categories put back."""
    categories = {row["title"]: row["categories"] for row in read(data, "categories.jsonl.gz")}
    wiki = work / "categorised.xml"
    with wiki.open("w", encoding="utf-8") as file:
        for page in re.split("(?=<page>)", bz2.decompress((data / "wiki" / OPENINGS).read_bytes()).decode()):
            if title := re.search("<title>(.*?)</title>", page):
                links = "".join(f"\n[[Category:{html.escape(name)}]]" for name in categories[html.unescape(title[1])])
                page = page.replace("</text>", f"\n==Notes=={links}</text>", 1)
            file.write(page)
    with entailgraph.build(wiki, work / "categorised", replace=True) as kb:
        return by_category_names(kb, data, "lists where the wiki has the category")
