"""The snapshot of a graph, the pattern of chains, and the one traversal."""
