"""The analysis of an English definition, which the methods share."""
