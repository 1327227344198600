"""Lists in the asker's own words. `queries.ask.members` is the way in.

reading.py ties a phrase's parts to terms. evidence.py gathers what speaks for a part: chains, the `uses` of its words,
`mentions` in other articles and `rivals`. model.py turns that into a chance, and phrase_list.py puts the parts
together. A type that is one term needs only type_list.py.
"""
