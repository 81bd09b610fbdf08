#!/usr/bin/env python3
"""Remakes src/generals/weights.toml by self-play, with CMA-ES.

    pip install cma
    scripts/tune_generals.py standard --generations 40

A candidate's merit is its games won and its lead, over both roles and every race's mirror match, against the present
`standard`, `rush` and `random`. Each generation has a seed of its own, which all its candidates share. The result is kept only if
it beats the present weights on a seed that tuning never saw.
"""

import argparse
import json
import subprocess
import tempfile
import tomllib
from pathlib import Path

import cma

ROOT = Path(__file__).resolve().parent.parent
WEIGHTS = ROOT / "src/generals/weights.toml"
HEADER = "# Made by scripts/tune_generals.py. `weights.rs` says what each number means.\n"

Table = dict[str, dict[str, float]]

# What makes each style what it is. Tuning leaves these alone, and fits the rest around them.
FIXED: dict[str, set[str]] = {
    "standard": set(),
    "bold": {"attacker_threat", "defender_threat", "least_charge", "objective", "horse_pull", "foot_pull"},
    "steady": {"attacker_threat", "defender_threat", "least_charge", "objective", "cover", "foot_pull"},
}
# Each opponent's share of the battles.
OPPONENTS: dict[str, float] = {"standard": 0.4, "rush": 0.45, "random": 0.15}
# The only weight that may fall below zero. The others are tuned as multiples of themselves.
SIGNED = "least_charge"
FIRST_TUNING_SEED = 1_000
# The lead in VP that counts as much as a game won. It shows progress in games that the role alone has decided.
LEAD_A_GAME = 4_000
# What it costs to leave a whole army where it was deployed.
IDLENESS = 0.3


def write(path: Path, table: Table) -> None:
    sections = (
        f"\n[{name}]\n" + "".join(f"{key} = {float(f'{value:.3g}')}\n" for key, value in weights.items())
        for name, weights in table.items()
    )
    path.write_text(HEADER + "".join(sections))


def result(binary: str, weights: Path, style: str, opponent: str, battles: int, seed: int) -> float:
    command = [binary, "battle", "any", "mirror", "--role", "alternate", "--format", "json"]
    command += ["--general", style, "--opponent-general", opponent, "--weights", str(weights)]
    command += ["--trials", str(battles), "--seed", str(seed)]
    rows = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)["rows"]
    figures = {row["metric"]: float(row["estimate"]) for row in rows}
    return figures["win_rate"] + figures["mean_lead"] / LEAD_A_GAME - IDLENESS * figures["never_moved"]


def merit(binary: str, table: Table, style: str, battles: int, seed: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "weights.toml"
        write(path, table)
        return sum(
            share * result(binary, path, style, opponent, round(share * battles), seed)
            for opponent, share in OPPONENTS.items()
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("style", choices=FIXED)
    parser.add_argument("--generations", type=int, default=40)
    parser.add_argument("--candidates", type=int, default=24, help="in each generation")
    parser.add_argument("--battles", type=int, default=520, help="for each candidate")
    parser.add_argument("--proof", type=int, default=20_000, help="battles for the final check")
    parser.add_argument("--binary", default=str(ROOT / "target/release/warodds"))
    options = parser.parse_args()
    style: str = options.style
    present: Table = tomllib.loads(WEIGHTS.read_text())
    keys = [key for key in present[style] if key not in FIXED[style]]

    def table_at(steps: list[float]) -> Table:
        weights = dict(present[style])
        for key, step in zip(keys, steps, strict=True):
            weights[key] = weights[key] + 20 * step if key == SIGNED else weights[key] * 2**step
        return present | {style: weights}

    settings = {"popsize": options.candidates, "CMA_diagonal": True, "seed": 1, "verbose": -9}
    search = cma.CMAEvolutionStrategy([0.0] * len(keys), 0.7, settings)
    for generation in range(options.generations):
        candidates, seed = search.ask(), FIRST_TUNING_SEED + generation
        merits = [merit(options.binary, table_at(steps), style, options.battles, seed) for steps in candidates]
        search.tell(candidates, [-value for value in merits])
        print(f"generation {generation + 1}: {sum(merits) / len(merits):.1%} on average", flush=True)

    tuned = table_at(search.result.xfavorite)
    before, after = (merit(options.binary, table, style, options.proof, seed=7) for table in (present, tuned))
    print(f"on an unseen seed: {before:.1%} before, {after:.1%} after")
    if after > before:
        write(WEIGHTS, tomllib.loads(WEIGHTS.read_text()) | {style: tuned[style]})


if __name__ == "__main__":
    main()
