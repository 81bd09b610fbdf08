"""Works out the figures that the tests of Strategy & Objectives hold warodds to. Shares no code with it.

Dice come from icepool, and equilibria from balance_peer.py. Each figure is looked up by its name in
the files of TESTS, and the script fails if any differs, is missing or has no working here.
"""

import itertools
import re
import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np
from icepool import Die, d, d6
from scipy.optimize import brentq

import balance_peer as peer

ROOT = Path(__file__).resolve().parent.parent
TESTS = ["tests/product/answers_strategy/figures.rs", "src/game/strategy/pregame/tests.rs"]
EMPIRE, CHAOS = peer.RACES[0], peer.RACES[2]
SPREAD_POOL = np.array([2, 1, 1, 2, 1, 2, 1])
ARMY_POINTS = int(peer.UNITS.sum())


def rerolled(sides: int, reroll: int) -> Die:
    return d(sides).reroll(list(range(1, reroll + 1)), depth=1)


def successes(sides: int = 6, reroll: int = 0, double: int = 0, explode: int = 0, need: int = 4) -> Die:
    """Of one die, with all the dice that it adds. Twenty explosions in a row are too rare to matter."""
    face = rerolled(sides, reroll)

    def alone(shown: int) -> int:
        return 2 if double and shown >= double else int(shown >= need)

    def with_added(added: Die) -> Die:
        return face.map(lambda shown: alone(shown) + added if shown >= explode else alone(shown)).simplify()

    die = face.map(alone)
    for _ in range(20 if explode else 0):
        die = with_added(die)
    return die


def wins(own: Die, other: Die) -> float:
    return float((own > other).probability(True))


def game_lengths(die: Die = d6) -> dict[int, float]:
    """A game has a turn if the dice of the turns before it add up to less than 21."""
    reaching = [float(((turn - 1) @ die).probability("<", 21)) for turn in range(1, 23)]
    return {turn: reaching[turn - 1] - reaching[turn] for turn in range(1, 22)}


def still_away(turn: int, die: Die = d6, bonus: int = 0, turn_bonus: int = 0) -> float:
    """The chance that a reserve has failed every roll up to the end of this turn."""
    fails = (die.probability("<", 5 - bonus - turn_bonus * (rolled - 3)) for rolled in range(3, turn + 1))
    return float(np.prod([float(chance) for chance in fails]))


def over_games(figure: Callable[[int], float], die: Die = d6) -> float:
    return sum(chance * figure(turns) for turns, chance in game_lengths(die).items())


def share_missed(bonus: int) -> float:
    return over_games(lambda turns: sum(still_away(turn, bonus=bonus) for turn in range(turns)) / turns)


def dice_figures() -> dict[str, float]:
    plain, everything = successes(), successes(sides=8, reroll=2, double=7, explode=8, need=5)
    chaos_wins = (6 @ plain > 3 @ plain).if_else(1, 0)
    against_anyone = Die(
        [(6 @ plain > int(3 + race[0]) @ plain).if_else(1, 0) for race in np.delete(peer.RACES, 2, axis=0)]
    )
    club = 6 @ chaos_wins + 4 @ (8 @ plain > 5 @ plain).if_else(1, 0)
    return {
        "MEAN_TURNS": over_games(float),
        "SIX_OR_SEVEN_TURNS": over_games(lambda turns: turns in (6, 7)),
        "NEVER_ARRIVES": over_games(lambda turns: still_away(turns - 1)),
        "NEVER_ARRIVES_AT_PLUS_ONE": over_games(lambda turns: still_away(turns - 1, bonus=1)),
        "NEVER_ARRIVES_RESERVES_FIRST": over_games(still_away),
        "MISSED": share_missed(0),
        "MISSED_SOONER": share_missed(1),
        "WINS_ON_D8": wins(6 @ successes(sides=8), 3 @ successes(sides=8)),
        "WINS_REROLLING": wins(6 @ successes(reroll=1), 3 @ successes(reroll=1)),
        "WINS_DOUBLING": wins(6 @ successes(double=6), 3 @ successes(double=6)),
        "WINS_EXPLODING": wins(6 @ successes(explode=6), 3 @ successes(explode=6)),
        "WINS_WITH_EVERY_CHANGE": wins(6 @ everything, 3 @ everything),
        "WINS_WITH_OWN_DIE": wins(3 @ successes(reroll=1, double=6), 6 @ successes(double=6)),
        "MEAN_TURNS_ON_D8_REROLLING": over_games(float, rerolled(8, 2)),
        "NEVER_ARRIVES_WITH_TURN_BONUS": over_games(lambda turns: still_away(turns - 1, turn_bonus=1)),
        "NEVER_ARRIVES_ON_D8_REROLLING": over_games(lambda turns: still_away(turns - 1, rerolled(8, 1))),
        "MASSACRE_ON_D8_REROLLING": float((40 * (5 @ rerolled(8, 1))).probability(">=", 750)),
        "NINE_OF_TEN": float((10 @ chaos_wins).probability(">=", 9)),
        "NINE_OF_TEN_AGAINST_ANYONE": float((10 @ against_anyone).probability(">=", 9)),
        "CLUB_EXPECTED_WINS": float(club.mean()),
        "CLUB_NINE_WINS": float(club.probability(">=", 9)),
    }


def advantage(own: np.ndarray, other: np.ndarray, roles: tuple[int, ...] = (1, -1)) -> float:
    """The first side's mean advantage with these dice, in the games in which it attacks (1) or defends (-1)."""
    margins = [int(mine) @ successes() - int(theirs) @ successes() for mine, theirs in zip(own, other, strict=True)]
    chances = np.array([[float(margin.probability(int(value))) for value in peer.MARGINS] for margin in margins])
    total = weight = 0.0
    for role, band in itertools.product(roles, range(3)):
        ends_so = (np.minimum(peer.BANDS, 2) == band) & (role * peer.MARGINS >= 0)
        chance = chances[0] @ ends_so * (0.5 if band == 0 else 1)
        for_attacker = -100 + band / 6 * ARMY_POINTS * peer.MISSED + (chances[1:, ::role] * peer.worths(band / 6)).sum()
        # A defender's +1 from Comms also hurries the hero whom the attacker's Espionage delayed.
        hurried = chances[3] @ (role * peer.MARGINS <= -5) * (chances[5] @ (role * peer.MARGINS >= 3))
        total += chance * role * (for_attacker - hurried * 80 * (peer.MISSED - peer.MISSED_SOONER))
        weight += chance
    return total / weight


def standings(attacker_role: float = -100) -> np.ndarray:
    return peer.standings(peer.tables(attacker_role))


def chaos_lead(attacker_role: float) -> float:
    found = standings(attacker_role)
    return float(found[2] - np.delete(found, [2, 12]).max())


def by_contests() -> np.ndarray:
    """Payoffs as in `peer.tables`, where each contest won is worth 1."""
    signs = peer.margin_chances() @ np.sign(peer.MARGINS)
    return np.broadcast_to(signs, (7, *signs.shape, *signs.shape))


def balance_figures() -> dict[str, float]:
    def solve(payoff: np.ndarray, cap: int = peer.POOL) -> float:
        pools = peer.allocations()
        pools = pools[pools.max(axis=1) <= peer.BASE + cap]
        return peer.value(payoff, pools + CHAOS, pools + EMPIRE)

    stated, base = standings(), peer.BASE
    # A winner by 1-2 would rather defend; only a wider win pays for the role.
    margin = 6 @ successes() - 3 @ successes()
    attacks = margin.map(lambda won_by: d(2) == 1 if won_by == 0 else won_by > 2 or -2 <= won_by < 0)
    return {
        "ADVANTAGE": advantage(base + CHAOS, base + EMPIRE),
        "ADVANTAGE_WITH_SPREAD_POOLS": advantage(base + CHAOS + SPREAD_POOL, base + EMPIRE + SPREAD_POOL),
        "ADVANTAGE_AS_ATTACKER": advantage(base + CHAOS, base + EMPIRE, (1,)),
        "ADVANTAGE_AS_DEFENDER": advantage(base + CHAOS, base + EMPIRE, (-1,)),
        "ATTACKS_WHEN_CHOOSING": float(attacks.probability(True)),
        "SOLVED": solve(peer.tables()),
        "SOLVED_WITH_ROLE_AT_0": solve(peer.tables(0)),
        "SOLVED_WITH_ROLE_AT_MINUS_200": solve(peer.tables(-200)),
        "SOLVED_WITH_CAP_OF_4": solve(peer.tables(), cap=4),
        "SOLVED_BY_CONTESTS": solve(by_contests()),
        "CHAOS_STANDING": stated[2],
        "BRETONNIA_STANDING": stated[8],
        "SPREAD": float(np.ptp(stated)),
        "CHAOS_LEAD_ENDS": brentq(chaos_lead, -175, -100, xtol=1e-3),
    }


def main() -> None:
    source = "".join((ROOT / name).read_text() for name in TESTS)
    tested = dict(re.findall(r"const (\w+): f64 = (-?[\d_.]+);", source))
    worked = dice_figures() | balance_figures()
    faults = [f"{name} has no working" for name in tested.keys() - worked.keys()]
    for name, figure in worked.items():
        print(f"{name}: {figure:.9f}")
        written = tested.get(name, "nan").replace("_", "")
        last_place = 10.0 ** -len(written.partition(".")[2])
        if not abs(figure - float(written)) <= last_place:
            faults.append(f"{name} is {figure}, but the tests have {written}")
    for name, figure in [("MISSED", peer.MISSED), ("MISSED_SOONER", peer.MISSED_SOONER)]:
        if abs(worked[name] - figure) > 1e-6:
            faults.append(f"{name} is {worked[name]}, but balance_peer.py has {figure}")
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
