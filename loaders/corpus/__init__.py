"""Running text: its sentences, and the patterns and contexts in their parses."""
