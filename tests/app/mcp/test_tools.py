"""The MCP server, asked by the SDK's own client."""

import asyncio
import json
import os
import sys

import pytest
from mcp import Client, StdioServerParameters
from serving import FLEET, RULES

from entailgraph.mcp import create_server

COMMON = ["Cruiser", "Warship", "Frigate", "Tug", "Dinghy"]


def answers(server, *calls):
    async def ask():
        async with Client(server) as client:
            return [await client.call_tool(name, arguments) for name, arguments in calls]

    results = asyncio.run(ask())
    assert all(json.loads(result.content[0].text) == result.structured_content for result in results)
    return [result.structured_content | {"is_error": result.is_error} for result in results]


def column(answer, field):
    return [row[field] for row in answer["rows"]]


def test_each_tool_answers_with_confidence_and_evidence(graph_of, address):
    resolved, entailed, why, members, scores, tree, expanded = answers(
        create_server(graph_of(RULES, address, common=COMMON)),
        ("resolve", {"names": ["cruisers", "Cruser"]}),
        ("entails", {"term": "HMS Belfast", "relation": ["is-a"]}),
        ("why", {"lhs": "HMS Belfast", "rhs": "ship"}),
        ("members", {"type": "ships in London"}),
        ("score", {"pairs": [["Cruiser", "ship"], ["Frigat", "ship"]]}),
        ("taxonomy", {"root": "ship", "terms": ["Frigates", "Warships"]}),
        ("expand", {"query": "warship"}),
    )
    assert (column(resolved, "term"), resolved["near"]) == (["Cruiser", None], {"Cruser": ["Cruiser"]})
    assert (
        column(entailed, "sentence") == column(why, "sentence") == ["HMS Belfast is-a Cruiser.", "Cruiser is-a ship."]
    )
    assert (column(entailed, "confidence"), why["confidence"]) == ([0.9, 0.81], 0.81)
    assert column(members, "path") == [["HMS Belfast", "Cruiser", "ship"]]
    assert "is read as" in members["notes"][0]
    assert (column(scores, "confidence"), scores["near"]) == ([0.9, 0], {"Frigat": ["Frigate"]})
    assert column(tree, "parent") == ["ship", "Warships"]
    assert "Frigate" in column(expanded, "term")


@pytest.fixture
def server(graph_of):
    return create_server(graph_of(RULES, common=COMMON))


def test_a_long_answer_comes_in_short_pages(server):
    first, last = answers(server, ("members", {"type": "ship"}), ("members", {"type": "ship", "offset": 120}))
    assert (column(first, "term"), first["next_offset"]) == (["HMS Belfast", *FLEET[:19]], 20)
    assert (len(last["rows"]), last["total"], last.get("next_offset")) == (3, 123, None)


def test_a_missing_chain_comes_with_the_pairs_that_have_one(server):
    (answer,) = answers(server, ("why", {"lhs": "Jaguar", "rhs": "band"}))
    assert answer["instead"] == [{"lhs": "Jaguar (band)", "rhs": "band", "confidence": 0.9}]


def test_a_bad_call_gets_one_sentence(server):
    calls = {
        'did you mean "Cruiser"': ("entails", {"term": "Cruser"}),
        "limit: Input should be less than or equal to 1000": ("members", {"type": "ship", "limit": 1001}),
        "minimum: Extra inputs": ("entails", {"term": "Cruiser", "minimum": 0}),
        "names: Input should be a valid list": ("resolve", {"names": "names.txt"}),
        "terms: Input should be a valid list": ("taxonomy", {"root": "ship", "terms": "terms.txt"}),
        "choose among resolve, entails": ("cypher", {}),
    }
    for said, answer in zip(calls, answers(server, *calls.values()), strict=True):
        assert answer["is_error"]
        assert said in answer["detail"]


def test_the_command_serves_read_only_tools_on_standard_input_and_output(graph_of):
    arguments = ["-c", "from entailgraph.cli import main; main()", "mcp", "--store", graph_of(RULES).store.address]

    async def ask():
        async with Client(
            StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ))
        ) as client:
            return (await client.list_tools()).tools, await client.call_tool("entails", {"term": "Tug"})

    tools, answer = asyncio.run(ask())
    assert {tool.name for tool in tools} == {"resolve", "entails", "why", "members", "score", "taxonomy", "expand"}
    assert all(tool.annotations.read_only_hint and tool.description for tool in tools)
    assert column(answer.structured_content, "term") == ["ship"]
