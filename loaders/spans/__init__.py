"""Names, times and places in plain text, found by patterns and without the parser."""
