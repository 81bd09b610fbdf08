"""Works out with icepool the figures that the tests mark "icepool", and checks that the tests hold them.

It shares no code with warodds.
"""

import re
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from icepool import Die, d6
from icepool import map as map_dice


def wounds(dice: int, need: int, save: int = 7) -> Die:
    return dice @ ((d6 >= need) & (d6 < save))


def first_round(charger: Die, defender: Die, strengths: tuple[int, int] = (9, 9), bonus: int = 0) -> list[float]:
    def result(dealt: int, taken: int) -> int:
        wiped_out = (dealt >= strengths[1]) - (taken >= strengths[0])
        lead = wiped_out if dealt >= strengths[1] or taken >= strengths[0] else dealt - taken + bonus
        return (lead > 0) - (lead < 0)

    results = map_dice(result, charger, defender)
    return [round(float(results.probability(outcome)), 9) for outcome in (1, 0, -1)]


@dataclass(frozen=True)
class Unit:
    attacks: int
    hits: int
    save: int
    stands: int = 3
    pursues: bool = True
    dies_if_beaten: bool = False
    fears: bool = False
    regenerates: bool = False
    support: int = 0

    def left(self, damage: int) -> int:
        return self.stands - damage // self.hits


@cache
def fight(units: tuple[Unit, Unit], damage: tuple[int, int], bonus: tuple[int, int], rounds: int, shot: int = 0) -> Die:
    """1 if the charger wins in the end, -1 if it loses. `shot` is the hits that it took on the way in."""
    room = [unit.stands * unit.hits - taken for unit, taken in zip(units, damage, strict=True)]
    if room[0] <= 0:
        return Die([-1])

    def outcome(dealt: int, taken: int) -> Die | int:
        hits = min(taken, room[0]), min(dealt, room[1])
        after = [damage[side] + hits[side] for side in (0, 1)]
        if hits[0] == room[0] or hits[1] == room[1]:
            return (hits[1] == room[1]) - (hits[0] == room[0])
        # The original edition counts support after casualties; a share of it goes with each stand lost.
        support = [-(-unit.support * unit.left(after[side]) // unit.stands) for side, unit in enumerate(units)]
        lead = hits[1] + support[0] - hits[0] - shot - support[1]
        winner = int(lead < 0)
        if lead == 0 or rounds == 1 or not units[winner].pursues or units[1 - winner].dies_if_beaten:
            return (lead > 0) - (lead < 0)
        healed = [hurt - (unit.regenerates and hurt % unit.hits > 0) for unit, hurt in zip(units, after, strict=True)]
        pursuit = 1 + abs(lead) // 3
        return fight(units, (healed[0], healed[1]), (0, pursuit) if winner else (pursuit, 0), rounds - 1)

    dice = [(unit.attacks + bonus[side] - unit.fears) * unit.left(damage[side]) for side, unit in enumerate(units)]
    return map_dice(outcome, wounds(dice[0], 4, units[1].save), wounds(dice[1], 4, units[0].save)).simplify()


def charge(charger: Unit, defender: Unit, rounds: int = 100, on_the_way: Die | None = None) -> float:
    def after(hits: int) -> Die:
        return fight((charger, defender), (hits, 0), (1, 0), rounds, hits)

    return float((Die([0]) if on_the_way is None else on_the_way).map(after).probability(1))


def fights() -> dict[str, float | list[float]]:
    knights, plain = Unit(3, 3, 4), Unit(3, 3, 7)
    halberdiers, elves = Unit(3, 3, 6, pursues=False), Unit(3, 3, 6, pursues=False)
    cannon = Unit(1, 2, 7, stands=2, pursues=False, dies_if_beaten=True)
    lobber = Unit(1, 3, 7, stands=1, pursues=False, dies_if_beaten=True)
    return {
        "knights v halberdiers": charge(knights, halberdiers),
        "the same in Revolution": charge(knights, halberdiers, rounds=2),
        "ghouls v a giant": charge(Unit(4, 3, 7, fears=True), Unit(8, 8, 5, stands=1)),
        "knights v Dark Elf crossbowmen": charge(knights, elves, on_the_way=wounds(3, 4, 4)),
        "knights v cannon": charge(knights, cannon, on_the_way=wounds(4, 4, 4)),
        "knights v a rock lobber": charge(knights, lobber),
        "clanrats v knights": charge(Unit(3, 3, 6), knights),
        "knights v eagles": charge(Unit(3, 3, 4, pursues=False), Unit(2, 3, 6)),
        "plain infantry v trolls, for two rounds": charge(plain, Unit(5, 3, 5, regenerates=True), rounds=2),
        "plain infantry, the defender with 3 in support": charge(plain, Unit(3, 3, 7, support=3)),
    }


def across_caltrops() -> float:
    """Each of three stands is wounded on 4+. A wound confuses on a 6, which costs an Attack a stand."""

    def after(hits: int, confused: bool) -> Die:
        return fight((Unit(3, 3, 7, fears=confused), Unit(3, 3, 7)), (hits, 0), (1, 0), 1, hits)

    return float(wounds(3, 4).map(lambda hits: (wounds(hits, 6) > 0).map(lambda six: after(hits, six))).probability(1))


def routs(shots: int, pace: int, save: int = 7) -> float:
    return float(wounds(shots, 4, save).map(lambda hits: (hits @ d6 > pace) if hits < 9 else False).probability(True))


def figures() -> dict[str, float | list[float]]:
    return fights() | {
        "plain infantry, the defender with 2 in support (Revolution)": first_round(
            wounds(12, 4), wounds(9, 4), bonus=-2
        ),
        "plain infantry, uphill": first_round(wounds(9, 4), wounds(9, 4)),
        "plain infantry, in a trench": first_round(wounds(9, 3), wounds(9, 4)),
        "plain infantry, icy chill": first_round(wounds(12, 5), wounds(9, 5)),
        "plain infantry across caltrops, first round": across_caltrops(),
        "12 shots rout plain infantry": routs(12, 20),
        "3 dice bid against 2": float((3 @ d6 > 2 @ d6).probability(True)),
        "the same by the highest die": float((d6.highest(3) > d6.highest(2)).probability(True)),
        "the assault's attacker wins the first turn": float((2 @ d6 - d6).reroll([0], depth="inf").probability(">", 0)),
        "three traps confuse plain infantry": float(
            (3 @ map_dice(lambda sprung: wounds(3 * sprung, 4), d6 >= 4)).probability(">", 0)
        ),
    }


def main() -> None:
    tests = "".join(path.read_text() for path in (Path(__file__).parent.parent / "tests" / "product").rglob("*.rs"))
    held = [float(number) for number in re.findall(r"0\.\d{6,}", tests)]
    missing = 0
    for name, figure in figures().items():
        numbers = figure if isinstance(figure, list) else [figure]
        is_held = all(any(abs(number - other) < 1e-6 for other in held) for number in numbers)
        missing += not is_held
        print(f"{name}: {figure}{'' if is_held else ' is in no test'}")
    sys.exit(missing > 0)


if __name__ == "__main__":
    main()
