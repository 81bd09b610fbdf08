//! A set of an army's pieces as bits, cheapest lowest. `W` words of 32 bits, so that small armies stay quick.

use std::ops::{BitAnd, BitOr, Sub};

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Set<const W: usize>(pub [u32; W]);

impl<const W: usize> Set<W> {
    pub const EMPTY: Self = Self([0; W]);

    #[inline(always)]
    pub fn only(piece: usize) -> Self {
        let mut set = Self::EMPTY;
        set.0[piece / 32 % W] = 1 << (piece % 32);
        set
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    #[inline(always)]
    pub fn has(self, piece: usize) -> bool {
        self.0[piece / 32 % W] >> (piece % 32) & 1 == 1
    }

    #[inline(always)]
    pub fn count(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub fn extreme(self, dearest: bool) -> Option<usize> {
        let mut words = self.0.into_iter().enumerate().filter(|word| word.1 != 0);
        match dearest {
            true => words.next_back().map(|(index, word)| 32 * index + word.ilog2() as usize),
            false => words.next().map(|(index, word)| 32 * index + word.trailing_zeros() as usize),
        }
    }

    #[inline(always)]
    pub fn pieces(mut self) -> impl Iterator<Item = usize> {
        let mut index = 0;
        std::iter::from_fn(move || {
            while index + 1 < W && self.0[index] == 0 {
                index += 1;
            }
            let word = self.0[index];
            self.0[index] = word & word.wrapping_sub(1);
            (word != 0).then(|| 32 * index + word.trailing_zeros() as usize)
        })
    }
}

macro_rules! operator {
    ($name:ident, $method:ident, |$a:ident, $b:ident| $word:expr) => {
        impl<const W: usize> $name for Set<W> {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for (word, $b) in self.0.iter_mut().zip(other.0) {
                    let $a = *word;
                    *word = $word;
                }
                self
            }
        }
    };
}

operator!(BitAnd, bitand, |a, b| a & b);
operator!(BitOr, bitor, |a, b| a | b);
operator!(Sub, sub, |a, b| a & !b);
