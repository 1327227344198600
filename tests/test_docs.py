"""The command reference is generated, the examples of the README and the Python API run, and links hold."""

import doctest
import os
import re
import shlex
import shutil
from pathlib import Path

import typer

from entailgraph.cli import app
from entailgraph.commands.demo import DEMO_WIKI

DOCS = Path(__file__).parents[1] / "docs"
README = DOCS.with_name("README.md")
MARK = "<!-- What follows is generated: ENTAIL_WRITE_DOCS=1 uv run pytest tests/test_docs.py -->\n"


def leaves(command, words):
    if not hasattr(command, "commands"):
        return [(words, command)]
    return [leaf for name, child in command.commands.items() for leaf in leaves(child, f"{words} {name}")]


def usage(parameter):
    if parameter.param_type_name == "argument":
        return parameter.metavar or parameter.name.upper()
    value = "" if parameter.is_flag else f" {parameter.metavar or parameter.name.upper()}"
    return ", ".join(parameter.opts + parameter.secondary_opts) + value


def row(parameter):
    assert parameter.help, f"{parameter.name} has no help"
    default = parameter.show_default if isinstance(parameter.show_default, str) else parameter.default
    is_told = default is not None and not isinstance(default, bool) and not parameter.required
    meaning = parameter.help + (f" Also `{parameter.envvar}`." if parameter.envvar else "")
    return f"| `{usage(parameter)}` | {meaning} | {default if is_told else ''} |\n"


def reference():
    commands = leaves(typer.main.get_command(app), "entail")
    rows = [row(parameter) for _, command in commands for parameter in command.params if parameter.opts[0][0] == "-"]
    shared = [line for line in dict.fromkeys(rows) if rows.count(line) > 2 and "--replace" not in line]
    header = "| | meaning | default |\n|---|---|---|\n"
    text = f"\n## Shared options\n\n{header}{''.join(shared)}"
    for words, command in commands:
        assert command.help, f"{words} has no help"
        text += f"\n## {words}\n\n{command.help}\n"
        if own := [line for line in map(row, command.params) if line not in shared]:
            text += f"\n{header}{''.join(own)}"
        if others := [f"`{parameter.opts[0]}`" for parameter in command.params if row(parameter) in shared]:
            text += f"\nShared options: {', '.join(others)}.\n"
    return text


def test_the_command_reference_is_current():
    page = DOCS / "commands.md"
    current = page.read_text(encoding="utf-8").partition(MARK)[0] + MARK + reference()
    if os.environ.get("ENTAIL_WRITE_DOCS"):
        page.write_text(current, encoding="utf-8")
    assert page.read_text(encoding="utf-8") == current


def test_the_python_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("wiki.xml").write_bytes(DEMO_WIKI.read_bytes())
    text = (DOCS / "python.md").read_text(encoding="utf-8").replace("```", "")
    examples = doctest.DocTestParser().get_doctest(text, {}, "python.md", "python.md", 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert attempted
    assert not failed


def test_the_readme_runs_on_neo4j_and_on_a_folder(entail, neo4j_address, tmp_path, monkeypatch):
    _, on_neo4j, python = re.findall(r"^```\w+\n(.*?)^```", README.read_text(encoding="utf-8"), re.S | re.M)
    monkeypatch.chdir(tmp_path)
    Path("loaders").mkdir()
    shutil.copy(DEMO_WIKI, "loaders")
    start, *commands, stop = on_neo4j.splitlines()
    assert "entail neo4j start" in start and "entail neo4j stop" in stop  # the fixture does both
    for store in (neo4j_address, "entail-store"):
        monkeypatch.setenv("ENTAIL_STORE", store)
        build, *questions = (entail(*shlex.split(command, comments=True)[3:]) for command in commands)
        assert build.status == 0, build.err
        assert all(question.status == 0 and len(question.out.splitlines()) > 1 for question in questions)
    exec(python, {})


def test_links_between_pages_lead_somewhere():
    for page in (README, *DOCS.glob("*.md")):
        for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
            target = page.parent / name if name else page
            assert target.exists(), f"{page.name} links to {name}"
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
                anchors = [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
                assert anchor in anchors, f"{page.name} links to {name}#{anchor}"
