//! A set of an army's pieces as bits, cheapest lowest. `W` words of 32 bits, so that small armies stay quick.

use std::ops::{BitAnd, BitOr, Sub};

use crate::chance::Dice;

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

    pub fn pieces(self) -> impl Iterator<Item = usize> {
        (0..32 * W).filter(move |&piece| !(self & Self::only(piece)).is_empty())
    }

    /// Rolls a d6 for each piece, of an army of `size`, and keeps those that show `need` or more.
    #[inline(always)]
    pub fn roll(mut self, size: u32, need: i32, dice: &mut impl Dice) -> Self {
        for (index, word) in self.0.iter_mut().enumerate() {
            *word = dice.which(*word, size.saturating_sub(32 * index as u32).min(32), need);
        }
        self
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
