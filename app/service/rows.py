"""What the answers hold."""

from typing import Generic, Literal, TypeVar

from pydantic import BaseModel, Field

RowT = TypeVar("RowT")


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


class Subtype(BaseModel):
    term: str
    confidence: float
    members: int


class Part(BaseModel):
    text: str
    role: str
    term: str | None
    relations: list[str]
    understood: bool


class Branch(BaseModel):
    child: str
    parent: str
    confidence: float


class Destination(BaseModel):
    view: Literal["term", "type"] | None = Field(description="None where the graph has nothing by that text.")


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
    grounds: str | None = Field(None, description="What raised or lowered its certainty.")
    part: str | None = Field(None, description="The words of a phrase that this step accounts for.")
    page: str | None = Field(description="The article that the rule was read from.")
    url: str | None = Field(description="Its address, where that of the source is known.")


class Graph(BaseModel):
    terms: list[Reached] = Field(description="The term itself, and then the surest of those that it entails.")
    rules: list[Edge]
    total: int = Field(description="The number of terms that it entails.")


class Chance(Pair):
    confidence: float


class Score(Chance):
    status: str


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
