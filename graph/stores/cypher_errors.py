"""What both stores say when a user's Cypher goes wrong."""

from entailgraph.graph.errors import InputError


def timed_out(seconds: float) -> InputError:
    return InputError(f"The query was stopped after {seconds:g} s; narrow it, or raise --timeout.")


def failed(message: str) -> InputError:
    """Both databases follow their first line with an excerpt of the query."""
    cause = message.strip().partition("\n")[0].rstrip(".")
    return InputError(f"The query failed: {cause}.")
