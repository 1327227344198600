"""The tools: the questions of the HTTP API, with short pages and with the evidence in their rows."""

import math
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from pydantic import Field

from entailgraph.calls import Calls
from entailgraph.queries.definitions import definitions_of
from entailgraph.queries.explore.browsing import rules_between
from entailgraph.service import models as m
from entailgraph.service.answers import Answers, Page

_ROWS = 20
_ALIASES = 3
_NEAR_NAMES = 10  # unknown names of one call that get suggestions


class _ShortPage(m.Paging):
    limit: int = Field(_ROWS, ge=1, le=m.MAX_ROWS, description="Rows to give.")


class Entails(_ShortPage, m.ChainsOfTerm): ...


class Members(_ShortPage, m.MembersOfType): ...


class Tool(NamedTuple):
    question: type[m.Request]
    answer: Callable[[Any], Page]  # its docstring is the tool's description


class Tools:
    def __init__(self, kb: Calls) -> None:
        self._store = kb.store
        self._answers = Answers(kb, {})

    def by_name(self) -> dict[str, Tool]:
        tools = (
            Tool(m.Names, self.resolve),
            Tool(Entails, self.entails),
            Tool(m.ChainOfPair, self.why),
            Tool(Members, self.members),
            Tool(m.Pairs, self.score),
            Tool(m.Vocabulary, self.taxonomy),
            Tool(m.QueryToExpand, self.expand),
        )
        return {tool.answer.__name__: tool for tool in tools}

    def resolve(self, asked: m.Names) -> Page:
        """Find the term that each name means, with its definition. `context` and `candidates` help with senses."""
        page = self._with_definitions(self._answers.resolve(asked))
        return page | self._near(row["text"] for row in page["rows"] if row["term"] is None)

    def entails(self, asked: Entails) -> Page:
        """List what a term is, and what else it implies: its types, places and makers, surest first.

        Each row has its chain as `path`, and the `sentence` behind the last step.
        """
        page = self._answers.entails(asked)
        for row in page["rows"]:
            row["sentence"] = next((rule["sentence"] for rule in rules_between(self._store, *row["path"][-2:])), None)
        return page

    def why(self, asked: m.ChainOfPair) -> Page:
        """Explain why lhs entails rhs, which may be a phrase: a row for each step, with its sentence and source.

        Where there is no chain, `instead` has the pairs near this one that have one.
        """
        page = self._answers.why(asked)
        if not page["rows"]:
            return page | {"confidence": 0, "instead": self._answers.other_chains(asked)["rows"]}
        return page | {"confidence": math.prod(row["weight"] for row in page["rows"])}

    def members(self, asked: Members) -> Page:
        """List the members of a type or a phrase, such as "1990s horror films", each with its definition.

        The notes say how the phrase was read. `why` gives a member's whole reason.
        """
        page = self._with_definitions(self._answers.members(asked))
        for row in page["rows"]:
            row["aliases"] = row["aliases"][:_ALIASES]
        return page

    def score(self, asked: m.Pairs) -> Page:
        """Give each [lhs, rhs] pair the confidence that lhs entails rhs. `status` tells "no chain" from "unknown"."""
        page = self._answers.score(asked)
        sides = [row[side] for row in page["rows"] if "unknown" in row["status"] for side in ("lhs", "rhs")]
        resolved = self._answers.resolve(m.Names.model_validate({"names": sides[: m.MAX_ROWS]}))["rows"]
        return page | self._near(row["text"] for row in resolved if row["term"] is None)

    def taxonomy(self, asked: m.Vocabulary) -> Page:
        """Give the tree of kinds under a root as child and parent rows; with `terms`, arrange just those.

        Start with `depth` 1 for a wide root.
        """
        return self._answers.taxonomy(asked)

    def expand(self, asked: m.QueryToExpand) -> Page:
        """Give other names and narrower kinds for each term of a search query, best first."""
        return self._answers.expand(asked)

    def _with_definitions(self, page: Page) -> Page:
        known = definitions_of(self._store, [row["term"] for row in page["rows"] if row["term"]])
        return page | {"rows": [row | {"definition": known.get(row["term"])} for row in page["rows"]]}

    def _near(self, unknown: Iterable[str]) -> Page:
        texts = list(dict.fromkeys(unknown))[:_NEAR_NAMES]
        return {"near": {text: list(self._store.suggest(text)) for text in texts}} if texts else {}
