//! The exact engine: every result of every roll, with its probability.

use std::collections::BTreeMap;

use super::dice::{UNREACHABLE, chance_of};
use super::walk::{Replay, Splitter, Walked, walk};
use super::{Process, Roll};

/// Steps played before giving up: about half a second.
const BUDGET: u64 = 6_000_000;
/// States less likely than this are dropped, which is how an endless loop ends.
const NEGLIGIBLE: f64 = 1e-18;

#[derive(Default)]
pub struct Exact(BTreeMap<Roll, Vec<f64>>);

pub type ExactDice<'a> = Replay<'a, Exact>;

/// The odds of a process, or `None` where it has too many states.
pub fn solve<P: Process>(process: &P) -> Option<Walked<P, f64>> {
    walk(process, &mut Exact::default(), 1.0, BUDGET)
}

/// Lends `play` dice on which it can call `each_branch` as often as one budget allows.
pub fn with_dice<T>(play: impl FnOnce(&mut ExactDice) -> T) -> T {
    play(&mut Replay::new(&mut Exact::default(), BUDGET))
}

/// The chance of each number of successes among `dice` tries.
pub fn binomial(dice: i32, success: f64) -> Vec<f64> {
    repeat(dice, &[1.0 - success, success])
}

fn repeat(dice: i32, die: &[f64]) -> Vec<f64> {
    (0..dice).fold(vec![1.0], |so_far, _| {
        let mut next = vec![0.0; so_far.len() + die.len() - 1];
        for (total, chance) in so_far.iter().enumerate() {
            next[total..].iter_mut().zip(die).for_each(|(sum, face)| *sum += chance * face);
        }
        next
    })
}

impl Splitter for Exact {
    type Weight = f64;

    fn split(&mut self, roll: Roll, weight: f64, shares: &mut Vec<(i32, f64)>) {
        let chances = self.0.entry(roll).or_insert_with(|| match roll {
            Roll::Hits { dice, need, save } => binomial(dice, chance_of(need) * chance_of(UNREACHABLE + 1 - save)),
            Roll::Sum { dice, sides } => repeat(dice, &vec![1.0 / f64::from(sides); sides as usize]),
        });
        let least = if let Roll::Sum { dice, .. } = roll { dice } else { 0 };
        let possible = (least..).zip(chances.iter()).filter(|(_, chance)| **chance > 0.0);
        shares.extend(possible.map(|(result, chance)| (result, weight * chance)));
    }

    fn is_negligible(weight: f64) -> bool {
        weight < NEGLIGIBLE
    }
}
