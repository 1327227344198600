"""Compares the topics of 20 Newsgroups with its labels, beside k-means on TF-IDF.

ENTAIL_DATA=DATA_FOLDER python benchmarks/text_topics.py
"""

import os
from pathlib import Path

import pandas as pd
from sklearn.cluster import KMeans
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import normalized_mutual_info_score

from entailgraph.queries.corpus.topics import topic_tree

if __name__ == "__main__":
    messages = pd.read_json(Path(os.environ["ENTAIL_DATA"], "gold", "20newsgroups.jsonl.gz"), lines=True)
    count = messages.label.nunique()
    rows = topic_tree(enumerate(messages.text), count)
    parents = {row.child: row.parent for row in rows if row.kind == "document"}
    weights = TfidfVectorizer(stop_words="english", sublinear_tf=True, min_df=5, max_df=0.5).fit_transform(
        messages.text
    )
    for name, topics in (
        ("taxonomy --documents", [parents.get(number, "") for number in range(len(messages))]),
        ("k-means on TF-IDF", KMeans(count, n_init=3, random_state=0).fit_predict(weights)),
    ):
        print(f"{name}: NMI {normalized_mutual_info_score(messages.label, topics):.3f}")
    print(*(f"{row.parent} > {row.child}: {row.documents}" for row in rows if row.kind == "topic"), sep="\n")
