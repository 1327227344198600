"""Time and memory of a whole command, its child processes included. For Linux and macOS."""

import os
import platform
import resource
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

import psutil

ENTAIL = Path(sys.executable).with_name("entail")


class Cost(NamedTuple):
    wall: float
    cpu: float
    peak_gb: float  # the resident memory of all its processes together

    def __str__(self) -> str:
        return f"{self.wall:8.1f} s wall {self.cpu:8.1f} s CPU {self.peak_gb:6.2f} GB"


def measure(*command: object) -> Cost:
    with tempfile.TemporaryFile("w+") as errors:
        cpu, start, peak = children_cpu(), perf_counter(), 0
        process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=errors)
        while process.returncode is None:
            with suppress(psutil.NoSuchProcess):
                root = psutil.Process(process.pid)
                peak = max(peak, sum(member.memory_info().rss for member in [root, *root.children(recursive=True)]))
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.25)
        if process.returncode:
            errors.seek(0)
            sys.exit(f"{' '.join(map(str, command[:4]))} failed:\n{errors.read()[-2000:]}")
    return Cost(perf_counter() - start, children_cpu() - cpu, peak / 1e9)


def children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def timing_dump() -> Path:
    if "ENTAIL_DATA" not in os.environ:
        sys.exit("Set ENTAIL_DATA to the folder of real data.")
    return Path(os.environ["ENTAIL_DATA"], "wiki", "enwiki-timing-multistream.xml.bz2")


def hardware() -> str:
    memory = psutil.virtual_memory().total / 1e9
    return f"{psutil.cpu_count()} cores, {memory:.0f} GB, {platform.machine()}, Python {platform.python_version()}"
