#!/usr/bin/env bash
# Builds the reference graph, scores it against the labelled sets, and draws the samples that docs/accuracy.md rests on.
#
#     ENTAIL_DATA=DATA_FOLDER benchmarks/accuracy.sh SCORE_SCRIPT OUTPUT_FOLDER
set -euo pipefail
data=${ENTAIL_DATA:?Set ENTAIL_DATA to the folder with wiki/ and gold/}
score=${1:?Name the scoring script}
out=${2:?Name a folder for the store and the samples}
mkdir -p "$out"
export ENTAIL_STORE="$out/reference"

time entail build --replace "$data"/wiki/{enwiki-leads.jsonl.gz,simplewiki-leads.jsonl.gz,redirects.tsv.gz} \
    "$data/wiki/enwiki-articles-multistream.xml.bz2"
python "$score" members "$data/gold/infobox-classes.jsonl" "$ENTAIL_STORE"

for set in wcl oke stackoverflow; do
    entail extract "$data/gold/definitions-$set.jsonl" -o "$out/$set.jsonl" --replace
    echo "$set: $(python "$score" definitions "$data/gold/definitions-$set.jsonl" "$out/$set.jsonl")"
done

entail sample --size 100 --min-certainty 0.99 --seed 2027 -o "$out/rules.csv" --replace
entail sample --chains --no-stratified --size 200 --seed 2027 -o "$out/chains.csv" --replace
entail sample --chains --size 40 --seed 2028 -o "$out/chains-by-band.csv" --replace
python "$(dirname "$0")/sample_aliases.py" "$ENTAIL_STORE" > "$out/aliases.csv"
