//! The vector loops: eight xoshiro256++ generators side by side, one random bit to a coin. Numbers only.
//!
//! The lane count is fixed, so every CPU level gives the same bits. A narrower CPU takes the lanes a register's worth
//! at a time, which keeps each generator's state out of memory. All that runs under `dispatch!` must be inlined, or it
//! is compiled for the baseline CPU.

use fearless_simd::{Level, dispatch, prelude::*};

pub const LANES: usize = 8;
/// Coins in one word from each lane.
pub const VECTOR_BITS: u64 = 64 * LANES as u64;

type State = [[u64; LANES]; 4];

#[derive(Clone)]
pub struct Lanes {
    pub state: State,
    level: Level,
}

impl Lanes {
    pub fn new(level: Level, mut seed_word: impl FnMut() -> u64) -> Self {
        let seeds: [[u64; 4]; LANES] = std::array::from_fn(|_| std::array::from_fn(|_| seed_word()));
        Self { state: std::array::from_fn(|word| seeds.map(|lane| lane[word])), level }
    }

    /// Flips `vectors` x 512 coins and counts the heads.
    pub fn heads(&mut self, vectors: u64) -> u64 {
        dispatch!(self.level, simd => heads(simd, &mut self.state, vectors))
    }

    /// Makes each bit one roll of a d6, set when it lands on one of `faces` faces (1 to 5).
    pub fn fill(&mut self, rows: &mut [[u64; LANES]], faces: u64) {
        dispatch!(self.level, simd => fill(simd, &mut self.state, rows, faces));
    }
}

/// One register's worth of lanes.
pub struct Generator<S: Simd>([S::u64s; 4]);

impl<S: Simd> Generator<S> {
    pub const WIDTH: usize = S::u64s::LEN;

    #[inline(always)]
    pub fn load(simd: S, state: &State, lane: usize) -> Self {
        let mut words = [S::u64s::splat(simd, 0); 4];
        for (word, lanes) in words.iter_mut().zip(state) {
            *word = S::u64s::from_slice(simd, &lanes[lane..lane + Self::WIDTH]);
        }
        Self(words)
    }

    #[inline(always)]
    fn store(self, state: &mut State, lane: usize) {
        for (word, lanes) in self.0.iter().zip(state) {
            word.store_slice(&mut lanes[lane..lane + Self::WIDTH]);
        }
    }

    #[inline(always)]
    pub fn words(&mut self) -> S::u64s {
        let [a, b, c, d] = self.0;
        let (sum, ca, db) = (a + d, c ^ a, d ^ b);
        self.0 = [a ^ db, b ^ ca, ca ^ (b << 17), (db << 45) | (db >> 19)];
        ((sum << 23) | (sum >> 41)) + a
    }

    /// A full adder on every bit: `sum` keeps the low digit and the carry is returned.
    #[inline(always)]
    fn carry_save(sum: &mut S::u64s, a: S::u64s, b: S::u64s) -> S::u64s {
        let odd = a ^ b;
        let carry = (a & b) | (odd & *sum);
        *sum ^= odd;
        carry
    }

    /// Adds four fresh words into the bit-sliced counters and returns what carries into the fours.
    #[inline(always)]
    fn add_four(&mut self, ones: &mut S::u64s, twos: &mut S::u64s) -> S::u64s {
        let first = Self::carry_save(ones, self.words(), self.words());
        let second = Self::carry_save(ones, self.words(), self.words());
        Self::carry_save(twos, first, second)
    }
}

/// Harley and Seal's count: adders fold eight words into one, as most CPUs have no vector popcount.
#[inline(always)]
fn heads<S: Simd>(simd: S, state: &mut State, vectors: u64) -> u64 {
    let mut heads = 0;
    for lane in (0..LANES).step_by(Generator::<S>::WIDTH) {
        let mut generator = Generator::load(simd, state, lane);
        let [mut ones, mut twos, mut fours, mut total] = [S::u64s::splat(simd, 0); 4];
        if vectors >= 8 {
            for _ in 0..vectors / 8 {
                let first = generator.add_four(&mut ones, &mut twos);
                let second = generator.add_four(&mut ones, &mut twos);
                total += Generator::<S>::carry_save(&mut fours, first, second).count_ones();
            }
            total = (total << 3) + (fours.count_ones() << 2) + (twos.count_ones() << 1) + ones.count_ones();
        }
        for _ in 0..vectors % 8 {
            total += generator.words().count_ones();
        }
        generator.store(state, lane);
        heads += total.reduce_sum();
    }
    heads
}

/// The bit-sliced twin of `Stream::below`, which explains the method.
#[inline(always)]
fn fill<S: Simd>(simd: S, state: &mut State, rows: &mut [[u64; LANES]], faces: u64) {
    // Eleven digits settle all of a row's 512 dice four times in five.
    let digits = if faces == 3 { 1 } else { 11 };
    for row in rows {
        let (mut open, mut rest) = ([!0; LANES], faces);
        *row = [0; LANES];
        while rest != 0 && open != [0; LANES] {
            let start = rest;
            for lane in (0..LANES).step_by(Generator::<S>::WIDTH) {
                let (mut generator, lanes) = (Generator::load(simd, state, lane), lane..lane + Generator::<S>::WIDTH);
                let mut below = S::u64s::from_slice(simd, &row[lanes.clone()]);
                let mut unsettled = S::u64s::from_slice(simd, &open[lanes.clone()]);
                rest = start;
                for _ in 0..digits {
                    let still = unsettled & generator.words();
                    rest *= 2;
                    if rest >= 6 {
                        rest -= 6;
                        below |= unsettled ^ still;
                    }
                    unsettled = still;
                }
                below.store_slice(&mut row[lanes.clone()]);
                unsettled.store_slice(&mut open[lanes]);
                generator.store(state, lane);
            }
        }
    }
}
