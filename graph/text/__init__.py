"""From the evidence of corpora and WordNet to rules, on top of the graph that the other sources made."""
