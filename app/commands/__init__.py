"""The commands of `entail`, a module per family."""

from collections.abc import Callable

# What each module offers as COMMANDS: its commands, by their heading in the help.
Panels = dict[str, list[Callable[..., None]]]
