"""Learns rules from running text, in the light of the graph that the other sources made."""
