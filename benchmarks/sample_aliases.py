"""Draws 200 of the aliases that `members` shows, as a CSV to judge: python benchmarks/sample_aliases.py STORE"""

import csv
import random
import sys

import entailgraph

TYPES = "person settlement country river organization company band album film car language"


def main(store: str) -> None:
    with entailgraph.open(store) as kb:
        shown = {(alias, row.term) for kind in TYPES.split() for row in kb.members(kind) for alias in row.aliases}
    output = csv.writer(sys.stdout)
    output.writerow(["lhs", "relation", "rhs", "correct"])
    output.writerows((alias, "names", term, "") for alias, term in random.Random(2027).sample(sorted(shown), 200))


if __name__ == "__main__":
    main(sys.argv[1])
