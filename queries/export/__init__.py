"""Takes rules out of a store."""
