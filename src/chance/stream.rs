//! One block's random bits, and how they become exactly fair dice.

use fearless_simd::Level;
use rand::{Rng, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

use super::kernel::{LANES, Lanes, VECTOR_BITS};

pub struct Stream {
    pub(super) lanes: Lanes,
    scalar: Xoshiro256PlusPlus,
}

impl Stream {
    pub fn new(seed: u64, block: u64) -> Self {
        Self::at_level(Level::new(), seed, block)
    }

    /// Each block seeds its nine generators from its own stretch of one SplitMix64 sequence, so none share a state.
    pub(super) fn at_level(level: Level, seed: u64, block: u64) -> Self {
        const SPLITMIX_STEP: u64 = 0x9e37_79b9_7f4a_7c15;
        const WORDS_A_BLOCK: u64 = 4 * (LANES as u64 + 1);
        let origin = SplitMix64::seed_from_u64(seed).next_u64();
        let skipped = block.wrapping_mul(WORDS_A_BLOCK).wrapping_mul(SPLITMIX_STEP);
        let mut seeds = SplitMix64::seed_from_u64(origin.wrapping_add(skipped));
        let lanes = Lanes::new(level, || seeds.next_u64());
        Self { lanes, scalar: Xoshiro256PlusPlus::from_rng(&mut seeds) }
    }

    /// Uniform in `0..bound`, by rejection.
    pub fn index(&mut self, bound: usize) -> usize {
        let mask = (bound as u64).next_power_of_two() - 1;
        loop {
            let candidate = (self.scalar.next_u64() & mask) as usize;
            if candidate < bound {
                return candidate;
            }
        }
    }

    /// Puts the items in a random order, each order as likely as any other.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, index_below(&mut self.scalar, last + 1));
        }
    }

    /// Each of `trials` trials picks one option, by their `weights`. Returns how many picked each.
    pub fn pick_each(&mut self, trials: u64, weights: &[f64]) -> Vec<u64> {
        const SIDES: u64 = 1 << 53;
        let mut undecided = trials;
        let pick = |option: usize| {
            let share = weights[option] / weights[option..].iter().sum::<f64>();
            let picked = self.below(undecided, (share * SIDES as f64) as u64, SIDES);
            undecided -= picked;
            picked
        };
        (0..weights.len()).map(pick).collect()
    }

    /// Uniform in `[0, 1)`.
    pub fn fraction(&mut self) -> f64 {
        (self.scalar.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// Rolls `dice` dice of `sides` sides and counts those that land on the first `faces` faces.
    ///
    /// Each die is a uniform number in [0, 1) whose binary digits are flipped one by one, only until it is known to
    /// lie below or above `faces / sides`. That is exactly fair, and costs one bit for a 4+ and two on average else.
    pub(super) fn below(&mut self, dice: u64, faces: u64, sides: u64) -> u64 {
        if faces >= sides {
            return dice;
        }
        let (mut below, mut open, mut rest) = (0, dice, faces);
        while open != 0 && rest != 0 {
            let still_open = self.heads(open);
            rest *= 2;
            if rest >= sides {
                rest -= sides;
                below += open - still_open;
            }
            open = still_open;
        }
        below
    }

    fn heads(&mut self, coins: u64) -> u64 {
        let vectors = coins / VECTOR_BITS;
        let mut heads = if vectors == 0 { 0 } else { self.lanes.heads(vectors) };
        let mut left = coins % VECTOR_BITS;
        while left > 0 {
            let taken = left.min(64);
            heads += u64::from((self.scalar.next_u64() >> (64 - taken)).count_ones());
            left -= taken;
        }
        heads
    }
}

/// Uniform in `0..bound`, by Lemire's method: scale a random word, and reject the few that would favour some results.
#[inline(always)]
pub(super) fn index_below(generator: &mut Xoshiro256PlusPlus, bound: usize) -> usize {
    let bound = bound as u64;
    loop {
        let scaled = u128::from(generator.next_u64()) * u128::from(bound);
        let remainder = scaled as u64;
        if remainder >= bound || remainder >= bound.wrapping_neg() % bound {
            return (scaled >> 64) as usize;
        }
    }
}
