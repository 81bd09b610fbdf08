//! The search for a small edit to the racial table that narrows the spread.
//!
//! Twin races hide each other: moving a die of one leaves the spread where it was. So the search is annealing, which
//! takes steps that gain nothing and backs out of old ones, and not greedy.

mod edits;
mod solved;

pub use edits::{Bounds, Edits, Move, apply};
use itertools::Itertools;
pub use solved::SolvedPairings;

use super::allocation::RaceDice;
use crate::chance::{Engine, Stream};
use crate::error::Result;

/// Games already solved beyond which the search keeps to the pairings that it knows. The printed races never get there.
const PAIRING_BUDGET: usize = 6_000;
/// Pairings looked up in a whole search, which bounds its time for any number of races.
const LOOK_UPS: usize = 6_000_000;
const RESTARTS: usize = 4;
/// A move has to narrow the spread by this share to earn its place.
const COST_OF_A_MOVE: f64 = 0.002;
/// At its start, the search accepts a step that widens the spread by up to this share.
const WIDEST_STEP_BACK: f64 = 0.05;

pub struct Search<'a> {
    edits: &'a Edits,
    solved: SolvedPairings<'a>,
    /// The mean spread of the table as it is.
    before: f64,
    /// The most pairings that may be solved in all.
    budget: usize,
}

#[derive(Clone)]
struct Candidate {
    table: Vec<RaceDice>,
    cost: f64,
}

impl<'a> Search<'a> {
    pub fn new(edits: &'a Edits, mut solved: SolvedPairings<'a>) -> Result<Self> {
        let before = solved.mean_spread(&edits.original)?;
        Ok(Self { edits, before, budget: solved.count() + PAIRING_BUDGET, solved })
    }

    fn candidate(&mut self, table: Vec<RaceDice>) -> Result<Candidate> {
        let moves = self.edits.moves_to(&table).len() as f64;
        let cost = self.solved.mean_spread(&table)? + COST_OF_A_MOVE * self.before * moves;
        Ok(Candidate { table, cost })
    }

    /// The best edit found of at most so many moves, in an order that makes every early stop a good one.
    pub fn run(&mut self, most_moves: usize, stream: &mut Stream, engine: Engine) -> Result<Vec<Move>> {
        let start = self.candidate(self.edits.start.clone())?;
        let mut best = start.clone();
        let can_improve = self.edits.has_free_race() && most_moves > 0 && start.cost > 0.0;
        let races = start.table.len();
        let steps_a_restart = if can_improve { (LOOK_UPS / RESTARTS / (races * races / 2)).max(200) } else { 0 };
        let mut progress = SearchProgress::new(self, RESTARTS * steps_a_restart, engine);
        for _ in 0..RESTARTS {
            let mut current = start.clone();
            for step in 0..steps_a_restart {
                progress.step(self.solved.count());
                let table = self.edits.neighbour(&current.table, most_moves, stream);
                if table == current.table || !self.edits.allows(&table) || !self.solved.can_afford(&table, self.budget)
                {
                    continue;
                }
                let next = self.candidate(table)?;
                // A random threshold stands in for exp(), whose last bit differs between platforms.
                let time_left = 1.0 - step as f64 / steps_a_restart as f64;
                let step_back = WIDEST_STEP_BACK * self.before * time_left * time_left;
                if next.cost <= current.cost + step_back * stream.fraction() * stream.fraction() {
                    current = next;
                    if current.cost < best.cost - 1e-12 {
                        best = current.clone();
                    }
                }
            }
        }
        self.in_order(self.edits.moves_to(&best.table))
    }

    /// Last comes the move that would be missed least, and so on backwards. Moves that a rule needs come early.
    fn in_order(&mut self, mut moves: Vec<Move>) -> Result<Vec<Move>> {
        for end in (2..=moves.len()).rev() {
            let without = |index: usize| {
                let others = [&moves[..index], &moves[index + 1..end]].concat();
                let table = apply(&self.edits.original, &others);
                let faults = (self.edits.twins(&table).count(), self.edits.races_out_of_bounds(&table));
                self.solved.mean_spread(&table).map(|spread| (faults, spread))
            };
            let outcomes: Vec<_> = (0..end).map(without).try_collect()?;
            let missed_least = outcomes.iter().position_min_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
            moves.swap(missed_least.unwrap_or(0), end - 1);
        }
        Ok(moves)
    }
}

/// Nearly all of a search's time goes on the pairings that it meets for the first time, and those come early. So the
/// bar follows the pairings solved, against the number that the search is likely to meet.
struct SearchProgress<'a> {
    bar: crate::chance::Steps<'a>,
    steps: usize,
    steps_taken: usize,
    solved_at_start: usize,
    likely_pairings: usize,
    /// The time of solving one pairing, in steps of the search.
    steps_a_pairing: usize,
}

impl<'a> SearchProgress<'a> {
    fn new(search: &Search, steps: usize, engine: Engine<'a>) -> Self {
        let rows = search.edits.likely_rows();
        let solved_at_start = search.solved.count();
        let likely_pairings = (rows * (rows - 1) / 2).min(search.budget).saturating_sub(solved_at_start);
        let steps_a_pairing = 3 * search.solved.price_lists();
        let bar = engine.in_steps(steps + likely_pairings * steps_a_pairing);
        Self { bar, steps, steps_taken: 0, solved_at_start, likely_pairings, steps_a_pairing }
    }

    fn step(&mut self, solved: usize) {
        self.steps_taken += 1;
        // Pairings that are never met must not hold the bar back at the end.
        let at_least = self.likely_pairings * self.steps_taken / self.steps;
        let pairings = (solved - self.solved_at_start).clamp(at_least, self.likely_pairings);
        self.bar.advance_to(self.steps_taken + pairings * self.steps_a_pairing);
    }
}
