"""The rules between templates, from WordNet and from the statements of a corpus."""
