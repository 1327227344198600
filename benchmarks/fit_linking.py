"""Refits linking's models to the model-labelled pairs in judged/linking, and measures each on unseen types.

    python benchmarks/fit_linking.py DATA_FOLDER WORDNET EVIDENCE_FOLDER

The reference sources are read into EVIDENCE_FOLDER, or found there. Each model is fitted as soon as linking has made
its features, so that the later ones see its decisions.
"""

import argparse
import zlib
from pathlib import Path

import fit_broad_kinds
import numpy as np
import pandas as pd
from accuracy.reference import reference_sources

from entailgraph.graph.build.linking import STAGES
from entailgraph.graph.build.linking.workspace import MODELS, WIDER, LinkingWorkspace
from entailgraph.graph.build.stages import stage_named
from entailgraph.graph.database import scratch_database
from entailgraph.graph.fitted import fit_model
from entailgraph.graph.profiles import load_profile
from entailgraph.loaders.pipeline import load

JUDGED = Path(__file__).with_name("judged") / "linking"
NO_FEATURES = [
    "lhs",
    "rhs",
    "id",
    "key",
    "sense",
    "clues",
    "is_beyond_checking",
    "is_description",
    "is_person",
    "sentence_hash",
    "source",
    "correct",
]
PENALTY = 0.4
FEWEST_STEPS = 4  # to a type, from different ones, for it to have a weight of its own
FOLDS = 5
BANDS = (0, 0.2, 0.4, 0.6, 0.8, 0.9, 1.01)


def judged_features(database, name):
    features = f"{name}_feature"
    if name == "sense":
        features = f"(SELECT {features}.*, name AS lhs, sense AS rhs FROM {features} JOIN thing USING (id))"
    if name == "word":
        features = f"(SELECT *, key AS lhs, sense AS rhs FROM {features})"
    query = f"SELECT * FROM {features} JOIN read_csv($file, all_varchar = true) USING (lhs, rhs) ORDER BY lhs, rhs"
    rows = database.sql(query, params={"file": str(JUDGED / f"{name}.csv")}).df()
    types = rows["key" if name == "sense" else "lhs"]
    features = rows.drop(columns=NO_FEATURES, errors="ignore")
    if name in ("step", "proposal"):
        wider = pd.get_dummies(rows.rhs, prefix=WIDER, prefix_sep="")
        features = features.join(wider.loc[:, wider.sum() >= FEWEST_STEPS])
    return features.astype(float).fillna(0), rows.correct == "yes", types


def refit(database, name):
    features, labels, types = judged_features(database, name)
    folds = np.array([zlib.crc32(each.lower().encode()) % FOLDS for each in types])
    chances = np.zeros(len(labels))
    for fold in range(FOLDS):
        unseen = folds == fold
        chances[unseen] = fit_model(features[~unseen], labels[~unseen], penalty=PENALTY).probability(features[unseen])
    told = ((chances >= 0.5) == labels).mean()
    print(f"{name}: {len(labels):,} pairs, {labels.mean():.2f} right; {told:.3f} told rightly")
    for band in np.unique(places := np.digitize(chances, BANDS)):
        within = places == band
        print(f"  stated {chances[within].mean():.2f}, right {labels[within].mean():.2f} of {within.sum()}")
    model = fit_model(features, labels, penalty=PENALTY)
    model.save(MODELS[name])
    return model


def view_wordnet(database, wordnet, evidence):
    loaded = load([wordnet], evidence)
    senses, pointers = (database.read_parquet(list(map(str, loaded.files_of(name)))) for name in ("senses", "pointers"))
    senses.filter("part_of_speech = 'noun'").create_view("wordnet_senses")
    pointers.create_view("wordnet_pointers")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("wordnet")
    parser.add_argument("evidence", type=Path)
    options = parser.parse_args()
    with scratch_database(options.evidence.parent, 4000) as database:
        work = LinkingWorkspace(database, load(reference_sources(options.data), options.evidence), load_profile(), {})
        view_wordnet(database, options.wordnet, options.evidence)
        for stage in STAGES[: STAGES.index("linking/twins")]:
            work.run(stage)
            for name in MODELS:
                if f"{name}_feature" in stage_named(stage).writes:
                    work.judge_by(name, refit(database, name))
            if "kind_feature" in stage_named(stage).writes:
                fit_broad_kinds.refit(database)
                work.read_kind_models()
