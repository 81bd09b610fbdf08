//! Dice rolled in bulk and dealt out trial by trial, for rules whose trials rarely share a state.

use super::Stream;
use super::dice::faces;
use super::kernel::LANES;

const BYTES: usize = 4096;

/// Serves dice that the vector kernel has rolled in bulk, one bit a die.
pub struct BulkDice<'a> {
    pub stream: &'a mut Stream,
    /// By the number of faces that succeed: the rolled bits, and how many of them are spent.
    rolled: Box<[[u8; BYTES]; 7]>,
    spent: [usize; 7],
}

impl<'a> BulkDice<'a> {
    pub fn new(stream: &'a mut Stream) -> Self {
        Self { stream, rolled: Box::new([[0; BYTES]; 7]), spent: [8 * BYTES; 7] }
    }

    /// Rolls one pool for each of a batch of trials, and counts each one's hits.
    #[inline(always)]
    pub fn hits_each<const N: usize>(&mut self, dice: i32, need: i32) -> [u8; N] {
        let (faces, mut hits) = (faces(need) as usize, [0; N]);
        for first in (0..dice).step_by(8) {
            let mut at = self.spent[faces].div_ceil(8);
            if at > BYTES - N {
                self.refill(faces);
                at = 0;
            }
            self.spent[faces] = 8 * (at + N);
            let wanted = 0xff >> (8 - (dice - first).min(8));
            for (hits, byte) in hits.iter_mut().zip(&self.rolled[faces][at..at + N]) {
                *hits += (byte & wanted).count_ones() as u8;
            }
        }
        hits
    }

    #[cold]
    fn refill(&mut self, faces: usize) {
        match faces {
            0 => {}
            6 => self.rolled[faces].fill(!0),
            _ => {
                let mut rows = [[0; LANES]; BYTES / 8 / LANES];
                self.stream.lanes.fill(&mut rows, faces as u64);
                for (bytes, word) in self.rolled[faces].chunks_exact_mut(8).zip(rows.as_flattened()) {
                    bytes.copy_from_slice(&word.to_le_bytes());
                }
            }
        }
    }

    /// Rolls `dice` dice, 32 at most, and sets a bit for each that shows `need` or more.
    #[inline(always)]
    pub fn bits(&mut self, dice: u32, need: i32) -> u32 {
        let faces = faces(need) as usize;
        let mut at = self.spent[faces];
        if at > 8 * (BYTES - 8) {
            self.refill(faces);
            at = 0;
        }
        self.spent[faces] = at + dice as usize;
        let word = u64::from_le_bytes(self.rolled[faces][at / 8..][..8].try_into().expect("eight bytes were taken"));
        (word >> (at % 8) & ((1 << dice) - 1)) as u32
    }

    /// For each slot, how many of `tries` rolls fail before one shows `need` or more; `tries` if all do.
    #[inline(always)]
    pub fn failures_each(&mut self, tries: u16, need: i32, slots: &mut [u16]) {
        if !(1..32).contains(&tries) {
            return slots.fill_with(|| (0..tries).take_while(|_| self.bits(1, need) == 0).count() as u16);
        }
        for slots in slots.chunks_mut(usize::from(32 / tries)) {
            let mut rolled = self.bits(slots.len() as u32 * u32::from(tries), need);
            for slot in slots {
                *slot = (rolled | 1 << tries).trailing_zeros() as u16;
                rolled >>= tries;
            }
        }
    }
}
