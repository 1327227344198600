"""What a snapshot knows of each term, as bits."""

# A term that is neither NAMED nor COMMON came from a source that cannot tell.
IS_ARTICLE, IS_ALIAS, NAMED, COMMON = 1, 2, 4, 8
