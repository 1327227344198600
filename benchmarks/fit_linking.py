"""Refits linking's models to the model-labelled pairs in judged/linking, and measures each on unseen types.

    python benchmarks/fit_linking.py DATA_FOLDER WORDNET EVIDENCE_FOLDER

The reference sources are read into EVIDENCE_FOLDER, or found there. Each model is fitted as soon as linking has made
its features, so that the later ones see its decisions.

A step's features differ from graph to graph. So the steps that many members take are also learned as the list graph
has them.
"""

import argparse
import zlib
from dataclasses import replace
from pathlib import Path

import fit_broad_kinds
import numpy as np
import pandas as pd
from accuracy.reference import OPENINGS, reference_sources

from entailgraph.graph.boosted import fit_trees
from entailgraph.graph.build.linking import STAGES
from entailgraph.graph.build.linking.decisions import DECISIONS, Decision
from entailgraph.graph.build.linking.workspace import LinkingWorkspace
from entailgraph.graph.build.stages import stage_named
from entailgraph.graph.database import scratch_database
from entailgraph.graph.fitted import Model, fit_model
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
    "extent",
    "is_repeat",
]
SIDES = {
    "sense": "(SELECT sense_feature.*, name AS lhs, sense AS rhs FROM sense_feature JOIN thing USING (id))",
    "word": "(SELECT *, key AS lhs, sense AS rhs FROM word_feature)",
}
LABELS = {"member": ["member", "sense"]}  # where they are not those of the same name alone
STEPS = ("step", "pointer", "proposal")
TREES = dict.fromkeys(STEPS, 250) | dict.fromkeys(("name", "person", "member"), 150)
LEANING = ("step", "proposal")
PENALTY = 0.4
FEWEST_STEPS = 4  # to a type, from different ones, for it to have a weight of its own
MANY_MEMBERS = 25
FOLDS = 5
BANDS = (0, 0.2, 0.4, 0.6, 0.8, 0.9, 1.01)


def judged_rows(database, name):
    """The features of each judged pair, with `correct`, and as `extent` how many members a wrong step would mislead."""
    features = SIDES.get(name, f"{name}_feature")
    extents = "(SELECT term AS lhs, extent FROM type)" if name in STEPS else "(SELECT '' AS lhs, 0 AS extent)"
    query = f"""SELECT *, false AS is_repeat FROM {features}
        JOIN (SELECT DISTINCT * FROM read_csv($files, all_varchar = true)) USING (lhs, rhs)
        LEFT JOIN {extents} USING (lhs) ORDER BY lhs, rhs"""
    return database.sql(
        query, params={"files": [str(JUDGED / f"{each}.csv") for each in LABELS.get(name, [name])]}
    ).df()


def numbers(rows):
    return rows.drop(columns=NO_FEATURES, errors="ignore").astype(float).fillna(0)


def much_taken(rows):
    return rows[rows.extent.astype(float) >= MANY_MEMBERS].assign(is_repeat=True)


def fit_decision(name, rows):
    features, labels = numbers(rows), (rows.correct == "yes").to_numpy()
    wider = pd.get_dummies(rows.rhs)
    wider = wider.loc[:, (wider[~rows.is_repeat].sum() >= FEWEST_STEPS) & (name in LEANING)]
    model = fit_model(features.join(wider.add_prefix("to "))[~rows.is_repeat], labels[~rows.is_repeat], penalty=PENALTY)
    linear = Model(model.intercept, {feature: model.weights[feature] for feature in features})
    decision = Decision(linear, {rhs: model.weights[f"to {rhs}"] for rhs in wider}, None)
    if name not in TREES:
        return decision
    importance = np.log2(2 + rows.extent.astype(float).fillna(0).to_numpy()) ** 2
    trees = fit_trees(features.to_numpy(), labels, log_odds(decision, rows), importance, TREES[name])
    return replace(decision, trees=trees)


def log_odds(decision, rows):
    features = numbers(rows)
    summed = decision.linear.log_odds(features) + rows.rhs.map(decision.leanings).astype(float).fillna(0)
    return summed.to_numpy() + (decision.trees.log_odds(features.to_numpy()) if decision.trees else 0)


def measure(name, rows):
    labels = (rows.correct == "yes").to_numpy()
    folds = np.array([zlib.crc32(each.lower().encode()) % FOLDS for each in rows["key" if name == "sense" else "lhs"]])
    chances = np.zeros(len(labels))
    for unseen in (folds == fold for fold in range(FOLDS)):
        chances[unseen] = 1 / (1 + np.exp(-log_odds(fit_decision(name, rows[~unseen]), rows[unseen])))
    labels, chances = labels[~rows.is_repeat], chances[~rows.is_repeat]
    told = ((chances >= 0.5) == labels).mean()
    print(f"{name}: {len(labels):,} pairs, {labels.mean():.2f} right; {told:.3f} told rightly")
    for band in np.unique(places := np.digitize(chances, BANDS)):
        within = places == band
        print(f"  stated {chances[within].mean():.2f}, right {labels[within].mean():.2f} of {within.sum()}")


def steps_of_list_graph(data, evidence):
    with scratch_database(evidence.parent, 6000) as database:
        loaded = load([*reference_sources(data), data / "wiki" / OPENINGS], evidence)
        work = LinkingWorkspace(database, loaded, load_profile(), {})
        for stage in STAGES[: STAGES.index("linking/joins")]:
            work.run(stage)
        return {name: much_taken(judged_rows(database, name)) for name in STEPS}


def refit(database, name, repeats):
    measure(name, rows := pd.concat([judged_rows(database, name), repeats], ignore_index=True))
    (decision := fit_decision(name, rows)).save(name)
    return decision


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
    repeats = steps_of_list_graph(options.data, options.evidence)
    with scratch_database(options.evidence.parent, 4000) as database:
        work = LinkingWorkspace(database, load(reference_sources(options.data), options.evidence), load_profile(), {})
        view_wordnet(database, options.wordnet, options.evidence)
        for stage in STAGES[: STAGES.index("linking/twins")]:
            work.run(stage)
            for name in DECISIONS:
                if f"{name}_feature" in stage_named(stage).writes:
                    work.judge_by(name, refit(database, name, repeats.get(name)))
            if "kind_feature" in stage_named(stage).writes:
                fit_broad_kinds.refit(database)
                work.read_kind_models()
