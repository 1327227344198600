"""From evidence to terms and weighted rules."""
