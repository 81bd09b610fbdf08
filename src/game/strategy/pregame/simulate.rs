//! Rolls the procedure. Each block rolls its game lengths and contests as a crowd; then the trials of each heap play
//! their losses, consequences and arrivals one by one. They all take the same branches, which is what makes it quick.

use fearless_simd::{Level, dispatch};

use super::Pregame;
use super::ledger::{Action, Field};
use super::opening::{Opening, Verdicts};
use crate::chance::{Counts, Engine, Moments, Odds, Stream, Tray};
use crate::game::strategy::length::TURNS;
use crate::rules::strategy::{Priced, Strategy};

const BLOCK: u64 = 1 << 22;
/// The share on the table is followed for this many turns.
pub const SHOWN_TURNS: usize = 12;
/// The advantage is also counted in bins, this many to the width of a draw.
const BINS_A_DRAW: f64 = 4.0;
const WIDEST_BIN: i32 = 2_047;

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

impl Pregame {
    pub fn bin_width(&self) -> f64 {
        f64::from(self.setting.rules.victory.minor) / BINS_A_DRAW
    }

    pub(super) fn is_third(&self, side: usize, absent_units: usize) -> bool {
        3 * absent_units as i32 >= self.setting.armies[side].units()
    }

    pub fn simulate(&self, engine: Engine) -> Odds {
        let rolled = match self.setting.armies.iter().map(|army| army.pieces.len()).max() {
            Some(0..=32) => self.roll::<1>(engine),
            Some(33..=64) => self.roll::<2>(engine),
            Some(65..=128) => self.roll::<4>(engine),
            _ => self.roll::<8>(engine),
        };
        Odds { trials: engine.trials, rolled, exact: None }
    }

    fn roll<const W: usize>(&self, engine: Engine) -> Counts {
        let field = Field::<W>::new(&self.setting, self.setting.rules.stated_prices());
        let (opening, flats) = (Opening::merged(self), [0, 1].map(|attacker| self.flats(&field, attacker)));
        engine.roll_blocks(BLOCK, |stream: &mut Stream, trials| {
            let lengths = stream.play(&*self.setting.rules.length, trials).tally;
            let heaps: Vec<_> =
                lengths.bins(TURNS).map(|(turns, trials)| (turns, stream.play(&opening, trials).paused)).collect();
            let (mut tray, mut sums) = (Tray::new(stream), Sums::new());
            for (turns, heaps) in heaps {
                for (verdicts, trials) in heaps {
                    let heap = Heap::new(self, &field, &flats, verdicts, turns);
                    sums.count(verdicts.attacker, turns, trials);
                    // The vector levels bring the popcount and bit-scan instructions with them.
                    dispatch!(Level::new(), _simd => heap.play(trials, &mut tray, &mut sums));
                }
            }
            sums.into_counts(self, trials)
        })
    }

    /// For each flat strategy, what every margin is worth and which effects it brings.
    fn flats<const W: usize>(&self, field: &Field<W>, attacker: u8) -> Vec<Flat> {
        let flat = |strategy: Strategy| {
            let contest = self.contests[strategy as usize];
            let outcomes =
                (-contest.dice[1]..=contest.dice[0]).map(|margin| field.flat_outcome(strategy, margin, attacker));
            Flat { strategy: strategy as usize, contest, outcomes: outcomes.collect() }
        };
        Strategy::ALL.into_iter().filter(|&strategy| self.setting.is_flat(strategy)).map(flat).collect()
    }
}

struct Flat {
    strategy: usize,
    contest: crate::game::strategy::contest::Contest,
    /// By margin, from the worst.
    outcomes: Vec<(f64, [u16; 2])>,
}

/// Trials with the same verdicts and the same length.
struct Heap<'a, const W: usize> {
    field: &'a Field<'a, W>,
    flats: &'a [Flat],
    attacker: u8,
    turns: i32,
    attack: Vec<Action>,
    others: Vec<(usize, Vec<Action>)>,
    bins_a_point: f64,
}

impl<'a, const W: usize> Heap<'a, W> {
    fn new(pregame: &Pregame, field: &'a Field<W>, flats: &'a [Vec<Flat>; 2], verdicts: Verdicts, turns: i32) -> Self {
        let Verdicts { attacker, margins, .. } = verdicts;
        let actions = |index: usize| field.actions(Strategy::ALL[index], margins[index].into(), attacker);
        let others = (1..7).map(|index| (index, actions(index))).filter(|(_, actions)| !actions.is_empty()).collect();
        Self {
            field,
            flats: &flats[usize::from(attacker)],
            attacker,
            turns,
            attack: actions(0),
            others,
            bins_a_point: 1.0 / pregame.bin_width(),
        }
    }

    #[inline(always)]
    fn play(&self, trials: u64, dice: &mut Tray, sums: &mut Sums) {
        let (field, deployed) = (self.field, self.field.deploy(self.attacker));
        let per_point_turn = field.prices[Priced::Absence] / f64::from(self.turns);
        for _ in 0..trials {
            let mut ledger = deployed;
            field.apply(&self.attack, &mut ledger, dice);
            field.settle(&mut ledger, dice);
            let after_attack = field.worth(&ledger);
            let mut worth = after_attack;
            for (strategy, actions) in &self.others {
                field.apply(actions, &mut ledger, dice);
                let before = std::mem::replace(&mut worth, field.worth(&ledger));
                sums.by_strategy[*strategy].add(worth - before);
            }
            let (mut flat_worth, mut effects) = (0.0, [ledger.sides[0].effects, ledger.sides[1].effects]);
            for flat in self.flats {
                let (worth, brought) = flat.outcomes[(flat.contest.margin(dice) + flat.contest.dice[1]) as usize];
                sums.by_strategy[flat.strategy].add(worth);
                flat_worth += worth;
                effects = [effects[0] | brought[0], effects[1] | brought[1]];
            }
            let missed =
                self.battle(0, &mut ledger.sides[0], dice, sums) - self.battle(1, &mut ledger.sides[1], dice, sums);
            let realised = ledger.sides[0].fortune - ledger.sides[1].fortune - per_point_turn * f64::from(missed);
            // The luck of the reserve rolls averages out to nothing; booking it to Attack makes the parts add up.
            sums.by_strategy[0].add(after_attack + realised - worth);
            sums.advantage.add(realised + flat_worth);
            let bin = (((realised + flat_worth) * self.bins_a_point) as i32).clamp(-WIDEST_BIN, WIDEST_BIN);
            sums.advantage_bins[(bin + WIDEST_BIN) as usize] += 1;
            sums.sides[0].effects[usize::from(effects[0])] += 1;
            sums.sides[1].effects[usize::from(effects[1])] += 1;
        }
    }

    /// Plays one side's turns, and returns the points in reserve summed over them.
    #[inline(always)]
    fn battle(&self, index: usize, side: &mut super::ledger::Side<W>, dice: &mut Tray, sums: &mut Sums) -> i32 {
        let (force, sums) = (&self.field.forces[index], &mut sums.sides[index]);
        let (role, delayed) = (usize::from(index != usize::from(self.attacker)), (side.reserve & force.units).count());
        sums.delayed[role][delayed % 256] += 1;
        sums.absent_units[usize::from(side.is_stricken())][(delayed + side.destroyed_units as usize) % 256] += 1;
        let mut missed = 0;
        if !(side.reserve | side.flank).is_empty() || side.destroyed_units > 0 {
            let mut waiting = force.points(side.reserve);
            sums.amounts[0].add(f64::from(waiting));
            if side.destroyed_units > 0 {
                sums.amounts[2].add(f64::from(side.destroyed_units));
                sums.amounts[3].add(f64::from(side.destroyed_points));
            }
            for turn in 1..=self.turns {
                missed += waiting;
                if let Some(absent) = sums.absent.get_mut(turn as usize - 1) {
                    let outflanking = if side.flank.is_empty() { 0 } else { force.points(side.flank) };
                    absent.add(f64::from(waiting + outflanking + side.destroyed_points));
                }
                self.field.arrive(index, side, turn, turn == self.turns, dice);
                waiting = force.points(side.reserve);
            }
            sums.amounts[1].add(f64::from(waiting));
        }
        sums.never_arrive[role][(side.reserve & force.units).count() % 256] += 1;
        missed
    }
}

/// One block's tallies, as plain arrays.
struct Sums {
    advantage: Moments,
    advantage_bins: [u32; 2 * WIDEST_BIN as usize + 1],
    by_strategy: [Moments; 7],
    attacks: [u64; 2],
    reaching_turn: [u64; SHOWN_TURNS],
    sides: [SideSums; 2],
}

struct SideSums {
    effects: Box<[u32; 1 << 16]>,
    /// By role, attacker first, then by the number of units.
    delayed: [[u32; 256]; 2],
    never_arrive: [[u32; 256]; 2],
    /// By whether the side is stricken, then by the number of units.
    absent_units: [[u32; 256]; 2],
    /// From `Measure::PointsDelayed` on.
    amounts: [Moments; 4],
    absent: [Moments; SHOWN_TURNS],
}

impl Sums {
    fn new() -> Self {
        let side = || SideSums {
            effects: vec![0; 1 << 16].try_into().expect("the lengths agree"),
            delayed: [[0; 256]; 2],
            never_arrive: [[0; 256]; 2],
            absent_units: [[0; 256]; 2],
            amounts: Default::default(),
            absent: Default::default(),
        };
        Self {
            advantage: Moments::default(),
            advantage_bins: [0; _],
            by_strategy: Default::default(),
            attacks: [0; 2],
            reaching_turn: [0; SHOWN_TURNS],
            sides: [side(), side()],
        }
    }

    fn count(&mut self, attacker: u8, turns: i32, trials: u64) {
        self.attacks[usize::from(attacker)] += trials;
        self.reaching_turn.iter_mut().take(turns as usize).for_each(|reaching| *reaching += trials);
    }

    fn into_counts(self, pregame: &Pregame, trials: u64) -> Counts {
        let mut counts = Counts::default();
        let mut add = |gauge: usize, bins: &[u32], value: &dyn Fn(usize) -> i32| {
            let seen = bins.iter().enumerate().filter(|bin| *bin.1 > 0);
            seen.for_each(|(bin, &count)| counts.tally.add(gauge, value(bin), count.into()));
        };
        add(gauge::ADVANTAGE, &self.advantage_bins, &|bin| bin as i32 - WIDEST_BIN);
        for (index, side) in self.sides.iter().enumerate() {
            let (of, itself) = (|measure| gauge::of(index, measure), |bin| bin as i32);
            add(of(Measure::Effects), &side.effects[..], &itself);
            add(gauge::DEFENDER_DELAYED, &side.delayed[1], &itself);
            add(gauge::DEFENDER_NEVER_ARRIVE, &side.never_arrive[1], &itself);
            for half in 0..2 {
                add(of(Measure::Delayed), &side.delayed[half], &itself);
                add(of(Measure::NeverArrive), &side.never_arrive[half], &itself);
                add(of(Measure::ThirdAbsent), &side.absent_units[half], &|units| pregame.is_third(index, units).into());
                add(of(Measure::Awful), &side.absent_units[half], &|units| {
                    (half == 1 || pregame.is_third(index, units)).into()
                });
            }
        }
        counts.add_amount(gauge::ADVANTAGE, trials, self.advantage);
        (gauge::BY_STRATEGY..)
            .zip(self.by_strategy)
            .for_each(|(gauge, moments)| counts.add_amount(gauge, trials, moments));
        for (index, side) in self.sides.iter().enumerate() {
            counts.tally.add(gauge::ATTACKER, index as i32, self.attacks[index]);
            let amounts = side
                .amounts
                .iter()
                .map(|&moments| (trials, moments))
                .chain(self.reaching_turn.into_iter().zip(side.absent));
            (gauge::of(index, Measure::PointsDelayed)..)
                .zip(amounts)
                .for_each(|(gauge, (trials, moments))| counts.add_amount(gauge, trials, moments));
        }
        counts
    }
}
