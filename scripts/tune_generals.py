#!/usr/bin/env python3
"""Remakes src/generals/weights.toml by self-play.

    pip install -r scripts/requirements.txt
    scripts/tune_generals.py standard attacker    # one general's weights for one role, with CMA-ES
    scripts/tune_generals.py search               # his evaluation, by least squares

Build again after each. A candidate's merit is its games won and its lead over every race's mirror match. Each
generation has one opponent and a seed of its own, which all its candidates share. The result is kept only if it beats
the present weights on a seed that tuning never saw.
"""

import argparse
import json
import subprocess
import tempfile
import tomllib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cma
import numpy as np

ROOT = Path(__file__).resolve().parent.parent
HEADER = "# Made by scripts/tune_generals.py. `weights.rs` says what each number means.\n"

Weights = dict[str, float]

# What makes each style what it is. Tuning leaves these alone, and fits the rest around them.
FIXED: dict[str, set[str]] = {
    "standard": set(),
    "bold": {"threat", "least_charge", "exposure", "objective", "horse_pull", "foot_pull", "horse_abreast"},
    "steady": {"threat", "least_charge", "exposure", "objective", "cover", "horse_pull", "foot_abreast"},
}
# The first two act only on what the Strategy Dice give, which the tuning games lack. The last hardly moves a result, so
# tuning would let it drift until the army stood in one line across the table.
UNTUNED = {"works", "reroll_gain", "span"}
# The generations take these in turn. Every general beats `random` from the defender's ground.
OPPONENTS: dict[str, list[str]] = {
    "attacker": ["standard", "rush", "standard", "random", "rush"],
    "defender": ["standard", "rush", "standard"],
}
# The weights that may fall below zero, and the size of a step in each. The others are tuned as multiples of themselves.
STEPS: Weights = {"least_charge": 20, "join": 1.5, "foot_back": 4, "horse_back": 4, "shyness": 15, "exposure": 0.15} | {
    f"{arm}_{objective}": 0.3 for arm in ("foot", "horse", "missile") for objective in ("best", "second")
}
FIRST_TUNING_SEED = 1_000
PROOF_SEED = 7
# The lead in VP that counts as much as a game won. It shows progress in games that the role alone has decided.
LEAD_A_GAME = 2_000
# What it costs to leave a whole army where it was deployed.
IDLENESS = 0.5


def read(path: Path) -> dict[str, Weights]:
    """The file's sections, by names such as `bold.attacker`."""
    file: dict[str, Any] = tomllib.loads(path.read_text())
    roles = {f"{style}.{role}": file[style][role] for style in FIXED for role in OPPONENTS}
    return roles | {"search": file["search"]}


def write(path: Path, sections: dict[str, Weights]) -> None:
    def lines(weights: Weights) -> str:
        return "".join(f"{key} = {float(f'{value:.3g}')}\n" for key, value in weights.items())

    path.write_text(HEADER + "".join(f"\n[{name}]\n{lines(weights)}" for name, weights in sections.items()))


@dataclass
class Trial:
    """Plays one general in one role, with other weights than his own."""

    binary: str
    file: Path
    style: str
    role: str

    def merit(self, weights: Weights, opponent: str, battles: int, seed: int) -> float:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "weights.toml"
            write(path, read(self.file) | {f"{self.style}.{self.role}": weights})
            command = [self.binary, "battle", "any", "mirror", "--role", self.role, "--format", "json"]
            command += ["--general", self.style, "--opponent-general", opponent, "--weights", str(path)]
            command += ["--trials", str(battles), "--seed", str(seed)]
            rows = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)["rows"]
        figures = {row["metric"]: float(row["estimate"]) for row in rows}
        return figures["win_rate"] + figures["mean_lead"] / LEAD_A_GAME - IDLENESS * figures["never_moved"]


def tune(trial: Trial, options: argparse.Namespace) -> None:
    name, opponents = f"{trial.style}.{trial.role}", OPPONENTS[trial.role]
    present = read(trial.file)[name]
    keys = [key for key in present if key not in FIXED[trial.style] | UNTUNED]

    def weights_at(steps: Any) -> Weights:
        moved = zip(keys, steps, strict=True)
        return present | {k: present[k] + STEPS[k] * step if k in STEPS else present[k] * 2**step for k, step in moved}

    # Results are noisy, so the mean moves only part of the way, and the answer is its average over the last third.
    settings = {"popsize": options.candidates, "CMA_diagonal": True, "CMA_cmean": 0.7, "AdaptSigma": False}
    search = cma.CMAEvolutionStrategy([0.0] * len(keys), options.step, settings | {"seed": options.seed, "verbose": -9})
    means = []
    for generation in range(options.generations):
        candidates, opponent = search.ask(), opponents[generation % len(opponents)]
        terms = (opponent, options.battles, FIRST_TUNING_SEED * options.seed + generation)
        with ThreadPoolExecutor(2) as pool:
            runs = [pool.submit(trial.merit, weights_at(steps), *terms) for steps in candidates]
        merits = [run.result() for run in runs]
        search.tell(candidates, [-merit for merit in merits])
        means.append(search.mean.copy())
        print(f"generation {generation + 1}: {np.mean(merits):.3f} against {opponent}", flush=True)

    def proof(weights: Weights) -> float:
        battles = options.proof // len(opponents)
        merits = [trial.merit(weights, other, battles, PROOF_SEED + turn) for turn, other in enumerate(opponents)]
        return float(np.mean(merits))

    tuned = weights_at(np.mean(means[2 * len(means) // 3 :], axis=0))
    before, after = proof(present), proof(tuned)
    print(f"{name}, on unseen seeds: {before:.3f} before, {after:.3f} after")
    if after > before:
        write(trial.file, read(trial.file) | {name: tuned})


def fit_evaluation(binary: str, file: Path, battles: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "positions.csv"
        command = [binary, "battle", "any", "mirror", "--role", "attacker", "--trials", str(battles)]
        subprocess.run([*command, "--positions", str(path)], check=True, capture_output=True)
        names = path.read_text().partition("\n")[0].split(",")[:-1]
        rows = np.loadtxt(path, delimiter=",", skiprows=1)
    features, leads = rows[:, :-1], rows[:, -1]
    weights = np.linalg.lstsq(features, leads)[0]
    print(f"{len(rows):,} positions; the fit explains {1 - np.var(leads - features @ weights) / np.var(leads):.0%}")
    write(file, read(file) | {"search": dict(zip(names, weights, strict=True))})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("style", choices=[*FIXED, "search"])
    parser.add_argument("role", choices=OPPONENTS, nargs="?", default="attacker")
    parser.add_argument("--generations", type=int, default=30)
    parser.add_argument("--candidates", type=int, default=40, help="in each generation")
    parser.add_argument("--battles", type=int, default=208, help="for each candidate")
    parser.add_argument("--step", type=float, default=0.6, help="how far candidates stray: 1 doubles a weight")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--proof", type=int, default=10_000, help="battles for the final check, or for the fit")
    parser.add_argument("--binary", default=str(ROOT / "target/release/warodds"))
    parser.add_argument("--file", type=Path, default=ROOT / "src/generals/weights.toml")
    options = parser.parse_args()
    if options.style == "search":
        fit_evaluation(options.binary, options.file, options.proof)
    else:
        tune(Trial(options.binary, options.file, options.style, options.role), options)


if __name__ == "__main__":
    main()
