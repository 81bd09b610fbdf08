//! The simulator's dice: every trial in one state rolls its own dice, all at once.
//!
//! No probability of a pool is ever looked up. Each die of each trial gets its own random bits; the trials are
//! only sorted into heaps by what they have rolled so far, which is what lets one vector roll 512 of them.

use super::dice::faces;
use super::walk::{Replay, Splitter, Walked, walk};
use super::{Dice, Process, Roll, Stream};

impl Stream {
    /// Plays `trials` trials of a process.
    pub fn play<P: Process>(&mut self, process: &P, trials: u64) -> Walked<P, u64> {
        let mut crowd = Crowd { stream: self, heaps: Vec::new() };
        walk(process, &mut crowd, trials, u64::MAX).expect("the simulator has no budget to run out of")
    }

    /// Plays a rule for `trials` trials. Returns each way that it went, with how many trials went that way.
    pub fn branches<T>(&mut self, trials: u64, mut rule: impl FnMut(&mut &mut dyn Dice) -> T) -> Vec<(T, u64)> {
        let (mut crowd, mut branches) = (Crowd { stream: self, heaps: Vec::new() }, Vec::new());
        Replay::new(&mut crowd, u64::MAX).each_branch(trials, |dice| {
            let result = rule(&mut (dice as &mut dyn Dice));
            branches.push((result, dice.weight()));
        });
        branches
    }

    fn wounds(&mut self, dice: u64, need: i32, save: i32) -> u64 {
        let hits = self.below(dice, faces(need), 6);
        hits - self.below(hits, faces(save), 6)
    }

    /// Rolls `dice` dice with one side for each heap, and adds each to the heap that it lands on.
    fn scatter(&mut self, dice: u64, heaps: &mut [u64]) {
        match heaps {
            _ if dice == 0 => {}
            [only] => *only += dice,
            _ => {
                let sides = heaps.len();
                let (low, high) = heaps.split_at_mut(sides / 2);
                let lower = self.below(dice, low.len() as u64, sides as u64);
                self.scatter(lower, low);
                self.scatter(dice - lower, high);
            }
        }
    }
}

struct Crowd<'a> {
    stream: &'a mut Stream,
    /// Trials by their running result.
    heaps: Vec<u64>,
}

impl Splitter for Crowd<'_> {
    type Weight = u64;

    fn split(&mut self, roll: Roll, trials: u64, shares: &mut Vec<(i32, u64)>) {
        let (dice, rise, least) = match roll {
            Roll::Hits { dice, .. } => (dice as usize, 1, 0),
            Roll::Sum { dice, sides } => (dice as usize, sides as usize - 1, dice),
        };
        let Self { stream, heaps } = self;
        heaps.clear();
        heaps.resize(dice * rise + 1, 0);
        match roll {
            // A small crowd is quicker trial by trial, with its pool side by side in one word.
            Roll::Hits { need, save, .. } if trials <= (dice * dice / 2) as u64 => {
                (0..trials).for_each(|_| heaps[stream.wounds(dice as u64, need, save) as usize] += 1);
            }
            _ => {
                heaps[0] = trials;
                // From the top heap down, so that no trial rolls the same die twice.
                for result in (0..dice).flat_map(|rolled| (0..=rolled * rise).rev()) {
                    let rolling = std::mem::take(&mut heaps[result]);
                    match roll {
                        _ if rolling == 0 => {}
                        Roll::Sum { .. } => stream.scatter(rolling, &mut heaps[result..=result + rise]),
                        Roll::Hits { need, save, .. } => {
                            let scored = stream.wounds(rolling, need, save);
                            heaps[result] = rolling - scored;
                            heaps[result + 1] += scored;
                        }
                    }
                }
            }
        }
        shares.extend((least..).zip(heaps.iter().copied()).filter(|share| share.1 > 0));
    }

    fn is_negligible(trials: u64) -> bool {
        trials == 0
    }
}
