"""What an analyst would write instead of warodds: NumPy, and tuned parallel Numba.

Usage: python_peers.py contest|changed-die|length|reserves|pregame [numpy|numba]
Prints one JSON object per peer: trials per second (best of three, compile time
left out, every core offered) and a headline probability to check against.

Workloads, all under the printed rules:
  contest   Chaos v Empire in Attack, no pool dice (6 dice v 3)
  changed-die  the same, with 1s rolled again and 6s that explode
  length    d6 tally to 21
  reserves  6 units, rolled from the end of turn 3, tally first
  pregame   Chaos v Empire, pool 2/1/1/2/1/2/1 each, 18 defending units: seven
            contests, losses, Comms, game length and arrivals (less than the
            full procedure, so a ratio against it understates warodds)
"""

import json
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import numba
import numpy as np
from numba import njit, prange, uint64
from numba.extending import intrinsic

THREADS = numba.get_num_threads()
BATCH = 250_000
POOL = np.array([2, 1, 1, 2, 1, 2, 1])
CHAOS = 3 + POOL + np.array([3, 0, 0, 0, 0, 0, 0])
EMPIRE = 3 + POOL + np.array([0, 0, 1, 1, 0, 1, 0])
COMMS, UNITS = 3, 18


def np_contest(rng: np.random.Generator, n: int) -> np.ndarray:
    margin = rng.binomial(6, 0.5, n) - rng.binomial(3, 0.5, n)
    return np.bincount(margin + 3, minlength=64)


def np_changed_successes(rng: np.random.Generator, n: int, dice: int) -> np.ndarray:
    """After the re-roll, each face but the 1 comes up 7 times in 36."""
    added = rng.negative_binomial(dice, 29 / 36, n)
    return added + rng.binomial(dice, 14 / 29, n)


def np_changed_die(rng: np.random.Generator, n: int) -> np.ndarray:
    won = np_changed_successes(rng, n, 6) > np_changed_successes(rng, n, 3)
    return np.bincount(won, minlength=64)


def np_turns(rng: np.random.Generator, n: int) -> np.ndarray:
    tally = rng.integers(1, 7, (21, n), dtype=np.int8).cumsum(axis=0, dtype=np.int8)
    return (tally < 21).sum(axis=0) + 1


def np_length(rng: np.random.Generator, n: int) -> np.ndarray:
    return np.bincount(np_turns(rng, n), minlength=64)


def np_reserves(rng: np.random.Generator, n: int) -> np.ndarray:
    late = rng.geometric(1 / 3, (6, n)) > np_turns(rng, n) - 3
    return np.bincount(late.sum(axis=0), minlength=64)


def np_pregame(rng: np.random.Generator, n: int) -> np.ndarray:
    margin = rng.binomial(CHAOS, 0.5, (n, 7)) - rng.binomial(EMPIRE, 0.5, (n, 7))
    attack = margin[:, 0]
    side = np.where(attack == 0, rng.integers(0, 2, n) * 2 - 1, np.sign(attack))
    lost = rng.binomial(UNITS, np.minimum((np.abs(attack) + 1) // 2, 2) / 6)
    comms = margin[:, COMMS] * side
    lost = np.clip(lost + ((comms > 0) & (comms < 5)) - (comms < 0), 0, UNITS)
    stay = np.where(comms <= -5, 1 / 2, 2 / 3) ** (np_turns(rng, n) - 3)
    return np.bincount(rng.binomial(lost, stay), minlength=64)


@intrinsic
def popcount(_context, _value):  # type: ignore[no-untyped-def]
    return uint64(uint64), lambda _c, builder, _s, args: builder.ctpop(args[0])


@njit(inline="always")
def draw(state):  # type: ignore[no-untyped-def]
    """SplitMix64: its one word of state stays in a register."""
    state += uint64(0x9E3779B97F4A7C15)
    z = (state ^ (state >> uint64(30))) * uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> uint64(27))) * uint64(0x94D049BB133111EB)
    return state, z ^ (z >> uint64(31))


@njit(inline="always")
def d6(state):  # type: ignore[no-untyped-def]
    state, z = draw(state)
    return state, np.int64(((z >> uint64(32)) * uint64(6)) >> uint64(32)) + 1


@njit(inline="always")
def margin_of(state, a, b):  # type: ignore[no-untyped-def]
    state, z = draw(state)
    mine = popcount(z & ((uint64(1) << uint64(a)) - uint64(1)))
    theirs = popcount((z >> uint64(32)) & ((uint64(1) << uint64(b)) - uint64(1)))
    return state, np.int64(mine) - np.int64(theirs)


@njit(inline="always")
def turns_of(state):  # type: ignore[no-untyped-def]
    tally = turns = 0
    while tally < 21:
        state, roll = d6(state)
        tally += roll
        turns += 1
    return state, turns


@njit(inline="always")
def never_arrive(state, units, turns, needs):  # type: ignore[no-untyped-def]
    for _ in range(turns - 3):
        for _ in range(units):
            state, roll = d6(state)
            units -= roll >= needs
    return state, units


@njit(inline="always")
def nb_contest(state):  # type: ignore[no-untyped-def]
    state, margin = margin_of(state, 6, 3)
    return state, margin + 3


@njit(inline="always")
def changed_successes(state, dice):  # type: ignore[no-untyped-def]
    """One word gives a die both its throws, so only the end of the pool is a branch."""
    successes = 0
    while dice > 0:
        state, z = draw(state)
        first = np.int64(((z >> uint64(32)) * uint64(6)) >> uint64(32))
        second = np.int64(((z & uint64(0xFFFFFFFF)) * uint64(6)) >> uint64(32))
        face = 1 + (second if first == 0 else first)
        successes += face >= 4
        dice -= face < 6
    return state, successes


@njit(inline="always")
def nb_changed_die(state):  # type: ignore[no-untyped-def]
    state, mine = changed_successes(state, 6)
    state, theirs = changed_successes(state, 3)
    return state, np.int64(mine > theirs)


@njit(inline="always")
def nb_reserves(state):  # type: ignore[no-untyped-def]
    state, turns = turns_of(state)
    return never_arrive(state, 6, turns, 5)


@njit(inline="always")
def nb_pregame(state):  # type: ignore[no-untyped-def]
    attack = comms = 0
    for s in range(7):
        state, margin = margin_of(state, CHAOS[s], EMPIRE[s])
        attack = margin if s == 0 else attack
        comms = margin if s == COMMS else comms
    state, coin = d6(state)
    if attack < 0 or (attack == 0 and coin > 3):
        comms = -comms
    needs, lost = 7 - min((abs(attack) + 1) // 2, 2), 0
    for _ in range(UNITS):
        state, roll = d6(state)
        lost += roll >= needs
    lost = min(max(lost + (0 < comms < 5) - (comms < 0), 0), UNITS)
    state, turns = turns_of(state)
    return never_arrive(state, lost, turns, 4 if comms <= -5 else 5)


def with_numba(trial: Callable) -> Callable[[int], np.ndarray]:
    @njit(parallel=True)
    def run(n):  # type: ignore[no-untyped-def]
        counts = np.zeros((THREADS, 64), np.int64)
        for thread in prange(THREADS):
            state = draw(uint64(thread + 1))[1]
            local = np.zeros(64, np.int64)
            for _ in range(n // THREADS):
                state, outcome = trial(state)
                local[outcome] += 1
            counts[thread] = local
        return counts.sum(axis=0)

    return run


def with_numpy(batch: Callable) -> Callable[[int], np.ndarray]:
    def run(n: int) -> np.ndarray:
        with ThreadPoolExecutor(THREADS) as pool:
            return np.sum(list(pool.map(lambda i: batch(np.random.default_rng(i), BATCH), range(n // BATCH))), axis=0)

    return run


# workload: NumPy batch, Numba trial, outcomes that make up the headline, Numba trials
WORKLOADS = {
    "contest": (np_contest, nb_contest, slice(4, None), 400_000_000),
    "changed-die": (np_changed_die, nb_changed_die, slice(1, 2), 20_000_000),
    "length": (np_length, turns_of, slice(6, 8), 40_000_000),
    "reserves": (np_reserves, nb_reserves, slice(0, 1), 10_000_000),
    "pregame": (np_pregame, nb_pregame, slice(0, 1), 10_000_000),
}


def measure(workload: str, peer: str) -> dict:
    batch, trial, headline, trials = WORKLOADS[workload]
    run, trials = (with_numba(trial), trials) if peer == "numba" else (with_numpy(batch), 4_000_000)
    run(2 * BATCH)
    best = float("inf")
    for _ in range(3):
        start = time.perf_counter()
        counts = run(trials)
        best = min(best, time.perf_counter() - start)
    share = float(counts[headline].sum() / counts.sum())
    return {"workload": workload, "peer": peer, "trials_per_second": trials / best, "headline": share}


if __name__ == "__main__":
    for name in sys.argv[2:] or ["numpy", "numba"]:
        print(json.dumps(measure(sys.argv[1], name)))
