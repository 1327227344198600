"""How notes name many things in one line."""

from collections.abc import Sequence

_SHOWN = 20


def listed(items: Sequence[str]) -> str:
    more = f" and {len(items) - _SHOWN:,} more" if len(items) > _SHOWN else ""
    return ", ".join(items[:_SHOWN]) + more
