"""Lucene, whose synonym parser Solr and Elasticsearch use. It is fetched on first use."""

import json
import os
import subprocess
from pathlib import Path

from filelock import FileLock
from jgo.env import EnvironmentBuilder
from jgo.maven import MavenContext

from entailgraph.graph.cache import cache_folder
from entailgraph.graph.progress import SILENT
from entailgraph.graph.stores.neo4j import runtime

# With Eclipse's compiler, since a Java may come without its own.
_ARTIFACTS = "org.apache.lucene:lucene-analysis-common:9.12.1+org.eclipse.jdt:ecj:3.37.0"


class Lucene:
    def __init__(self, folder):
        cache = cache_folder() / "test-lucene"
        cache.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{cache}.lock"):
            builder = EnvironmentBuilder(context=MavenContext(repo_cache=cache / "maven"), cache_dir=cache / "jgo")
            jars = builder.from_endpoint(_ARTIFACTS).all_jars
        self._folder = folder
        java = runtime.java(runtime.DEFAULT_VERSION, SILENT)
        self._java = [java, "-XX:TieredStopAtLevel=1", "-cp", os.pathsep.join(map(str, [folder, *jars]))]
        source = Path(__file__).with_name("Search.java")
        self._run("org.eclipse.jdt.internal.compiler.batch.Main", "-17", "-nowarn", "-d", folder, source)

    def search(self, synonyms, time, documents, queries):
        """The documents that each query finds, with the synonyms applied at "index" or "query" time."""
        for name, lines in (("synonyms", [synonyms]), ("documents", documents), ("queries", queries)):
            (self._folder / f"{name}.txt").write_text("\n".join(lines), encoding="utf-8")
        hits = map(json.loads, self._run("Search", self._folder, time).splitlines())
        return {query: {documents[at] for at in found} for query, found in zip(queries, hits, strict=True)}

    def _run(self, *arguments):
        done = subprocess.run([*self._java, *arguments], capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stderr
        return done.stdout
