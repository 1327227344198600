"""The sources of the graphs that are measured."""

LEADS = ("enwiki-leads.jsonl.gz", "simplewiki-leads.jsonl.gz")
OPENINGS = "enwiki-openings.xml.bz2"  # the list graph is the reference graph with these
PROSE = "text/enwiki-prose.jsonl.gz"


def reference_sources(data):
    return [data / "wiki" / name for name in (*LEADS, "redirects.tsv.gz", "enwiki-articles-multistream.xml.bz2")]
