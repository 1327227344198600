"""Links the evidence of wikis, glossaries and rule tables."""
