//! Fast dice for one trial at a time, for rules whose trials rarely share a state.

use super::dice::faces;
use super::kernel::LANES;
use super::{Dice, Roll, Stream};

const BYTES: usize = 4096;

/// Serves dice that the vector kernel has rolled in bulk, one bit a die.
pub struct Tray<'a> {
    stream: &'a mut Stream,
    /// By the number of faces that succeed: the rolled bits, and how many bytes of them are spent.
    rolled: Box<[[u8; BYTES]; 7]>,
    spent: [usize; 7],
}

impl<'a> Tray<'a> {
    pub fn new(stream: &'a mut Stream) -> Self {
        Self { stream, rolled: Box::new([[0; BYTES]; 7]), spent: [BYTES; 7] }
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
}

impl Dice for Tray<'_> {
    fn roll(&mut self, roll: Roll) -> i32 {
        match roll {
            Roll::Sum { dice, sides } => (0..dice).map(|_| 1 + self.stream.index(sides as usize) as i32).sum(),
            Roll::Hits { dice, need, save } => {
                let hits = self.hits(dice, need);
                hits - self.hits(hits, save)
            }
        }
    }

    #[inline(always)]
    fn hits(&mut self, dice: i32, need: i32) -> i32 {
        let (mut left, mut hits) = (dice.max(0) as u32, 0);
        while left > 32 {
            hits += self.which(!0, 32, need).count_ones();
            left -= 32;
        }
        (hits + self.which(((1u64 << left) - 1) as u32, left, need).count_ones()) as i32
    }

    #[inline(always)]
    fn which(&mut self, among: u32, width: u32, need: i32) -> u32 {
        let faces = faces(need) as usize;
        let mut at = self.spent[faces];
        if at > BYTES - 4 {
            self.refill(faces);
            at = 0;
        }
        self.spent[faces] = at + width.div_ceil(8) as usize;
        let bytes = &self.rolled[faces];
        among & u32::from_le_bytes([bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]])
    }
}
