//! The simulator's inner loop: trials with the same ledger and length roll the dice that tell them apart.
//!
//! They go in batches, piece by piece, with one bit for each trial. That leaves few branches to mispredict, and sums
//! over a batch that compile to vector instructions.

use super::ledger::{Field, Ledger};
use super::sums::{STRANDED, SideSums, Sums, WIDEST_BIN};
use super::{Pregame, third};
use crate::chance::{BulkDice, Moments};
use crate::game::strategy::contest::Contest;
use crate::rules::strategy::Priced;

const BATCH: usize = 64;

/// One figure for each trial of a batch.
type Batch<T> = [T; BATCH];

/// In the timetable a unit counts this much on top of its points, so that one addition books both.
const UNIT: u32 = 1 << 23;

/// Room for a batch to work in.
pub struct Desk {
    /// Points by turn, then those that never arrive. All zeros between batches.
    timetable: Vec<Batch<u32>>,
    /// Each piece that may be in reserve, with a bit for each trial in which it is.
    waiting: Vec<(usize, u64)>,
    /// A row of the timetable for each of those bits.
    arrivals: Vec<u16>,
}

impl Desk {
    pub fn new(turns: i32) -> Self {
        Self { timetable: vec![[0; BATCH]; turns as usize + 1], waiting: Vec::new(), arrivals: Vec::new() }
    }
}

/// A strategy that touches no army.
pub struct Flat {
    pub strategy: usize,
    pub contest: Contest,
    /// What each margin is worth and which effects it brings, from the worst.
    pub outcomes: Vec<(f64, [u16; 2])>,
}

pub struct Heap<'a, const W: usize> {
    pub pregame: &'a Pregame,
    pub field: &'a Field<'a, W>,
    pub flats: &'a [Flat],
    pub attacker: u8,
    pub turns: i32,
    pub ledger: Ledger<W>,
    /// The ledger's worth from the strategies after Attack.
    pub later_parts: f64,
}

impl<const W: usize> Heap<'_, W> {
    #[inline(always)]
    pub fn play(&self, trials: u64, dice: &mut BulkDice, desk: &mut Desk, sums: &mut Sums) {
        let [first, second] = &self.ledger.sides;
        let per_point_turn = self.field.prices[Priced::Absence] / f64::from(self.turns);
        let bins_a_point = 1.0 / self.pregame.bin_width();
        for start in (0..trials).step_by(BATCH) {
            let size = (trials - start).min(BATCH as u64) as usize;
            let flat_worth = self.flat_contests(size, dice, sums);
            let own = self.battle(0, size, dice, desk, &mut sums.sides[0]);
            let other = self.battle(1, size, dice, desk, &mut sums.sides[1]);
            let (mut attack, mut advantage, mut bins) = (Moments::default(), Moments::default(), [0; BATCH]);
            for trial in 0..size {
                let realised = first.fortune - second.fortune - per_point_turn * (own[trial] - other[trial]);
                // The luck of the losses and arrivals averages out to nothing; booking it to Attack makes the parts add up.
                attack.add(realised - self.later_parts);
                advantage.add(realised + flat_worth[trial]);
                bins[trial] = ((realised + flat_worth[trial]) * bins_a_point) as i32;
            }
            for bin in &bins[..size] {
                sums.advantage_bins[((*bin).clamp(-WIDEST_BIN, WIDEST_BIN) + WIDEST_BIN) as usize] += 1;
            }
            sums.by_strategy[0] += attack;
            sums.advantage += advantage;
        }
        for (side, sums) in self.ledger.sides.iter().zip(&mut sums.sides) {
            sums.note_effects(side.effects, trials);
            sums.destroyed[0].add_many(side.destroyed_units.into(), trials);
            sums.destroyed[1].add_many(side.destroyed_points.into(), trials);
        }
    }

    /// Returns what they are worth in each trial.
    #[inline(always)]
    fn flat_contests(&self, size: usize, dice: &mut BulkDice, sums: &mut Sums) -> Batch<f64> {
        let mut worths = [0.0; BATCH];
        for Flat { strategy, contest, outcomes } in self.flats {
            let own: Batch<u8> = dice.hits_each(contest.dice[0], contest.success);
            let other: Batch<u8> = dice.hits_each(contest.dice[1], contest.success);
            let (outcomes, margins) = (&outcomes[..], &mut sums.margins[usize::from(self.attacker)][*strategy]);
            for trial in 0..size {
                let margin = contest.dice[1] as usize + usize::from(own[trial]) - usize::from(other[trial]);
                worths[trial] += outcomes[margin].0;
                margins[margin] += 1;
            }
        }
        worths
    }

    /// Rolls one side's remaining losses and its arrivals. Returns the points in reserve, summed over the turns.
    #[inline(always)]
    fn battle(
        &self,
        index: usize,
        size: usize,
        dice: &mut BulkDice,
        desk: &mut Desk,
        sums: &mut SideSums,
    ) -> Batch<f64> {
        let (side, force, turns) = (&self.ledger.sides[index], &self.field.forces[index], self.turns as usize);
        let role = usize::from(index != usize::from(self.attacker));
        if (side.reserve | side.unrolled | side.flank).is_empty() && !side.is_stricken() {
            sums.units[role][0] += size as u32;
            return [0.0; BATCH];
        }
        self.roll_reserves(index, size, dice, desk);
        // Whatever arrives at the end of a turn or later is absent in it.
        let (timetable, mut missed) = (&mut desk.timetable[..], [0.0; BATCH]);
        let stranded = timetable[turns];
        let mut waiting = stranded;
        for absent in timetable[..turns].iter_mut().rev() {
            let arriving = *absent;
            for trial in 0..BATCH {
                waiting[trial] += arriving[trial];
            }
            *absent = waiting;
            for trial in 0..BATCH {
                missed[trial] += f64::from((waiting[trial] % UNIT) as i32);
            }
        }
        sums.stranded_points += moments(&stranded, 0, size);
        sums.delayed_points += moments(&waiting, 0, size);
        let (third, units) = (third(force.units.count() as i32) - side.destroyed_units, &mut sums.units[role][..]);
        let mut third_absent = 0;
        for trial in 0..size {
            units[(waiting[trial] / UNIT + stranded[trial] / UNIT * STRANDED) as usize] += 1;
            third_absent += u64::from((waiting[trial] / UNIT) as i32 >= third);
        }
        sums.third_absent += third_absent;
        sums.awful += if side.is_stricken() { size as u64 } else { third_absent };
        if !side.flank.is_empty() {
            let (schedule, points) = (self.pregame.setting.outflank.with_bonus(side.bonus), force.points(side.flank));
            let mut arrivals = [0; BATCH];
            schedule.roll_each(self.turns, dice, &mut arrivals[..size]);
            for (trial, &row) in arrivals[..size].iter().enumerate() {
                timetable[..=usize::from(row)].iter_mut().for_each(|absent| absent[trial] += points as u32);
            }
        }
        for (sums, absent) in sums.absent.iter_mut().zip(&timetable[..turns]) {
            *sums += moments(absent, side.destroyed_points, size);
        }
        timetable.fill([0; BATCH]);
        missed
    }

    /// Books each piece's points under the turn of its arrival.
    #[inline(always)]
    fn roll_reserves(&self, index: usize, size: usize, dice: &mut BulkDice, desk: &mut Desk) {
        let (side, force, turns) = (&self.ledger.sides[index], &self.field.forces[index], self.turns);
        desk.waiting.clear();
        for piece in (side.reserve | side.unrolled).pieces() {
            let mut waiting = u64::MAX >> (BATCH - size);
            if side.unrolled.has(piece) {
                let low = dice.bits(size.min(32) as u32, side.loss_need);
                waiting &= u64::from(low) | u64::from(dice.bits(size.saturating_sub(32) as u32, side.loss_need)) << 32;
            }
            desk.waiting.push((piece, waiting));
        }
        // Rolling and booking are separate loops: in one, each roll would wait for the last one's store.
        let schedule = self.pregame.setting.usual.with_bonus(side.bonus);
        desk.arrivals.resize(desk.waiting.iter().map(|piece| piece.1.count_ones() as usize).sum(), 0);
        schedule.roll_each(turns, dice, &mut desk.arrivals);
        let (mut arrivals, timetable) = (&desk.arrivals[..], &mut desk.timetable[..]);
        for &(piece, mut waiting) in &desk.waiting {
            let cost = force.cost[piece] as u32 + UNIT * u32::from(force.units.has(piece));
            for &row in arrivals.split_off(..waiting.count_ones() as usize).unwrap_or_default() {
                let trial = waiting.trailing_zeros() as usize % BATCH;
                timetable[usize::from(row)][trial] += cost;
                waiting &= waiting - 1;
            }
        }
    }
}

/// Of `points` plus `fixed`, over the first `size` trials. The rest of the batch must be zeros.
#[inline(always)]
fn moments(points: &Batch<u32>, fixed: i32, size: usize) -> Moments {
    let (mut sum, mut squares) = (0u64, 0u64);
    for &points in points {
        let points = u64::from(points % UNIT);
        sum += points;
        squares += points * points;
    }
    let (sum, fixed, size) = (sum as f64, f64::from(fixed), size as f64);
    Moments { sum: sum + fixed * size, squares: squares as f64 + fixed * (2.0 * sum + fixed * size) }
}
