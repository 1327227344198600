"""The commands of `entail`, a module per family."""
