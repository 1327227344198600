"""Applies rules to text."""
