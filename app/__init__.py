"""Lexical entailment rules as a weighted graph."""
