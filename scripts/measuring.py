"""Runs the built binary as a user would, and measures the whole process."""

import json
import os
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BINARY = os.environ.get("WARODDS", str(ROOT / "target/release/warodds"))


@dataclass
class Run:
    seconds: float
    megabytes: float
    output: str

    def estimate(self, metric: str, *outcomes: str) -> float:
        """The simulated figure for some outcomes together, from `--format json`."""
        rows = json.loads(self.output)["rows"]
        return float(
            sum(row["estimate"] for row in rows if row["metric"] == metric and (row["outcome"] or "") in outcomes)
        )


def run(command: str) -> Run:
    """GNU time reports the memory: a child forked from Python would start with Python's as its peak."""
    with tempfile.NamedTemporaryFile("r") as usage:
        start = time.perf_counter()
        words = ["/usr/bin/time", "-f", "%M", "-o", usage.name, BINARY, *command.split()]
        output = subprocess.run(words, stdout=subprocess.PIPE, text=True, check=True).stdout
        return Run(time.perf_counter() - start, int(usage.read()) / 1024, output)


def best_of_three(command: str) -> Run:
    return min((run(command) for _ in range(3)), key=lambda measured: measured.seconds)
