"""WordNet, from a dict folder or a WN-LMF file."""
