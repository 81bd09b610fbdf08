"""The Numba peer for `fight`: Empire Knights charge Halberdiers in the open, fought to the end.

Prints trials per second (best of three, compile time left out) and the Knights' chance to win.
"""

import json
import time
from typing import Any

import numpy as np
from numba import njit, uint64

from python_peers import draw, popcount, with_numba

# A machine word inside compiled code, which has no Python type.
Word = Any
TRIALS = 20_000_000
ATTACKS, HITS, STANDS = 3, 3, 3
STRENGTH = HITS * STANDS


@njit(inline="always")
def heads(word: Word, coins: int) -> Word:
    return np.int64(popcount(word & ((uint64(1) << uint64(coins)) - uint64(1))))  # type: ignore[call-arg]


@njit(inline="always")
def sixes(word: Word, dice: int) -> int:
    """Reads up to nine d6 from 32 bits, by repeated multiplication."""
    count = 0
    for _ in range(dice):
        word = (word & uint64(0xFFFFFFFF)) * uint64(6)
        count += (word >> uint64(32)) == 5
    return count


@njit(inline="always")
def fight(state: Word) -> tuple[Word, int]:
    """Returns 0 for a win, 1 for a draw and 2 for a loss."""
    knights = halberdiers = 0
    bonus = 1
    while True:
        state, word = draw(state)
        hits = heads(word, (ATTACKS + bonus) * (STANDS - knights // HITS))
        # A hit that also beats a 4+ save is two heads.
        taken = heads((word >> uint64(32)) & (word >> uint64(48)), ATTACKS * (STANDS - halberdiers // HITS))
        state, word = draw(state)
        saved = sixes(word, min(hits, 9)) + sixes(word >> uint64(32), hits - 9)
        dealt, taken = min(hits - saved, STRENGTH - halberdiers), min(taken, STRENGTH - knights)
        halberdiers, knights = halberdiers + dealt, knights + taken
        if knights == STRENGTH or halberdiers == STRENGTH:
            return state, 1 + (knights == STRENGTH) - (halberdiers == STRENGTH)
        if dealt <= taken:
            return state, 1 + (dealt < taken)
        bonus = 1 + (dealt - taken) // 3


def main() -> None:
    run = with_numba(fight)
    run(1_000)
    best = float("inf")
    for _ in range(3):
        start = time.perf_counter()
        counts = run(TRIALS)
        best = min(best, time.perf_counter() - start)
    print(json.dumps({"peer": "numba", "trials_per_second": TRIALS / best, "headline": counts[0] / counts.sum()}))


if __name__ == "__main__":
    main()
