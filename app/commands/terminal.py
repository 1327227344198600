"""All that goes to standard error: notes, and the progress of long work."""

import re
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import TYPE_CHECKING

from entailgraph.graph.progress import Progress

if TYPE_CHECKING:
    import rich.progress

# What would steer a terminal, or turn the text around.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_LOG_EVERY = 10  # seconds between lines, where standard error is no terminal


def printable(text: str) -> str:
    return _CONTROLS.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def say(message: str) -> None:
    print(printable(message), file=sys.stderr)


class _Work:
    def __init__(self, total: int | None, unit: str) -> None:
        self.total, self.unit = total, unit
        self.done = 0
        self.started = self.logged = time.monotonic()

    def status(self) -> str:
        """How much is done, how fast, and how long the rest will take."""
        seconds = max(time.monotonic() - self.started, 1e-3)
        if not self.done:
            return ""
        scale, unit, digits = (1e6, "MB", 1) if self.unit == "bytes" else (1, self.unit, 0)
        done, speed = f"{self.done / scale:,.{digits}f}", self.done / scale / seconds
        rate = f"{speed:,.{2 if speed < 1 else digits * 2}f} {unit}/s"
        if not self.total:
            return f"{done} {unit}, {rate}"
        left = timedelta(seconds=round(max(self.total - self.done, 0) * seconds / self.done))
        return f"{done} of {self.total / scale:,.{digits}f} {unit}, {rate}, {left} left"


class TerminalProgress(Progress):
    """Bars on a terminal, and a line now and then in a log."""

    def __init__(self) -> None:
        self._bars: rich.progress.Progress | None = None

    def note(self, message: str) -> None:
        say(message)

    @contextmanager
    def task(self, description: str, total: int | None = None, unit: str = "") -> Iterator[Callable[[int], None]]:
        work, description = _Work(total, unit), printable(description)
        with (self._bar if sys.stderr.isatty() else self._log)(description, work) as show:

            def advance(amount: int) -> None:
                work.done += amount
                show()

            yield advance

    @contextmanager
    def _log(self, description: str, work: _Work) -> Iterator[Callable[[], None]]:
        def show() -> None:
            if time.monotonic() - work.logged >= _LOG_EVERY:
                work.logged = time.monotonic()
                say(f"{description}: {work.status()}")

        yield show
        if (seconds := time.monotonic() - work.started) >= _LOG_EVERY:
            say(f"{description}: done in {timedelta(seconds=round(seconds))}")

    @contextmanager
    def _bar(self, description: str, work: _Work) -> Iterator[Callable[[], None]]:
        from rich import progress
        from rich.console import Console

        bars = self._bars = self._bars or progress.Progress(
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(bar_width=20),
            progress.TimeElapsedColumn(),
            progress.TextColumn("{task.fields[status]}", markup=False),
            console=Console(stderr=True),
            transient=True,
            redirect_stdout=False,
        )
        task = bars.add_task(description, total=work.total, status="")
        bars.start()
        try:
            yield lambda: bars.update(task, completed=work.done, status=work.status())
        finally:
            bars.remove_task(task)
            if not bars.tasks:
                bars.stop()
                self._bars = None


TERMINAL = TerminalProgress()
