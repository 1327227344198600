"""Joins WordNet to the graph that the other sources made."""
