//! The exact engine: every result of every roll, with its probability.

use std::collections::BTreeMap;

use super::dice::{UNREACHABLE, chance_of};
use super::die::Reading;
use super::walk::{Replay, Splitter, Walked, walk};
use super::{Die, Process, Roll};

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

/// The chance of each result of a roll: from no successes, or from a 1 on every die.
///
/// Exploding dice have no greatest result, so their list stops where the chances become negligible.
pub fn chances(roll: Roll) -> Vec<f64> {
    match roll {
        Roll::Sum { dice, sides, reroll: 0 } => repeat(dice, &vec![1.0 / f64::from(sides); sides as usize]),
        Roll::Sum { dice, sides, reroll } => {
            let die = Die { sides: sides as u8, reroll, ..Die::D6 };
            let by_face: Vec<f64> = die.faces().map(|face| die.chance(|shown| shown == face)).collect();
            repeat(dice, &by_face)
        }
        Roll::Hits { dice, die: Die::D6, need, save } => binomial(dice, chance_of(need) * chance_unsaved(save)),
        Roll::Hits { dice, die, need, save } => {
            let mut chances = repeat(dice, &after_saves(successes_of_one(die, need), save));
            while die.explode > 0 && chances.last().is_some_and(|&chance| chance < NEGLIGIBLE) {
                chances.pop();
            }
            chances
        }
    }
}

fn chance_unsaved(save: i32) -> f64 {
    chance_of(UNREACHABLE + 1 - save)
}

fn after_saves(by_successes: Vec<f64>, save: i32) -> Vec<f64> {
    if save >= UNREACHABLE {
        return by_successes;
    }
    let mut unsaved = vec![0.0; by_successes.len()];
    for (successes, chance) in (0..).zip(by_successes) {
        let shares = binomial(successes, chance_unsaved(save));
        unsaved.iter_mut().zip(shares).for_each(|(sum, share)| *sum += chance * share);
    }
    unsaved
}

/// The chance of each number of successes from one die and all the dice that it adds.
fn successes_of_one(die: Die, need: i32) -> Vec<f64> {
    let by_successes = |explodes: bool| {
        [0, 1, 2].map(|successes| die.chance(|face| die.read(face, need) == Reading { successes, explodes }))
    };
    let (stopping, exploding) = (by_successes(false), by_successes(true));
    let mut stopped = Vec::new();
    // By the successes so far: the chance that another die is still to be thrown.
    let mut going_on = vec![1.0];
    while going_on.iter().sum::<f64>() >= NEGLIGIBLE {
        let stopping_now = convolve(&going_on, &stopping);
        stopped.resize(stopping_now.len(), 0.0);
        stopped.iter_mut().zip(stopping_now).for_each(|(sum, chance)| *sum += chance);
        going_on = convolve(&going_on, &exploding);
    }
    while stopped.last() == Some(&0.0) {
        stopped.pop();
    }
    stopped
}

fn repeat(dice: i32, die: &[f64]) -> Vec<f64> {
    (0..dice).fold(vec![1.0], |so_far, _| convolve(&so_far, die))
}

/// The chances of the sum of two independent numbers, each counted from 0.
pub fn convolve(first: &[f64], second: &[f64]) -> Vec<f64> {
    let mut sums = vec![0.0; first.len() + second.len() - 1];
    for (start, chance) in first.iter().enumerate() {
        sums[start..].iter_mut().zip(second).for_each(|(sum, other)| *sum += chance * other);
    }
    sums
}

impl Splitter for Exact {
    type Weight = f64;

    fn split(&mut self, roll: Roll, weight: f64, shares: &mut Vec<(i32, f64)>) {
        let chances = self.0.entry(roll).or_insert_with(|| chances(roll));
        let possible = (roll.least()..).zip(chances.iter()).filter(|(_, chance)| **chance > 0.0);
        shares.extend(possible.map(|(result, chance)| (result, weight * chance)));
    }

    fn is_negligible(weight: f64) -> bool {
        weight < NEGLIGIBLE
    }
}
