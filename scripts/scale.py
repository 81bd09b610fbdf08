"""Measures time and memory at the usual size and at ten times it, then tries each limit under a cap on both.

Needs `cargo build --release` and GNU time.
"""

import resource
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from measuring import BINARY, best_of_three

SECONDS, BYTES = 2, 1 << 30


def write(folder: Path, name: str, text: str) -> Path:
    (folder / name).write_text(text)
    return folder / name


def grow(folder: Path) -> None:
    armies = [write(folder, f"{units}.txt", f"Empire\n{units} Halberdiers\n1 General\n") for units in (20, 200)]
    brigade = "{0} Halberdiers\n{0} Knights\n{1} Hero\n1 General\n"
    hosts = [write(folder, f"host{n}.txt", "Empire\n" + brigade.format(5 * n, n)) for n in (1, 10)]
    sweep = "contest chaos empire --trials 10k --format csv --sweep pool=0..9 --sweep prices.wall=1.."
    pairs = {
        "trials, 100m and 1b": [f"length --trials {trials}" for trials in ("100m", "1b")],
        "sweep, 1,000 and 10,000 cases": [f"{sweep}{last}" for last in (100, 1000)],
        "army, 20 and 200 units": [f"pregame chaos empire --opponent-army {army}" for army in armies],
        "contest, 20 and 200 dice": [
            f"contest chaos empire --trials 100m --set strategy.base_dice={n}" for n in (17, 197)
        ],
        "tally, to 21 and 210": [f"length --trials 100m --set length.target={target}" for target in (21, 210)],
        "fight, 1 and 10 units a side": [f"fight cavalry infantry --units {n} --opponent-units {n}" for n in (1, 10)],
        "battles, 200 and 2,000": [f"battle chaos empire --role alternate --trials {n}" for n in (200, 2000)],
        "battle, 10 and 100 units a side": [
            f"battle empire empire --role alternate --trials 100 --army {army} --opponent-army {army}" for army in hosts
        ],
        "balance, 32 and 320 price draws": [f"balance --price-draws {draws}" for draws in (32, 320)],
    }
    print("| size | seconds | peak MB |\n|---|---|---|")
    for name, commands in pairs.items():
        usual, large = map(best_of_three, commands)
        print(f"| {name} | {usual.seconds:.2f}, {large.seconds:.2f} | {usual.megabytes:.0f}, {large.megabytes:.0f} |")


def cap_memory() -> None:
    resource.setrlimit(resource.RLIMIT_DATA, (BYTES, BYTES))


def refuse(folder: Path) -> None:
    with zipfile.ZipFile(folder / "bomb.rosz", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("bomb.ros", "<roster>" + " " * 200_000_000)
    races = write(folder, "races.toml", "".join(f"[races.race{index}]\n" for index in range(100)))
    nested = write(folder, "nested.toml", "a = " + "[" * 100_000)
    horde = write(folder, "horde.txt", "Empire\n201 Halberdiers\n")
    commands = [
        "contest chaos --set strategy.base_dice=201",
        "solve chaos empire --set strategy.pool_size=31",
        "length --set length.target=1001",
        "length --trials 1e14",
        "length --sweep length.target=1..1000 --sweep prices.wall=1..101",
        "length --sweep prices.wall=1..2000000000",
        f"length --rules {races}",
        f"length --rules {nested}",
        f"length --rules {write(folder, 'large.toml', '#' * 10_000_001)}",
        f"army {horde}",
        f"army {folder / 'bomb.rosz'}",
    ]
    for command in commands:
        words = [BINARY, *command.split()]
        done = subprocess.run(
            words, capture_output=True, text=True, timeout=SECONDS, preexec_fn=cap_memory, check=False
        )
        if done.returncode != 2 or "limit" not in done.stderr:
            sys.exit(f"`{command}` was not refused by name: {done.stderr}")
    print(f"\nAll {len(commands)} limits were refused within {SECONDS} s and {BYTES >> 20} MB.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        grow(Path(scratch))
        refuse(Path(scratch))
