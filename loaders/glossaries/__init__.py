"""Glossaries: the forms in which people keep them, and the ways in which they write a definition."""
