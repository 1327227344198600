"""Questions through the public API against variable-length Cypher, on a store and its copy in Neo4j.

python benchmarks/query_neo4j.py STORE NEO4J_ADDRESS [TYPE]
"""

import math
import sys

from neo4j.exceptions import CypherSyntaxError
from query_timing import CUT_OFF, HEADER, each, random_articles, read, report, seconds

import entailgraph
from entailgraph.graph.stores.neo4j.connection import Connection

HOPS = 4  # on both sides: without a limit, Cypher 5 walks every path that there is
TERMS = 200
OPTIONS = {"any_chain": True, "max_hops": HOPS}
# Each step is held to the cut-off, and with allReduce the product so far too, so that Neo4j prunes what it can.
QUERY = """
    {version} MATCH (a:Term {{name: $name}}) (()%s-[r:ENTAILS WHERE r.weight >= $cut]-%s()){{1,{hops}}} (b:Term)
    WHERE b <> a AND b.kind <> 'alias' {pruning}
    WITH b, max(reduce(product = 1.0, step IN r | product * step.weight)) AS confidence
    WHERE confidence >= $cut
    RETURN b.name AS term, confidence ORDER BY confidence DESC, term
"""
PRUNING = "AND allReduce(product = 1.0, step IN r | product * step.weight, product >= $cut)"


def best_query(connection):
    query = QUERY.format(version="CYPHER 25", hops=HOPS, pruning=PRUNING)
    try:
        connection.rows(query % ("", ">"), name="", cut=1)
    except (CypherSyntaxError, entailgraph.EntailError):
        return "Cypher 5", QUERY.format(version="", hops=HOPS, pruning="")
    return "Cypher 25, `allReduce`", query


def main(store, address, kind="Village"):
    embedded, served, connection = entailgraph.open(store), entailgraph.open(address), Connection(address)
    served.store.snapshot()
    peer, query = best_query(connection)

    def cypher(name, arrows):
        return dict(map(tuple, connection.rows(query % arrows, name=name, cut=CUT_OFF - 1e-12)))

    terms = random_articles(embedded, TERMS)
    for term in terms:
        theirs, ours = cypher(term, ("", ">")), embedded.entails(term, **OPTIONS)
        assert len(theirs) == len(ours), term
        assert all(math.isclose(theirs[row.term], row.confidence) for row in ours), term
    members = embedded.members(kind, **OPTIONS)
    assert members == served.members(kind, **OPTIONS)
    assert cypher(kind, ("<", "")).keys() >= set(members.column("term"))

    print(HEADER)
    theirs, ours = seconds(
        lambda: each(cypher(term, ("", ">")) for term in terms),
        lambda: each(read(embedded.entails(term, **OPTIONS)) for term in terms),
    )
    report("one `entails` call, embedded store", peer, theirs / TERMS, ours / TERMS, "µs")
    theirs, *ours = seconds(
        lambda: cypher(kind, ("<", "")),
        lambda: read(embedded.members(kind, **OPTIONS)),
        lambda: read(served.members(kind, **OPTIONS)),
    )
    for name, time in zip(("embedded", "Neo4j"), ours, strict=True):
        report(f"`members` of *{kind}* ({len(members):,} rows), {name} store", peer, theirs, time)


if __name__ == "__main__":
    main(*sys.argv[1:])
