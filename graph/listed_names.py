"""A name from a user's list, which may bring its own context wherever a plain name can go."""

from typing import Self


class NameInContext(str):
    """A row of a table with a column `context`."""

    context: str

    @classmethod
    def of(cls, name: str, context: str) -> Self:
        made = cls(name)
        made.context = context
        return made


def context_of(name: str) -> str:
    return name.context if isinstance(name, NameInContext) else ""
