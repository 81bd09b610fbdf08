//! What the procedure measures, and one block's running totals of it.

use super::heap::Flat;
use crate::chance::{Counts, Moments};
use crate::limits;

/// The share on the table is followed for this many turns.
pub const SHOWN_TURNS: usize = 12;
/// The advantage is also counted in bins, this many to the width of a draw.
pub const BINS_A_DRAW: f64 = 4.0;
pub const WIDEST_BIN: i32 = 2_047;

/// What is measured for each side. The first five are histograms, the others amounts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Measure {
    /// A bit for each effect.
    Effects,
    Delayed,
    NeverArrive,
    /// Whether a third of its units or more start off the table.
    ThirdAbsent,
    Awful,
    PointsDelayed,
    PointsNeverArrive,
    UnitsDestroyed,
    PointsDestroyed,
    /// Points off the table in turn 1; the later turns follow.
    Absent,
}

/// The gauges that the odds are read by.
pub mod gauge {
    pub const ATTACKER: usize = 0;
    pub const DEFENDER_DELAYED: usize = 1;
    pub const DEFENDER_NEVER_ARRIVE: usize = 2;
    /// An amount, and a histogram in steps of `Pregame::bin_width`, rounded towards zero.
    pub const ADVANTAGE: usize = 3;
    /// Attack's part of it; the other strategies follow.
    pub const BY_STRATEGY: usize = 4;

    pub fn of(side: usize, measure: super::Measure) -> usize {
        BY_STRATEGY + 7 + side * (super::Measure::Absent as usize + super::SHOWN_TURNS) + measure as usize
    }
}

/// A unit that never arrives counts this many times more, so that one number holds both counts of units.
pub const STRANDED: u32 = 256;

/// One block's tallies, as plain arrays.
pub struct Sums {
    pub advantage: Moments,
    pub advantage_bins: [u32; 2 * WIDEST_BIN as usize + 1],
    pub by_strategy: [Moments; 7],
    /// For the flat strategies: by who attacks, by strategy, then by margin from the worst.
    pub margins: [[[u32; 2 * limits::DICE as usize + 1]; 7]; 2],
    attacks: [u64; 2],
    reaching_turn: [u64; SHOWN_TURNS],
    pub sides: [SideSums; 2],
}

#[derive(Default)]
pub struct SideSums {
    /// The trials in which each effect happened, by its bit.
    effects: [u64; u16::BITS as usize],
    /// By role, attacker first, then by the units delayed and `STRANDED`.
    pub units: [Vec<u32>; 2],
    pub third_absent: u64,
    pub awful: u64,
    pub delayed_points: Moments,
    pub stranded_points: Moments,
    /// Units, then points.
    pub destroyed: [Moments; 2],
    pub absent: [Moments; SHOWN_TURNS],
}

impl SideSums {
    pub fn note_effects(&mut self, effects: u16, trials: u64) {
        self.effects.iter_mut().enumerate().for_each(|(bit, count)| *count += trials * u64::from(effects >> bit & 1));
    }
}

impl Sums {
    pub fn new() -> Self {
        let bins = || vec![0; 1 << u16::BITS];
        let side = || SideSums { units: [bins(), bins()], ..SideSums::default() };
        Self {
            advantage: Moments::default(),
            advantage_bins: [0; _],
            by_strategy: Default::default(),
            margins: [[[0; _]; _]; _],
            attacks: [0; 2],
            reaching_turn: [0; SHOWN_TURNS],
            sides: [side(), side()],
        }
    }

    pub fn count(&mut self, attacker: u8, turns: i32, trials: u64) {
        self.attacks[usize::from(attacker)] += trials;
        self.reaching_turn.iter_mut().take(turns as usize).for_each(|reaching| *reaching += trials);
    }

    pub fn into_counts(mut self, flats: &[Vec<Flat>; 2], trials: u64) -> Counts<usize> {
        for (flat, margins) in flats
            .iter()
            .zip(&self.margins)
            .flat_map(|(flats, margins)| flats.iter().map(|flat| (flat, &margins[flat.strategy])))
        {
            for (&(worth, effects), &count) in flat.outcomes.iter().zip(margins) {
                self.by_strategy[flat.strategy].add_many(worth, count.into());
                self.sides.iter_mut().zip(effects).for_each(|(side, effects)| side.note_effects(effects, count.into()));
            }
        }
        let mut counts = Counts::default();
        let seen = |bins: &[u32]| {
            (0..)
                .zip(bins)
                .filter(|bin| *bin.1 > 0)
                .map(|(bin, &count)| (bin, u64::from(count)))
                .collect::<Vec<(i32, _)>>()
        };
        for (bin, count) in seen(&self.advantage_bins) {
            counts.tally.add(gauge::ADVANTAGE, bin - WIDEST_BIN, count);
        }
        counts.add_amount(gauge::ADVANTAGE, trials, self.advantage);
        for (gauge, moments) in (gauge::BY_STRATEGY..).zip(self.by_strategy) {
            counts.add_amount(gauge, trials, moments);
        }
        for (index, side) in self.sides.iter().enumerate() {
            let (of, tally) = (|measure| gauge::of(index, measure), &mut counts.tally);
            tally.add(gauge::ATTACKER, index as i32, self.attacks[index]);
            (0..).zip(side.effects).for_each(|(bit, count)| tally.add(of(Measure::Effects), 1 << bit, count));
            for (role, bins) in side.units.iter().enumerate() {
                for (units, count) in seen(bins) {
                    let (delayed, stranded) = (units % STRANDED as i32, units / STRANDED as i32);
                    tally.add(of(Measure::Delayed), delayed, count);
                    tally.add(of(Measure::NeverArrive), stranded, count);
                    if role == 1 {
                        tally.add(gauge::DEFENDER_DELAYED, delayed, count);
                        tally.add(gauge::DEFENDER_NEVER_ARRIVE, stranded, count);
                    }
                }
            }
            tally.add(of(Measure::ThirdAbsent), 1, side.third_absent);
            tally.add(of(Measure::Awful), 1, side.awful);
            let overall = [side.delayed_points, side.stranded_points, side.destroyed[0], side.destroyed[1]];
            let amounts = overall
                .map(|moments| (trials, moments))
                .into_iter()
                .chain(self.reaching_turn.into_iter().zip(side.absent));
            for (gauge, (trials, moments)) in (of(Measure::PointsDelayed)..).zip(amounts) {
                counts.add_amount(gauge, trials, moments);
            }
        }
        counts
    }
}
