//! The allocation game: both sides split their pool in secret.
//!
//! Given how Attack ended, the other six strategies add up independently. So a payoff is a short sum of table
//! entries, and a best reply is a knapsack for each number of dice put into Attack.

use itertools::Itertools;

use super::contest::Contest;
use super::pregame::{Setting, WideField, attacker};
use crate::chance::chance_of;
use crate::chance::exact::{self, binomial};
use crate::error::{Error, Result, ensure};
use crate::limits;
use crate::rules::strategy::{AttackTie, PriceList, Strategy};
use crate::rules::tables::choices;
use crate::solver::{self, Equilibrium, Game, Mix};

/// Dice, or modifiers, for each strategy.
pub type Allocation = [i32; 7];

choices!(Score { Vp = "vp", Contests = "contests" });

/// All of the game that does not depend on the prices.
pub struct Arena {
    pub setting: Setting,
    pub score: Score,
    pool: usize,
    /// Tables are indexed by modifier plus pool dice, less this.
    least: i32,
    /// By that index: the chance of each number of successes.
    successes: Vec<Vec<f64>>,
    /// The ways that Attack can end: who attacks, and the margin's band.
    endings: Vec<(u8, i32)>,
    /// By the first side's index, then the second's, then the ending.
    ending_chances: Vec<f64>,
}

impl Arena {
    /// For races whose modifiers all lie in `modifiers`.
    pub fn new(setting: Setting, score: Score, modifiers: std::ops::RangeInclusive<i32>) -> Result<Self> {
        let contests = &setting.rules.strategy;
        let (pool, least) = (contests.pool_size, (*modifiers.start()).max(-contests.base_dice - contests.pool_size));
        let dice = (least..=least.max(*modifiers.end()) + pool)
            .map(|added| super::contest::dice(&setting.rules, added, 0))
            .collect_vec();
        let most = dice[dice.len() - 1];
        ensure!(
            most <= limits::DICE + 1,
            "with its whole pool a side could roll {most} dice, over the limit of {}",
            limits::DICE
        );

        let tie = if score == Score::Vp { setting.rules.rulings.attack_tie } else { AttackTie::RollOff };
        let mut by_margin = Vec::new();
        for margin in -most..=most {
            let mut ways = Vec::new();
            exact::with_dice(|dice| {
                dice.each_branch(1.0, |dice| ways.extend(attacker(margin, tie, dice).map(|side| (side, dice.weight()))))
            });
            by_margin.push(
                ways.into_iter()
                    .map(|(side, chance)| ((side, setting.canonical(Strategy::Attack, margin)), chance))
                    .collect_vec(),
            );
        }
        let endings = by_margin.iter().flatten().map(|way| way.0).unique().collect_vec();
        let mut ending_chances = Vec::new();
        for (&own, &other) in itertools::iproduct!(&dice, &dice) {
            let mut chances = vec![0.0; endings.len()];
            for (margin, chance) in (Contest { dice: [own, other], success: contests.success }).margins() {
                for (ending, share) in &by_margin[(margin + most) as usize] {
                    chances[endings.iter().position(|known| known == ending).unwrap_or(0)] += chance * share;
                }
            }
            // Ties that are rolled again share out their chance in the same proportions.
            let decided = chances.iter().sum::<f64>().max(f64::MIN_POSITIVE);
            ending_chances.extend(chances.into_iter().map(|chance| chance / decided));
        }
        ensure!(
            ending_chances.len() <= 2_000_000,
            "Attack has too many different outcomes to solve; use fewer dice or bands"
        );
        let successes = dice.iter().map(|&dice| binomial(dice, chance_of(contests.success))).collect();
        Ok(Self { score, pool: pool as usize, least, successes, endings, ending_chances, setting })
    }

    /// The mean worth of a strategy's margin after an ending of Attack; for Attack, of the ending itself.
    fn worth(
        &self,
        field: &WideField,
        strategy: Strategy,
        (side, attack): (u8, i32),
        margin: i32,
        dice: &mut exact::ExactDice,
    ) -> Option<f64> {
        if self.score == Score::Contests {
            return Some(
                self.setting.rules.weights[strategy]
                    * f64::from(if strategy == Strategy::Attack { attack } else { margin }.signum()),
            );
        }
        let (opening, actions) = (field.actions(Strategy::Attack, attack, side), field.actions(strategy, margin, side));
        let mut mean = 0.0;
        dice.each_branch(1.0, |dice| {
            let mut ledger = field.deploy(side);
            field.apply(&opening, &mut ledger, dice);
            let before = if strategy == Strategy::Attack { 0.0 } else { field.worth(&ledger) };
            field.apply(&actions, &mut ledger, dice);
            mean += dice.weight() * (field.worth(&ledger) - before);
        })?;
        Some(mean)
    }

    pub fn market(&self, prices: PriceList) -> Result<Market<'_>> {
        let too_tangled =
            || Error::refused("these consequences pick too many units to solve exactly; use smaller counts");
        exact::with_dice(|dice| self.price(&WideField::new(&self.setting, prices), dice)).ok_or_else(too_tangled)
    }

    fn price(&self, field: &WideField, dice: &mut exact::ExactDice) -> Option<Market<'_>> {
        let (size, endings) = (self.successes.len(), self.endings.len());
        let most = self.successes[size - 1].len() as i32 - 1;
        let attack = self
            .endings
            .iter()
            .map(|&ending| self.worth(field, Strategy::Attack, ending, 0, dice))
            .collect::<Option<_>>()?;
        let mut market = Market { arena: self, attack, gains: [0, 1].map(|_| vec![0.0; 6 * size * endings * size]) };
        for (strategy, (ending, &end)) in itertools::iproduct!(0..6, self.endings.iter().enumerate()) {
            let (which, mut worths, mut last) = (Strategy::ALL[strategy + 1], Vec::new(), None);
            for margin in (-most..=most).map(|margin| self.setting.canonical(which, margin)) {
                worths.push(if last.replace(margin) == Some(margin) {
                    worths[worths.len() - 1]
                } else {
                    self.worth(field, which, end, margin, dice)?
                });
            }
            for (second, against) in self.successes.iter().enumerate() {
                let facing = |own: usize| {
                    against
                        .iter()
                        .zip(worths[..=own + most as usize].iter().rev())
                        .map(|(chance, worth)| chance * worth)
                        .sum()
                };
                let by_successes: Vec<f64> = (0..=most as usize).map(facing).collect();
                for (first, own) in self.successes.iter().enumerate() {
                    let mean: f64 = own.iter().zip(&by_successes).map(|(chance, worth)| chance * worth).sum();
                    let at =
                        [market.row(strategy, second, ending) + first, market.row(strategy, first, ending) + second];
                    (market.gains[0][at[0]], market.gains[1][at[1]]) = (mean, -mean);
                }
            }
        }
        Some(market)
    }
}

/// The arena under one list of prices.
pub struct Market<'a> {
    arena: &'a Arena,
    /// The first side's worth of each ending of Attack.
    attack: Vec<f64>,
    /// For each side: its mean gain by strategy (after Attack), the other's index, the ending and its own index.
    gains: [Vec<f64>; 2],
}

impl Market<'_> {
    fn row(&self, strategy: usize, other: usize, ending: usize) -> usize {
        let size = self.arena.successes.len();
        ((strategy * size + other) * self.arena.endings.len() + ending) * size
    }

    pub fn duel(&self, modifiers: [Allocation; 2]) -> Duel<'_> {
        Duel {
            market: self,
            offsets: modifiers.map(|side| side.map(|modifier| (modifier - self.arena.least).max(0) as usize)),
        }
    }

    pub fn solve(&self, modifiers: [Allocation; 2]) -> Result<Equilibrium<Allocation>> {
        solver::solve(&self.duel(modifiers))
    }
}

/// Two races in a market.
pub struct Duel<'a> {
    market: &'a Market<'a>,
    offsets: [[usize; 7]; 2],
}

const POOL_ROOM: usize = limits::POOL as usize + 1;

impl Duel<'_> {
    fn index(&self, side: usize, strategy: usize, dice: i32) -> usize {
        self.offsets[side][strategy] + dice as usize
    }

    fn ending_chances(&self, side: usize, own: i32, other: i32) -> &[f64] {
        let (arena, [first, second]) = (self.market.arena, if side == 0 { [own, other] } else { [other, own] });
        let pair = self.index(0, 0, first) * arena.successes.len() + self.index(1, 0, second);
        &arena.ending_chances[pair * arena.endings.len()..][..arena.endings.len()]
    }

    /// The best reply that puts at least `least` dice into each strategy.
    pub fn best_reply_with(&self, side: usize, against: &Mix<Allocation>, least: Allocation) -> (Allocation, f64) {
        let (market, pool) = (self.market, self.market.arena.pool);
        let mut best = ([0; 7], f64::NEG_INFINITY);
        for attack in (least[0] as usize..=pool).rev() {
            let left = pool - attack;
            let (mut base, mut gains) = (0.0, [[0.0; POOL_ROOM]; 6]);
            for (other, weight) in against {
                for (ending, chance) in self.ending_chances(side, attack as i32, other[0]).iter().enumerate() {
                    let chance = chance * weight;
                    base += chance * if side == 0 { market.attack[ending] } else { -market.attack[ending] };
                    for (strategy, gains) in gains.iter_mut().enumerate() {
                        let start =
                            market.row(strategy, self.index(1 - side, strategy + 1, other[strategy + 1]), ending)
                                + self.offsets[side][strategy + 1];
                        gains
                            .iter_mut()
                            .zip(&market.gains[side][start..=start + left])
                            .for_each(|(sum, gain)| *sum += chance * gain);
                    }
                }
            }
            gains
                .iter_mut()
                .zip(&least[1..])
                .for_each(|(gains, &least)| gains[..least as usize].fill(f64::NEG_INFINITY));
            let totals = knapsack(&gains, left);
            if base + totals[5][left] > best.1 {
                best = (unpack(&gains, &totals, attack, left), base + totals[5][left]);
            }
        }
        best
    }

    /// Every way to spend the whole pool.
    pub fn all_allocations(&self) -> impl Iterator<Item = Allocation> + use<> {
        let pool = self.market.arena.pool as i32;
        // Stars and bars: six dividers among the dice.
        (0..pool + 6).array_combinations().map(move |bars: [i32; 6]| {
            std::array::from_fn(|index| {
                bars.get(index).unwrap_or(&(pool + 6)) - index.checked_sub(1).map_or(0, |before| bars[before] + 1)
            })
        })
    }
}

type Gains = [[f64; POOL_ROOM]; 6];

/// The most that each number of dice can earn in the strategies up to each one.
fn knapsack(gains: &Gains, dice: usize) -> Gains {
    let mut totals = [[f64::NEG_INFINITY; POOL_ROOM]; 6];
    totals[0] = gains[0];
    for strategy in 1..6 {
        let (done, rest) = totals.split_at_mut(strategy);
        for (spent, gain) in gains[strategy][..=dice].iter().enumerate() {
            for (total, before) in rest[0][spent..=dice].iter_mut().zip(&done[strategy - 1]) {
                *total = if before + gain > *total { before + gain } else { *total };
            }
        }
    }
    totals
}

fn unpack(gains: &Gains, totals: &Gains, attack: usize, mut left: usize) -> Allocation {
    let mut allocation = [attack as i32; 7];
    for strategy in (1..6).rev() {
        let spent = (0..=left)
            .find(|&spent| totals[strategy - 1][left - spent] + gains[strategy][spent] == totals[strategy][left])
            .unwrap_or(0);
        allocation[strategy + 1] = spent as i32;
        left -= spent;
    }
    allocation[1] = left as i32;
    allocation
}

impl Game for Duel<'_> {
    type Move = Allocation;

    fn opening(&self, _: usize) -> Allocation {
        [self.market.arena.pool as i32, 0, 0, 0, 0, 0, 0]
    }

    fn payoff(&self, first: &Allocation, second: &Allocation) -> f64 {
        let market = self.market;
        let gain = |ending: usize, strategy: usize| {
            market.gains[0][market.row(strategy - 1, self.index(1, strategy, second[strategy]), ending)
                + self.index(0, strategy, first[strategy])]
        };
        let chances = self.ending_chances(0, first[0], second[0]).iter().enumerate();
        chances
            .map(|(ending, chance)| {
                chance * (market.attack[ending] + (1..7).map(|strategy| gain(ending, strategy)).sum::<f64>())
            })
            .sum()
    }

    fn best_reply(&self, side: usize, against: &Mix<Allocation>) -> (Allocation, f64) {
        self.best_reply_with(side, against, [0; 7])
    }
}

/// The range of modifiers among some races, with room for `extra` more.
pub fn modifier_range<'a>(
    races: impl IntoIterator<Item = &'a Allocation>,
    extra: i32,
) -> std::ops::RangeInclusive<i32> {
    let (least, most) =
        races.into_iter().flatten().fold((0, 0), |(least, most), &modifier| (modifier.min(least), modifier.max(most)));
    least..=most + extra
}
