//! Units by number, and sets of them as bits.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub, SubAssign};

/// Both armies' together.
pub const MOST_UNITS: usize = 256;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct UnitId(pub u8);

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct CharacterId(pub u8);

impl UnitId {
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// It iterates from the lowest number up.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct UnitSet(pub(super) [u64; MOST_UNITS / 64]);

impl UnitSet {
    pub const EMPTY: Self = Self([0; _]);

    #[inline]
    pub fn has(&self, unit: UnitId) -> bool {
        self.0[unit.index() / 64] >> (unit.0 % 64) & 1 == 1
    }

    #[inline]
    pub fn add(&mut self, unit: UnitId) {
        self.0[unit.index() / 64] |= 1 << (unit.0 % 64);
    }

    #[inline]
    pub fn remove(&mut self, unit: UnitId) {
        self.0[unit.index() / 64] &= !(1 << (unit.0 % 64));
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |bits, word| bits | word) == 0
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.0.iter().filter(|word| **word != 0).map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub fn first(&self) -> Option<UnitId> {
        self.iter().next()
    }

    #[inline]
    pub fn iter(&self) -> Units {
        Units { words: self.0, bits: self.0[0], word: 0 }
    }

    /// Those that pass a test.
    #[inline]
    pub fn those(mut self, mut test: impl FnMut(UnitId) -> bool) -> Self {
        for unit in self {
            if !test(unit) {
                self.remove(unit);
            }
        }
        self
    }

    /// The one with the least measure, and that measure. A tie goes to the first.
    #[inline]
    pub fn least(self, mut measure: impl FnMut(UnitId) -> f32) -> Option<(UnitId, f32)> {
        let measured = self.iter().map(|unit| (unit, measure(unit)));
        measured.reduce(|best, next| if next.1 < best.1 { next } else { best })
    }
}

#[derive(Clone)]
pub struct Units {
    words: [u64; MOST_UNITS / 64],
    bits: u64,
    word: usize,
}

impl Iterator for Units {
    type Item = UnitId;

    #[inline]
    fn next(&mut self) -> Option<UnitId> {
        while self.bits == 0 {
            self.word += 1;
            self.bits = *self.words.get(self.word)?;
        }
        let bit = self.bits.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        Some(UnitId((64 * self.word + bit) as u8))
    }
}

impl IntoIterator for UnitSet {
    type Item = UnitId;
    type IntoIter = Units;

    #[inline]
    fn into_iter(self) -> Units {
        self.iter()
    }
}

impl From<UnitId> for UnitSet {
    #[inline]
    fn from(unit: UnitId) -> Self {
        let bit = 1 << (unit.0 % 64);
        Self(std::array::from_fn(|word| if word == unit.index() / 64 { bit } else { 0 }))
    }
}

impl FromIterator<UnitId> for UnitSet {
    fn from_iter<I: IntoIterator<Item = UnitId>>(units: I) -> Self {
        units.into_iter().fold(Self::EMPTY, |set, unit| set | unit)
    }
}

macro_rules! operator {
    ($name:ident, $method:ident, |$own:ident, $other:ident| $word:expr) => {
        impl<T: Into<UnitSet>> $name<T> for UnitSet {
            type Output = Self;

            #[inline]
            fn $method(self, other: T) -> Self {
                let other: Self = other.into();
                Self(std::array::from_fn(|word| {
                    let ($own, $other) = (self.0[word], other.0[word]);
                    $word
                }))
            }
        }
    };
}

operator!(BitAnd, bitand, |own, other| own & other);
operator!(BitOr, bitor, |own, other| own | other);
operator!(Sub, sub, |own, other| own & !other);

impl BitOrAssign for UnitSet {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl SubAssign for UnitSet {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
