"""What the JSON API takes and gives, and its limits."""

from enum import StrEnum
from typing import Annotated, Generic, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from entailgraph.arguments import ChainOptions
from entailgraph.calls.applying import CLAUSES
from entailgraph.graph.relations import RELATIONS
from entailgraph.graph.search.chains import DEFAULT_CUT_OFF
from entailgraph.queries.ask.members import MIN_MEMBERS, MIN_NAMED_SHARE

MAX_BODY = 1 << 20  # bytes
MAX_TEXT = 1_000  # characters of a name
MAX_CONTEXT = 5_000  # characters
MAX_ROWS = 1_000  # of a page, or of a batch
MAX_DRAWN = 60  # terms

Text = Annotated[str, Field(max_length=MAX_TEXT)]
Name = Annotated[str, Field(min_length=1, max_length=MAX_TEXT, description="Case and plurals are forgiven.")]
RowT = TypeVar("RowT")


class Request(BaseModel):
    model_config = ConfigDict(extra="forbid")  # a misspelt option would else change the answer unseen


class Chains(Request):
    min_confidence: float = Field(DEFAULT_CUT_OFF, ge=0, le=1, description="Leave out what is less sure than this.")
    max_hops: int | None = Field(None, ge=1, description="Only chains of at most so many rules.")
    relation: list[Text] = Field([], description=f"Only these of {', '.join(RELATIONS)}.")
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


class AboutTerm(Request):
    term: Name


class AboutType(Request):
    type: Name
    subtypes: bool = Field(False, description="List the subtypes, which are left out.")


class AboutPair(Request):
    lhs: Name
    rhs: Name


class Typed(Request):
    text: Text = Field(description="The start of a name, or of one of its words.")
    limit: int = Field(10, ge=1, le=100)


class ChainsOfTerm(Paging, Chains, InContext, AboutTerm): ...


class GraphOfTerm(Chains, AboutTerm):
    limit: int = Field(24, ge=1, le=MAX_DRAWN, description="Terms to give, beside the term itself.")


class ChainOfPair(Chains, InContext, AboutPair): ...


class MembersOfType(Paging, Chains, InContext, AboutType): ...


class AboutQuery(Request):
    query: Text = Field(min_length=1, description="Words as they are typed into a search box.")


class QueryToExpand(Chains, InContext, AboutQuery):
    limit: int = Field(CLAUSES, ge=1, le=100, description="Rows for each term of the query.")


class FileFormat(StrEnum):
    csv = "csv"
    tsv = "tsv"
    json = "json"
    jsonl = "jsonl"


class MembersFile(Chains, InContext, AboutType):
    format: FileFormat = FileFormat.csv


class NaturalTypes(Paging):
    min_members: int = Field(MIN_MEMBERS, ge=1)
    min_named_share: float = Field(MIN_NAMED_SHARE, ge=0, le=1)


class Pairs(Chains, InContext):
    pairs: list[tuple[Text, Text]] = Field(max_length=MAX_ROWS, examples=[[["cruiser", "ship"]]])


class Texts(InContext):
    texts: list[Text] = Field(max_length=MAX_ROWS, examples=[["USA"]])


class Page(BaseModel, Generic[RowT]):
    rows: list[RowT]
    total: int = Field(description="The number of rows on all pages.")
    notes: list[str] = Field(description="Which term was taken, its other senses, and what was left out.")


class Problem(BaseModel):
    detail: str
    suggestions: list[str] = Field([], description="Names near an unknown one.")


class Overview(BaseModel):
    sources: list[str]
    qualifiers: list[str] = Field(description='Look-up prefers their senses; "Galaxy ()" then names the plain Galaxy.')
    terms: list[str] = Field(description="Some terms to start from.")
    types: list[str] = Field(description="Some types to start from.")


class Completion(BaseModel):
    term: str
    matched: str = Field(description="The term's own name, or the alias that fits the text.")
    type: str | None


class Term(BaseModel):
    term: str
    kind: Literal["article", "word", "alias"]
    named: bool
    definition: str | None
    aliases: list[str]
    senses: list[str] = Field(description="What else the text can mean.")


class Reached(BaseModel):
    term: str
    confidence: float | None


class Entailment(Reached):
    relation: str
    hops: int
    path: list[str]


class Member(Reached):
    hops: int
    path: list[str]
    aliases: list[str]


class Pair(BaseModel):
    lhs: str
    rhs: str


class Edge(Pair):
    relation: str
    weight: float


class Rule(Edge):
    methods: list[str]
    sentence: str | None
    source: str | None
    page: str | None = Field(description="The article that the rule was read from.")
    url: str | None = Field(description="Its address, where that of the source is known.")


class Graph(BaseModel):
    terms: list[Reached] = Field(description="The term itself, and then the surest of those that it entails.")
    rules: list[Edge]
    total: int = Field(description="The number of terms that it entails.")


class Score(Pair):
    confidence: float


class Expansion(BaseModel):
    text: str
    surface: str
    term: str
    score: float
    confidence: float
    relation: str


class Resolved(BaseModel):
    text: str
    term: str | None
    confidence: float


class NaturalType(BaseModel):
    term: str
    members: int
    named_share: float
