"""Readers of the files that questions take."""
