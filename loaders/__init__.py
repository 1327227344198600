"""Readers of sources, and the methods that turn their entries into evidence."""
