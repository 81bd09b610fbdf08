#!/usr/bin/env python3
"""Remakes whatever is measured in too many battles for the test suite.

    scripts/measure_battles.py prices          # the built-in price list; build again afterwards
    scripts/measure_battles.py studies [NAME]  # experiments/battles/, into reports/battles/

Each result is stamped with a checksum of what it was made from, which tests/product/battles.rs makes again.
"""

import argparse
import json
import re
import subprocess
import zlib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PRICES = ROOT / "src/rules/data/prices-measured.toml"
RULES = ROOT / "src/rules/data/strategy.toml"
# Battles whose results change if anything about a battle does. They use no prices.
GOLDEN = (ROOT / "tests/golden-battles.txt").read_text().splitlines()


def run(binary: str, *arguments: str) -> bytes:
    return subprocess.run([binary, *arguments], check=True, stdout=subprocess.PIPE, cwd=ROOT).stdout


def golden_hash(binary: str) -> str:
    return f"{zlib.crc32(b''.join(run(binary, *line.split()) for line in GOLDEN)):08x}"


def remake_prices(binary: str, battles: int) -> None:
    answer = run(binary, "prices", "--trials", str(battles), "--format", "json", "--save", str(PRICES), "--force")
    PRICES.write_text(f"{PRICES.read_text()}\n# Golden hash: {golden_hash(binary)}\n")
    scale = next(row["estimate"] for row in json.loads(answer)["rows"] if row["metric"] == "win_rate_scale")
    RULES.write_text(re.sub(r"win_rate_scale = \d+", f"win_rate_scale = {scale:.0f}", RULES.read_text()))


def remake_studies(binary: str, names: list[str]) -> None:
    for study in sorted((ROOT / "experiments/battles").glob("*.toml")):
        if names and study.stem not in names:
            continue
        folder = f"reports/battles/{study.stem}"
        print(run(binary, "run", str(study.relative_to(ROOT)), "--out", folder).decode(), flush=True)
        # The prices carry the golden hash, so this changes with the battle too.
        stamp = zlib.crc32(PRICES.read_bytes() + study.read_bytes())
        (ROOT / f"{folder}.checksum").write_text(f"{stamp:08x}\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("what", choices=["prices", "studies"])
    parser.add_argument("names", nargs="*", help="only these studies")
    parser.add_argument("--battles", type=int, default=1_000_000, help="for the prices")
    parser.add_argument("--binary", default=str(ROOT / "target/release/warodds"))
    options = parser.parse_args()
    if options.what == "prices":
        remake_prices(options.binary, options.battles)
    else:
        remake_studies(options.binary, options.names)


if __name__ == "__main__":
    main()
