"""Works out with icepool the figures that the tests mark "icepool". Shares no code with warodds."""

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


def to_the_end(knights: int, halberdiers: int, bonus: int, rounds: int) -> Die:
    """Knights (3/3/4+) against Halberdiers (3/3/6+), from the damage so far. Only the Knights can pursue."""

    def outcome(dealt: int, taken: int) -> Die | int:
        dealt, taken = min(dealt, 9 - halberdiers), min(taken, 9 - knights)
        if halberdiers + dealt == 9 or knights + taken == 9:
            return (halberdiers + dealt == 9) - (knights + taken == 9)
        if dealt <= taken or rounds == 1:
            return (dealt > taken) - (dealt < taken)
        return to_the_end(knights + taken, halberdiers + dealt, 1 + (dealt - taken) // 3, rounds - 1)

    dice = (3 + bonus) * (3 - knights // 3), 3 * (3 - halberdiers // 3)
    return map_dice(outcome, wounds(dice[0], 4, 6), wounds(dice[1], 4, 4)).simplify()


def main() -> None:
    rout = map_dice(lambda hits: (hits @ d6 > 20) if hits < 9 else False, wounds(12, 4))
    figures = {
        "knights v halberdiers, to the end": float(to_the_end(0, 0, 1, 100).probability(1)),
        "the same in Revolution": float(to_the_end(0, 0, 1, 2).probability(1)),
        "plain infantry, the defender with 2 in support (Revolution)": first_round(
            wounds(12, 4), wounds(9, 4), bonus=-2
        ),
        "plain infantry, uphill": first_round(wounds(9, 4), wounds(9, 4)),
        "plain infantry, in a trench": first_round(wounds(9, 3), wounds(9, 4)),
        "plain infantry, icy chill": first_round(wounds(12, 5), wounds(9, 5)),
        "12 shots rout plain infantry": float(rout.probability(True)),
        "3 dice bid against 2": float((3 @ d6 > 2 @ d6).probability(True)),
        "the same by the highest die": float((d6.highest(3) > d6.highest(2)).probability(True)),
        "the assault's attacker wins the first turn": float((2 @ d6 - d6).reroll([0], depth="inf").probability(">", 0)),
        "three traps confuse plain infantry": float(
            (3 @ map_dice(lambda sprung: wounds(3 * sprung, 4), d6 >= 4)).probability(">", 0)
        ),
    }
    for name, figure in figures.items():
        print(f"{name}: {figure}")


if __name__ == "__main__":
    main()
