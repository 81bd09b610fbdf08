//! The positions of many battles and how each ended, from which a script fits `search`'s evaluation.

use rayon::prelude::*;

use super::Series;
use crate::battle::{self, Deal};
use crate::chance::GameDice;
use crate::generals::search::{Features, Search};
use crate::side::Side;

/// The start of one player's turn, and his lead at the end of that battle.
pub struct Position {
    pub features: Features,
    pub lead: f64,
}

/// Every position of some battles with `standard` on both sides.
pub fn play(series: &Series, seed: u64, battles: u64) -> Vec<Position> {
    let rows = |number: u64| {
        let mut watchers = Side::BOTH.map(|side| {
            let mut watcher = Search::new(side, &series.players[Side::First].weights, GameDice::new(seed, number, 0));
            watcher.positions = Some(Vec::new());
            watcher
        });
        let [first, second] = &mut watchers;
        let deal = Deal { seed, number, attacker: Side::First, effects: &series.effects };
        let (_, outcome, _) =
            battle::play(&series.terms[number as usize % series.terms.len()], deal, [first, second], false);
        let of_side = |side: Side| {
            let lead = outcome.lead * f64::from(side.sign());
            watchers[side].positions.iter().flatten().map(move |&features| Position { features, lead })
        };
        Side::BOTH.into_iter().flat_map(of_side).collect::<Vec<_>>()
    };
    (0..battles).into_par_iter().flat_map_iter(rows).collect()
}
