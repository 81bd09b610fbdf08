//! One block's running totals, in plain arrays that the simulator's inner loop adds to quickly.

use super::metric::{Measure, PregameMetric, SHOWN_TURNS, role_of};
use crate::chance::{Counts, Moments};
use crate::rules::strategy::{Role, Strategy};
use crate::side::Side;

/// The advantage is counted in bins up to this far from zero.
pub const WIDEST_BIN: i32 = 2_047;

/// One number holds both counts of units: those delayed, plus this many times those that never arrive.
pub const NEVER_ARRIVES: u32 = 256;

pub struct Totals {
    /// By the side that attacks.
    pub advantage: [Moments; 2],
    pub advantage_bins: [u32; 2 * WIDEST_BIN as usize + 1],
    pub by_strategy: [Moments; 7],
    attacks: [u64; 2],
    reaching_turn: [u64; SHOWN_TURNS],
    pub sides: [SideTotals; 2],
}

#[derive(Default)]
pub struct SideTotals {
    /// The trials in which each effect happened, by its bit.
    effects: [u64; u16::BITS as usize],
    /// By `Role`, then by the two counts of units, packed with `NEVER_ARRIVES`.
    pub units: [Vec<u32>; 2],
    pub third_absent: u64,
    pub awful: u64,
    pub points_delayed: Moments,
    pub points_never_arrive: Moments,
    pub units_destroyed: Moments,
    pub points_destroyed: Moments,
    /// By turn.
    pub points_absent: [Moments; SHOWN_TURNS],
}

impl Totals {
    pub fn new() -> Self {
        let bins = || vec![0; (NEVER_ARRIVES * NEVER_ARRIVES) as usize];
        Self {
            advantage: Default::default(),
            advantage_bins: [0; _],
            by_strategy: Default::default(),
            attacks: [0; 2],
            reaching_turn: [0; SHOWN_TURNS],
            sides: Side::BOTH.map(|_| SideTotals { units: [bins(), bins()], ..SideTotals::default() }),
        }
    }

    pub fn count_games(&mut self, attacker: Side, turns: i32, trials: u64) {
        self.attacks[attacker] += trials;
        self.reaching_turn.iter_mut().take(turns as usize).for_each(|reaching| *reaching += trials);
    }

    pub fn to_counts(&self) -> Counts<PregameMetric> {
        let trials = self.attacks.iter().sum();
        let mut counts = Counts::default();
        for (bin, count) in filled_bins(&self.advantage_bins) {
            counts.tally.add(PregameMetric::Advantage, bin - WIDEST_BIN, count);
        }
        for (strategy, moments) in Strategy::ALL.into_iter().zip(self.by_strategy) {
            counts.add_amount(PregameMetric::AdvantageFrom(strategy), trials, moments);
        }
        for attacker in Side::BOTH {
            let (games, advantage) = (self.attacks[attacker], self.advantage[attacker]);
            counts.tally.add(PregameMetric::Attacker, attacker.into(), games);
            counts.add_amount(PregameMetric::Advantage, games, advantage);
            counts.add_amount(PregameMetric::AdvantageAs(role_of(Side::First, attacker)), games, advantage);
        }
        for side in Side::BOTH {
            self.sides[side].add_histograms(side, &mut counts);
            self.sides[side].add_amounts(side, trials, &self.reaching_turn, &mut counts);
        }
        counts
    }
}

impl SideTotals {
    pub fn note_effects(&mut self, effects: u16, trials: u64) {
        self.effects.iter_mut().enumerate().for_each(|(bit, count)| *count += trials * u64::from(effects >> bit & 1));
    }

    fn add_histograms(&self, side: Side, counts: &mut Counts<PregameMetric>) {
        let of = |measure| PregameMetric::Of(side, measure);
        let tally = &mut counts.tally;
        for (bit, count) in (0..).zip(self.effects) {
            tally.add(of(Measure::Effects), 1 << bit, count);
        }
        for role in Role::ALL {
            for (packed, count) in filled_bins(&self.units[role as usize]) {
                let delayed = packed % NEVER_ARRIVES as i32;
                let never_arrive = packed / NEVER_ARRIVES as i32;
                tally.add(of(Measure::Delayed), delayed, count);
                tally.add(of(Measure::NeverArrive), never_arrive, count);
                if role == Role::Defender {
                    tally.add(PregameMetric::DefenderDelayed, delayed, count);
                    tally.add(PregameMetric::DefenderNeverArrive, never_arrive, count);
                }
            }
        }
        tally.add(of(Measure::ThirdAbsent), 1, self.third_absent);
        tally.add(of(Measure::Awful), 1, self.awful);
    }

    fn add_amounts(&self, side: Side, trials: u64, reaching_turn: &[u64], counts: &mut Counts<PregameMetric>) {
        let of = |measure| PregameMetric::Of(side, measure);
        counts.add_amount(of(Measure::PointsDelayed), trials, self.points_delayed);
        counts.add_amount(of(Measure::PointsNeverArrive), trials, self.points_never_arrive);
        counts.add_amount(of(Measure::UnitsDestroyed), trials, self.units_destroyed);
        counts.add_amount(of(Measure::PointsDestroyed), trials, self.points_destroyed);
        for (index, (&games, absent)) in reaching_turn.iter().zip(self.points_absent).enumerate() {
            counts.add_amount(of(Measure::AbsentInTurn(index + 1)), games, absent);
        }
    }
}

/// The number and the count of each bin that is not empty.
fn filled_bins(bins: &[u32]) -> impl Iterator<Item = (i32, u64)> {
    (0..).zip(bins).filter(|&(_, &count)| count > 0).map(|(bin, &count)| (bin, u64::from(count)))
}
