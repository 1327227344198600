"""The questions that the servers take, and their limits."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Annotated, Any, Literal

from pydantic import AliasChoices, BaseModel, ConfigDict, Field

from entailgraph.arguments import ChainOptions
from entailgraph.calls.applying import CLAUSES
from entailgraph.graph.relations import OF_CHAINS
from entailgraph.graph.search.chains import DEFAULT_CUT_OFF
from entailgraph.queries.ask.members import MIN_MEMBERS, MIN_NAMED_SHARE

MAX_BODY = 1 << 20  # bytes
MAX_TEXT = 1_000  # characters of a name
MAX_CONTEXT = 5_000  # characters
MAX_ROWS = 1_000  # of a page, or of a batch
MAX_DRAWN = 60  # terms
MAX_CANDIDATES = 10

Text = Annotated[str, Field(max_length=MAX_TEXT)]
Name = Annotated[str, Field(min_length=1, max_length=MAX_TEXT, description="Case and plurals are forgiven.")]


class Request(BaseModel):
    model_config = ConfigDict(extra="forbid")  # a misspelt option would else change the answer unseen


class CutOff(Request):
    min_confidence: float = Field(DEFAULT_CUT_OFF, ge=0, le=1, description="Leave out what is less sure than this.")


class Chains(CutOff):
    max_hops: int | None = Field(None, ge=1, description="Only chains of at most so many rules.")
    relation: list[Text] = Field([], description=f"Only these of {', '.join(OF_CHAINS)}.")
    method: list[Text] = Field([], description="Only rules of these methods.")
    any_chain: bool = Field(False, description="Allow every chain, whatever its relations.")

    def options(self) -> ChainOptions:
        return ChainOptions(
            min_confidence=self.min_confidence,
            max_hops=self.max_hops,
            relation=self.relation,
            method=self.method,
            any_chain=self.any_chain,
        )


class InContext(Request):
    context: str | None = Field(
        None, max_length=MAX_CONTEXT, description="Words around the term, which pick its sense and its rules."
    )


class Paging(Request):
    offset: int = Field(0, ge=0, le=1 << 31, description="Rows to skip.")
    limit: int = Field(100, ge=1, le=MAX_ROWS, description="Rows to give.")


class Filtered(Request):
    filter: Text = Field("", description="Only rows whose term has this text, whatever its case and accents.")


class AboutTerm(Request):
    term: Name


class AboutType(Request):
    type: Name = Field(description='A type, or a phrase such as "rivers of Peru".')


class MembersAsked(Filtered, Chains, InContext, AboutType):
    subtypes: bool = Field(False, description="List the subtypes, which are left out.")
    sort: Literal["confidence", "prominence"] | None = Field(
        None, description="By prominence, the best known are first."
    )


class AboutPair(Request):
    lhs: Name
    rhs: Name


class Typed(Request):
    text: Text = Field(description="The start of a name, or of one of its words.")
    limit: int = Field(10, ge=1, le=100)


class ChainsOfTerm(Paging, Filtered, Chains, InContext, AboutTerm): ...


class GraphOfTerm(Chains, AboutTerm):
    limit: int = Field(24, ge=1, le=MAX_DRAWN, description="Terms to give, beside the term itself.")


class ChainOfPair(Chains, InContext, AboutPair): ...


class MembersOfType(Paging, MembersAsked): ...


class SubtypesOfType(Paging, Filtered, CutOff, AboutType): ...


class TreeOfRoot(CutOff):
    root: Name
    depth: int | None = Field(None, ge=1, description="Only so many levels under the root.")


class KindsOfRoot(Paging, TreeOfRoot): ...


class Vocabulary(KindsOfRoot):
    model_config = ConfigDict(json_schema_extra={"examples": [{"root": "ship", "terms": ["Cruisers", "Warships"]}]})

    terms: list[Text] | None = Field(None, max_length=MAX_ROWS, description="Arrange just these, as they are spelt.")


class AboutQuery(Request):
    query: Text = Field(min_length=1, description="Words as they are typed into a search box.")


class QueryToExpand(Chains, InContext, AboutQuery):
    limit: int = Field(CLAUSES, ge=1, le=100, description="Rows for each term of the query.")
    loose: bool = Field(False, description="Add whatever else entails a term, beside its other names and its kinds.")


class FileFormat(StrEnum):
    csv = "csv"
    tsv = "tsv"
    json = "json"
    jsonl = "jsonl"


class MembersFile(MembersAsked):
    format: FileFormat = FileFormat.csv


class NaturalTypes(Paging, Filtered):
    min_members: int = Field(MIN_MEMBERS, ge=1)
    min_named_share: float = Field(MIN_NAMED_SHARE, ge=0, le=1)


class Marks(Request):
    # Without an example of the whole body, the API's page makes up a value for each option.
    model_config = ConfigDict(json_schema_extra={"examples": [{"pairs": [["cruiser", "ship"]]}]})

    pairs: list[tuple[Text, Text]] = Field(max_length=MAX_ROWS, description="Each has a left side and a right side.")


class Pairs(Chains, InContext, Marks): ...


class Names(InContext):
    model_config = ConfigDict(json_schema_extra={"examples": [{"names": ["USA"]}]})

    names: list[Text] = Field(max_length=MAX_ROWS, validation_alias=AliasChoices("names", "texts"))
    candidates: int = Field(0, ge=0, le=MAX_CANDIDATES, description="Give up to so many terms for each name.")


def fault_sentence(fault: Mapping[str, Any], skipped: int = 0) -> str:
    """One of pydantic's errors, without the first `skipped` parts of its place."""
    place = ".".join(map(str, fault["loc"][skipped:] if fault["type"] != "json_invalid" else ())) or "The body"
    return f"{place[:100]}: {fault['msg']}."
