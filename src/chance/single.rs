//! Dice thrown one by one, for a single game.

use rand::{Rng, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

use super::stream::index_below;
use super::{Dice, Die, Roll};

/// A source of single faces. How they make up a `Roll` is written here, once, for all such sources.
pub(super) trait Faces {
    /// Uniform from 1 to `sides`.
    fn face(&mut self, sides: i32) -> i32;

    /// The faces that follow belong to a new handful of dice.
    fn start_pool(&mut self) {}

    #[inline(always)]
    fn throw(&mut self, roll: Roll) -> i32 {
        self.start_pool();
        match roll {
            Roll::Hits { dice, die, need, save } => {
                let hits = match die {
                    Die::D6 => self.count(dice, need),
                    _ => (0..dice).map(|_| self.successes_of_one(die, need)).sum(),
                };
                if save > 6 {
                    return hits;
                }
                self.start_pool();
                hits - self.count(hits, save)
            }
            Roll::Sum { dice, sides, reroll } => (0..dice).map(|_| self.standing_face(sides, reroll)).sum(),
        }
    }

    #[inline(always)]
    fn count(&mut self, dice: i32, need: i32) -> i32 {
        (0..dice).map(|_| i32::from(self.face(6) >= need)).sum()
    }

    #[inline(always)]
    fn standing_face(&mut self, sides: i32, reroll: u8) -> i32 {
        let first = self.face(sides);
        if first <= reroll.into() { self.face(sides) } else { first }
    }

    fn successes_of_one(&mut self, die: Die, need: i32) -> i32 {
        let mut successes = 0;
        loop {
            let reading = die.read(self.standing_face(die.sides.into(), die.reroll), need);
            successes += reading.successes as i32;
            if !reading.explodes {
                return successes;
            }
        }
    }
}

/// The dice of one game. They never allocate, and fall the same way on every platform.
#[derive(Debug, Clone)]
pub struct GameDice(Xoshiro256PlusPlus);

impl GameDice {
    /// Each `game` of a run has its own stream for each `purpose`, so that one use of the dice never shifts another.
    pub fn new(seed: u64, game: u64, purpose: u64) -> Self {
        let scramble = |word: u64| SplitMix64::seed_from_u64(word).next_u64();
        Self(Xoshiro256PlusPlus::seed_from_u64(scramble(scramble(scramble(seed) ^ game) ^ purpose)))
    }

    /// Uniform in `0..bound`, which must not be empty.
    #[inline(always)]
    pub fn index(&mut self, bound: usize) -> usize {
        index_below(&mut self.0, bound)
    }

    /// Uniform in `[0, 1)`.
    #[inline(always)]
    pub fn fraction(&mut self) -> f32 {
        (self.0.next_u64() >> 40) as f32 / (1u32 << 24) as f32
    }
}

impl Faces for GameDice {
    #[inline(always)]
    fn face(&mut self, sides: i32) -> i32 {
        1 + self.index(sides as usize) as i32
    }
}

impl Dice for GameDice {
    #[inline(always)]
    fn roll(&mut self, roll: Roll) -> i32 {
        self.throw(roll)
    }
}
