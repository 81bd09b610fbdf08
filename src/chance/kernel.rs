//! The vector loops: eight xoshiro256++ generators side by side, one random bit to a coin. Numbers only.
//!
//! The lane count is fixed, so every CPU level gives the same bits. All that runs under `dispatch!` must be
//! inlined, or it is compiled for the baseline CPU.

use fearless_simd::{Level, dispatch, prelude::*, u64x8};

pub const LANES: usize = 8;
/// Coins in one vector of words.
pub const VECTOR_BITS: u64 = 64 * LANES as u64;

#[derive(Clone)]
pub struct Lanes {
    state: [[u64; LANES]; 4],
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
    pub fn fill(&mut self, bytes: &mut [u8], faces: u64) {
        dispatch!(self.level, simd => fill(simd, &mut self.state, bytes, faces));
    }
}

pub struct Generator<S: Simd>([u64x8<S>; 4]);

impl<S: Simd> Generator<S> {
    #[inline(always)]
    pub fn load(simd: S, state: &[[u64; LANES]; 4]) -> Self {
        let [a, b, c, d] = *state;
        Self([a.simd_into(simd), b.simd_into(simd), c.simd_into(simd), d.simd_into(simd)])
    }

    #[inline(always)]
    fn store(self, state: &mut [[u64; LANES]; 4]) {
        let [a, b, c, d] = self.0;
        *state = [a.to_array(), b.to_array(), c.to_array(), d.to_array()];
    }

    #[inline(always)]
    pub fn words(&mut self) -> u64x8<S> {
        let [a, b, c, d] = self.0;
        let (sum, ca, db) = (a + d, c ^ a, d ^ b);
        self.0 = [a ^ db, b ^ ca, ca ^ (b << 17), (db << 45) | (db >> 19)];
        ((sum << 23) | (sum >> 41)) + a
    }

    /// Adds four fresh vectors into the bit-sliced counters and returns what carries into the fours.
    #[inline(always)]
    fn add_four(&mut self, ones: &mut u64x8<S>, twos: &mut u64x8<S>) -> u64x8<S> {
        let first = carry_save(ones, self.words(), self.words());
        let second = carry_save(ones, self.words(), self.words());
        carry_save(twos, first, second)
    }
}

/// A full adder on every bit: `sum` keeps the low digit and the carry is returned.
#[inline(always)]
fn carry_save<S: Simd>(sum: &mut u64x8<S>, a: u64x8<S>, b: u64x8<S>) -> u64x8<S> {
    let odd = a ^ b;
    let carry = (a & b) | (odd & *sum);
    *sum ^= odd;
    carry
}

/// Harley and Seal's count: adders fold eight vectors into one, as most CPUs have no vector popcount.
#[inline(always)]
fn heads<S: Simd>(simd: S, state: &mut [[u64; LANES]; 4], vectors: u64) -> u64 {
    let mut generator = Generator::load(simd, state);
    let [mut ones, mut twos, mut fours, mut total] = [u64x8::splat(simd, 0); 4];
    if vectors >= 8 {
        for _ in 0..vectors / 8 {
            let first = generator.add_four(&mut ones, &mut twos);
            let second = generator.add_four(&mut ones, &mut twos);
            total += carry_save(&mut fours, first, second).count_ones();
        }
        total = (total << 3) + (fours.count_ones() << 2) + (twos.count_ones() << 1) + ones.count_ones();
    }
    for _ in 0..vectors % 8 {
        total += generator.words().count_ones();
    }
    generator.store(state);
    total.reduce_sum()
}

/// The bit-sliced twin of `Stream::below`, which explains the method.
#[inline(always)]
fn fill<S: Simd>(simd: S, state: &mut [[u64; LANES]; 4], bytes: &mut [u8], faces: u64) {
    let mut generator = Generator::load(simd, state);
    for chunk in bytes.chunks_exact_mut(8 * LANES) {
        let (mut below, mut open, mut rest) = (u64x8::splat(simd, 0), u64x8::splat(simd, !0), faces);
        // Twelve digits settle all 512 dice seven times in eight, so the loop's exit is well predicted.
        while rest != 0 && open.simd_ne(0).any_true() {
            for _ in 0..if faces == 3 { 1 } else { 12 } {
                let still_open = open & generator.words();
                rest *= 2;
                if rest >= 6 {
                    rest -= 6;
                    below |= open ^ still_open;
                }
                open = still_open;
            }
        }
        for (target, word) in chunk.chunks_exact_mut(8).zip(below.to_array()) {
            target.copy_from_slice(&word.to_le_bytes());
        }
    }
    generator.store(state);
}
