"""The yardstick for whole battles: OpenSpiel plays backgammon between two uniform random bots, on one core."""

import json
import time

import pyspiel

GAMES = 1_000


def games_a_second() -> float:
    game = pyspiel.load_game("backgammon")
    bots = [pyspiel.make_uniform_random_bot(player, player) for player in (0, 1)]
    start = time.process_time()
    for seed in range(GAMES):
        pyspiel.evaluate_bots(game.new_initial_state(), bots, seed)
    return GAMES / (time.process_time() - start)


if __name__ == "__main__":
    print(json.dumps({"peer": "open_spiel", "trials_per_second": max(games_a_second() for _ in range(3))}))
