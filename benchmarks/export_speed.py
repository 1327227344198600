"""Time, peak memory and size of each format of `entail export`.

python benchmarks/export_speed.py STORE [OPTION...]     # such as --type person
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

FILES = {
    "parquet": "rules.parquet",
    "csv": "rules.csv",
    "graphml": "graph.graphml",
    "skos": "terms.ttl",
    "solr": "synonyms.txt",
    "gazetteer": "names.tsv",
    "spacy": "patterns.jsonl",
}


def main(store, *options):
    print("| format | entries | file | time | processor time | memory |\n|---|---|---|---|---|---|")
    for format, name in FILES.items():
        with tempfile.TemporaryDirectory() as folder:
            file, start = Path(folder, name), time.perf_counter()
            command = [sys.executable, "-c", "from entailgraph.cli import main; main()", "export", file, "--as", format]
            with subprocess.Popen([*command, "--store", store, *options], stderr=subprocess.PIPE, text=True) as run:
                said = run.stderr.read()
                _, status, used = os.wait4(run.pid, 0)
            if status:
                sys.exit(said)
            entries = said.rpartition("Wrote ")[2].partition(" to ")[0]
            times = f"{time.perf_counter() - start:.1f} s | {used.ru_utime + used.ru_stime:.1f} s"
            size, memory = file.stat().st_size / 1e6, used.ru_maxrss / 1e3
            print(f"| {format} | {entries} | {size:,.0f} MB | {times} | {memory:,.0f} MB |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
