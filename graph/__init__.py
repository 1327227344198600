"""Terms, rules and weights; linking; the stores; the traversal."""
