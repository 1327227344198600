"""The tutorial, the recipes and some other pages run as written. `ENTAIL_WRITE_DOCS=1` renews their output."""

import doctest
import os
import re
import shlex
import shutil
from pathlib import Path

import pytest

from entailgraph.commands.demo import DEMO_WIKI

DOCS = Path(__file__).parents[1] / "docs"
# A block whose sentence ends in a file's name is that file.
BLOCK = re.compile(r"(?:`(?P<file>[\w.]+)`:\n\n)?^```(?P<language>\w+)\n(?P<body>.*?)^```\n", re.DOTALL | re.MULTILINE)
UNSTEADY = re.compile(r"^(?:Wrote .*|.*\d:\d\d:\d\d.*)\n", re.MULTILINE)  # totals, and lines of progress


@pytest.mark.parametrize(
    "name", ["cypher.md", "keeping.md", "tutorial.md", "recipes.md", "lists.md", "questions.md", "exports.md"]
)
def test_a_page_shows_what_its_commands_print(name, entail, tmp_path, monkeypatch, request):
    page = DOCS / name
    text = page.read_text(encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    Path("loaders").mkdir()
    shutil.copy(DEMO_WIKI, "loaders")
    if "$NEO4J_URI" in text:
        monkeypatch.setenv("NEO4J_URI", request.getfixturevalue("neo4j_address"))

    def printed_by(command):
        program, *arguments = shlex.split(os.path.expandvars(command))
        if program == "cat":
            return Path(*arguments).read_text(encoding="utf-8")
        outcome = entail(*arguments)
        assert (program, outcome.status) == ("entail", 0), outcome.err
        if arguments[0] == "add":  # it prints no rows, and says what changed
            return UNSTEADY.sub("", outcome.err)
        return outcome.out.replace("\r\n", "\n")

    def run(block):
        body = block["body"]
        if block["file"]:
            Path(block["file"]).write_text(body, encoding="utf-8")
        elif block["language"] == "pycon":
            examples = doctest.DocTestParser().get_doctest(body, {}, name, name, 0)
            assert not doctest.DocTestRunner().run(examples).failed
        elif block["language"] == "console":
            commands = re.findall(r"^\$ (.*)", body, re.MULTILINE)
            return block[0].replace(body, "".join(f"$ {command}\n{printed_by(command)}" for command in commands))
        return block[0]

    current = BLOCK.sub(run, text)
    if os.environ.get("ENTAIL_WRITE_DOCS"):
        page.write_text(text := current, encoding="utf-8")
    assert text == current
