"""The NumPy and SciPy peer for `balance`: a double oracle over all 78 matchups, at the stated prices.

It shares no code with warodds, so its spread is also a check. Prints seconds (best of three, imports left out).
"""

import itertools
import json
import time
from collections.abc import Sequence

import numpy as np
from scipy.optimize import linprog
from scipy.stats import binom

POOL, BASE = 10, 3
RACES = np.array([
    [0, 0, 1, 1, 0, 1, 0], [1, 0, 0, 0, 0, 1, 1], [3, 0, 0, 0, 0, 0, 0], [2, 0, 0, 0, 0, 0, 1], [0, 1, 0, 1, 0, 1, 0],
    [0, 1, 2, 0, 0, 0, 0], [0, 0, 0, 0, 1, 2, 0], [0, 2, 0, 0, 0, 0, 1], [0, 1, 0, 0, 0, 0, 2], [0, 0, 1, 0, 2, 0, 0],
    [0, 0, 0, 1, 1, 1, 0], [1, 0, 0, 0, 0, 0, 2], [3, 0, 0, 0, 0, 0, 0],
])  # fmt: skip
UNITS = np.repeat([45, 75, 150], 6)
# The share of a game that a reserve misses, without and with +1.
MISSED, MISSED_SOONER = 0.704875, 0.617742
MOST_DICE = BASE + POOL + RACES.max()
MARGINS = np.arange(-MOST_DICE, MOST_DICE + 1)
BANDS = np.minimum((np.abs(MARGINS) + 1) // 2, 3)


def first_found(costs: np.ndarray, chance: float) -> float:
    """The mean cost of the first unit that passes a roll; nothing if none does."""
    return float(costs @ (chance * (1 - chance) ** np.arange(len(costs))))


def worths(loss: float) -> np.ndarray:
    """What each margin of each strategy but Attack is worth to the attacker, given the defender's loss roll."""
    cheapest, dearest = first_found(UNITS, 1 - loss), first_found(UNITS[::-1], 1 - loss)
    returned = first_found(UNITS[::-1], loss)
    hurried = (MISSED - MISSED_SOONER) * (loss * UNITS.sum() - returned)
    even: dict[str, list[float]] = {
        "fortify": [60, 80, 140],
        "espionage": [30, 30 + 80 * MISSED, 90 + 80 * MISSED],
        "leadership": [10, 30, 60],
    }
    by_band: list[tuple[Sequence[float], Sequence[float]]] = [
        (even["fortify"], even["fortify"]),
        (
            [cheapest * MISSED, dearest * MISSED, 2 * dearest],
            [first_found(UNITS, loss) * MISSED, returned * MISSED, returned * MISSED + hurried],
        ),
        ([10, 30, 100], [45 * MISSED, 150 * MISSED, 300]),
        (even["espionage"], even["espionage"]),
        (even["leadership"], even["leadership"]),
    ]
    rows = [np.where(MARGINS > 0, np.append(0, won)[BANDS], -np.append(0, lost)[BANDS]) for won, lost in by_band]
    return np.array([15 * MARGINS, *rows])


def margin_chances() -> np.ndarray:
    """By both sides' dice, then by margin."""
    dice = np.arange(MOST_DICE + 1)
    # Successes less the other's successes are heads among all the dice, shifted.
    return np.asarray(binom.pmf(MARGINS + dice[None, :, None], dice[:, None, None] + dice[None, :, None], 0.5))


def tables(attacker_role: float = -100) -> np.ndarray:
    """Payoff by strategy, both sides' dice in Attack, and both sides' dice in that strategy."""
    margin = margin_chances()
    payoff = np.zeros((7, *margin.shape[:2], *margin.shape[:2]))
    for side, band in itertools.product([1, -1], range(3)):
        ends_so = (np.minimum(BANDS, 2) == band) & (side * MARGINS >= 0)
        chance = margin @ ends_so * (0.5 if band == 0 else 1)
        worth = side * np.einsum("abm,sm->sab", margin, worths(band / 6)[:, ::side])
        payoff[0] += side * chance[:, :, None, None] * (attacker_role + band / 6 * UNITS.sum() * MISSED)
        payoff[1:] += chance[None, :, :, None, None] * worth[:, None, None]
    return payoff


def solve_matrix(matrix: np.ndarray) -> tuple[float, np.ndarray, np.ndarray]:
    shift = 1 - matrix.min()
    solved = linprog(-np.ones(matrix.shape[1]), A_ub=matrix + shift, b_ub=np.ones(len(matrix)))
    return -1 / solved.fun - shift, solved.ineqlin.marginals / solved.fun, -solved.x / solved.fun


def best_reply(payoff: np.ndarray, own: np.ndarray, others: np.ndarray, weights: np.ndarray) -> tuple[int, float]:
    gains = np.zeros(len(own))
    for strategy in range(7):
        mixed = np.tensordot(weights, payoff[strategy][:, others[:, 0], :, others[:, strategy]], 1)
        gains += mixed[own[:, 0], own[:, strategy]]
    return int(gains.argmax()), float(gains.max())


def value(payoff: np.ndarray, first: np.ndarray, second: np.ndarray) -> float:
    rows, columns = [0], [0]
    while True:
        own, other = first[rows], second[columns]
        matrix = payoff[np.arange(7), own[:, None, :1], other[None, :, :1], own[:, None], other[None]].sum(axis=2)
        found, row_mix, column_mix = solve_matrix(matrix)
        row, gain = best_reply(payoff, first, other, column_mix)
        column, other_gain = best_reply(payoff, second, own, row_mix)
        if gain + other_gain < 1e-6:
            return found
        rows, columns = sorted({*rows, row}), sorted({*columns, column})


def allocations() -> np.ndarray:
    """Every way to spend the pool, with the base dice added."""
    cuts = np.array(list(itertools.combinations_with_replacement(range(POOL + 1), 6)))
    return np.diff(cuts, prepend=0, append=POOL) + BASE


def standings(payoff: np.ndarray) -> np.ndarray:
    pools, values = allocations(), np.zeros((len(RACES), len(RACES)))
    for one, other in itertools.combinations(range(len(RACES)), 2):
        values[one, other] = value(payoff, pools + RACES[one], pools + RACES[other])
    return np.asarray((values - values.T).sum(axis=1) / (len(RACES) - 1))


def main() -> None:
    best = float("inf")
    for _ in range(3):
        start = time.perf_counter()
        headline = float(np.ptp(standings(tables())))
        best = min(best, time.perf_counter() - start)
    print(json.dumps({"peer": "scipy", "seconds": best, "headline": headline}))


if __name__ == "__main__":
    main()
