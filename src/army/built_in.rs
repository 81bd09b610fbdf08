//! A race's built-in army list: a legal force of all its arms, chosen by one recipe for every race and size.

use itertools::Itertools;

use super::allowances::{GameSize, UNSPENT_SHARE};
use super::readers::{Line, List, Place};
use super::{Army, Library, Profile};
use crate::error::{Error, Result, ensure};
use crate::rules::battle::Kind;
use crate::rules::special::Special;

/// The points of army that each hero or wizard is bought for.
const POINTS_A_LEADER: i32 = 500;
/// Heroes and wizards are bought in this order, over and over.
const LEADERS: [Kind; 3] = [Kind::Wizard, Kind::Hero, Kind::Hero];
/// Every list has the first. The others take up points that no unit fits.
const ITEMS: [&str; 5] =
    ["Sword of Might", "Banner of Fortune", "Sword of Cleaving", "Sword of Destruction", "Sword of Fate"];

#[derive(Debug, Clone, Copy, PartialEq)]
enum Arm {
    Foot,
    Missiles,
    Horse,
    Chariots,
    Monsters,
    Guns,
    Flyers,
}

/// The share of its units' points that an army with every arm spends on each.
const SHARES: [(Arm, f64); 7] = [
    (Arm::Foot, 0.32),
    (Arm::Horse, 0.30),
    (Arm::Missiles, 0.12),
    (Arm::Chariots, 0.08),
    (Arm::Monsters, 0.07),
    (Arm::Guns, 0.07),
    (Arm::Flyers, 0.04),
];

fn arm_of(profile: &Profile) -> Arm {
    match profile.kind {
        _ if profile.has(Special::Fly) => Arm::Flyers,
        Kind::Infantry if profile.shoots() => Arm::Missiles,
        Kind::Infantry => Arm::Foot,
        Kind::Cavalry => Arm::Horse,
        Kind::Chariot => Arm::Chariots,
        Kind::Monster => Arm::Monsters,
        _ => Arm::Guns,
    }
}

/// A list in the making.
struct Draft {
    profiles: Vec<Profile>,
    /// By profile.
    counts: Vec<i32>,
    size: GameSize,
    unspent: i32,
}

impl Draft {
    fn cost(&self, index: usize) -> i32 {
        self.profiles[index].points.unwrap_or(0)
    }

    fn buy(&mut self, index: usize, copies: i32) {
        self.counts[index] += copies;
        self.unspent -= copies * self.cost(index);
    }

    fn is_allowed(&self, index: usize) -> bool {
        let profile = &self.profiles[index];
        let shares_maximum = |other: &Profile| {
            profile.allowance.shared_with.as_ref() == Some(&other.name)
                || other.allowance.shared_with.as_ref() == Some(&profile.name)
        };
        let shared: i32 = self
            .profiles
            .iter()
            .zip(&self.counts)
            .filter(|(other, _)| shares_maximum(other))
            .map(|(_, count)| count)
            .sum();
        self.counts[index] + shared < self.size.most(&profile.allowance)
    }

    /// Those of which one more can be bought. A unit whose own rules are not modelled would not earn its points.
    fn on_offer(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.profiles.len()).filter(|&index| {
            let is_modelled = !self.profiles[index].specials.iter().any(|special| special.id().starts_with("own"));
            (is_modelled || self.profiles[index].kind == Kind::General)
                && self.is_allowed(index)
                && (1..=self.unspent).contains(&self.cost(index))
        })
    }

    fn units_on_offer(&self) -> impl Iterator<Item = usize> + Clone {
        self.on_offer().filter(|&index| !self.profiles[index].kind.is_character())
    }

    /// The first that the army book lists of a rank.
    fn buy_character(&mut self, rank: Kind) -> bool {
        let found = self.on_offer().find(|&index| self.profiles[index].kind == rank);
        found.inspect(|&index| self.buy(index, 1)).is_some()
    }

    fn spent_on(&self, arm: Arm) -> i32 {
        let is_of_arm =
            |&index: &usize| !self.profiles[index].kind.is_character() && arm_of(&self.profiles[index]) == arm;
        (0..self.profiles.len()).filter(is_of_arm).map(|index| self.counts[index] * self.cost(index)).sum()
    }

    /// Buys for the arm that is furthest behind its share. Within an arm, troops with no maximum are twice as common.
    fn buy_unit(&mut self) -> bool {
        // An army whose foot do not count to its break point, as Bretonnia's do not, must be built on those who do.
        let counts = |index: usize| self.profiles[index].counts_to_break;
        let units = || (0..self.profiles.len()).filter(|&index| !self.profiles[index].kind.is_character());
        let spent = |counting: bool| {
            units()
                .filter(|&index| counts(index) == counting)
                .map(|index| self.counts[index] * self.cost(index))
                .sum::<i32>()
        };
        let must_count = spent(false) * 2 > spent(true) && self.units_on_offer().any(counts);
        let choices = || self.units_on_offer().filter(|&index| counts(index) || !must_count);
        let rarity = |&index: &usize| {
            (self.counts[index] + 1) * if self.profiles[index].allowance.most.is_some() { 2 } else { 1 }
        };
        let next_of = |(arm, share): (Arm, f64)| {
            let next = choices().filter(|&index| arm_of(&self.profiles[index]) == arm).min_by_key(rarity)?;
            Some((next, f64::from(self.spent_on(arm) + self.cost(next) / 2) / share))
        };
        let found = SHARES.into_iter().filter_map(next_of).min_by(|a, b| a.1.total_cmp(&b.1));
        found.inspect(|&(index, _)| self.buy(index, 1)).is_some()
    }

    /// Swaps one unit for a dearer one, to leave as little unspent as a single swap can.
    fn trade_up(&mut self) -> bool {
        let is_spare = |&index: &usize| {
            !self.profiles[index].kind.is_character()
                && self.counts[index] > self.size.least(&self.profiles[index].allowance)
        };
        let mut swaps = Vec::new();
        for old in (0..self.profiles.len()).filter(is_spare).collect_vec() {
            self.buy(old, -1);
            swaps.extend(self.units_on_offer().filter(|&new| self.cost(new) > self.cost(old)).map(|new| (old, new)));
            self.buy(old, 1);
        }
        let Some((old, new)) = swaps.into_iter().min_by_key(|&(old, new)| self.cost(old) - self.cost(new)) else {
            return false;
        };
        self.buy(old, -1);
        self.buy(new, 1);
        true
    }
}

impl Library<'_> {
    pub fn built_in_army(&self, race: &str, points: i32) -> Result<Army> {
        self.army_book(race)?;
        let profiles = self
            .profiles(race)
            .into_iter()
            .filter(|profile| !profile.is_attached() && profile.problems().is_empty())
            .collect_vec();
        let price = |item: &str| self.option(race, item).and_then(|item| item.price(None));
        let mut items = Vec::from_iter(price(ITEMS[0]).map(|cost| (ITEMS[0], cost)));
        let unspent = points - items.first().map_or(0, |item| item.1);
        let mut draft =
            Draft { counts: profiles.iter().map(|_| 0).collect(), profiles, size: GameSize::of(points), unspent };

        ensure!(
            draft.buy_character(Kind::General),
            "{race} has no general that {points} points can buy; give a list with --army"
        );
        for index in 0..draft.profiles.len() {
            draft.buy(index, (draft.size.least(&draft.profiles[index].allowance) - draft.counts[index]).max(0));
        }
        for rank in LEADERS.into_iter().cycle().take((points / POINTS_A_LEADER).max(1) as usize) {
            // The smallest army can spare points only for a wizard.
            let stand_ins: &[Kind] = if points < 750 { &[] } else { &[Kind::Hero, Kind::Wizard] };
            std::iter::once(&rank).chain(stand_ins).any(|&rank| draft.buy_character(rank));
        }
        let slack = (f64::from(points) * UNSPENT_SHARE) as i32;
        while draft.buy_unit() {}
        while draft.unspent > slack / 4 && draft.trade_up() {}
        for (item, cost) in ITEMS[1..].iter().filter_map(|&item| Some((item, price(item)?))) {
            if draft.unspent > slack && cost <= draft.unspent {
                items.push((item, cost));
                draft.unspent -= cost;
            }
        }
        let list = List {
            format: "the built-in list",
            race: Some(race.into()),
            lines: lines(&draft, &items),
            size: Some(points),
            ..List::default()
        };
        self.resolve(&list, None).map_err(|error: Error| error.at(format!("the built-in list of {race}")))
    }
}

/// The items go to the dearest units that can carry one.
fn lines(draft: &Draft, items: &[(&str, i32)]) -> Vec<Line> {
    let bought = (0..draft.profiles.len()).filter(|&index| draft.counts[index] > 0).collect_vec();
    let can_carry = |&index: &usize| {
        let profile = &draft.profiles[index];
        matches!(profile.kind, Kind::Infantry | Kind::Cavalry | Kind::Chariot)
            && !profile.allowance.bars_magic
            && !profile.has(Special::Fly)
    };
    let carriers = bought.iter().copied().filter(can_carry).sorted_by_key(|&index| -draft.cost(index));
    let carriers = carriers.flat_map(|index| std::iter::repeat_n(index, draft.counts[index] as usize)).collect_vec();
    let mut lines = Vec::new();
    for index in bought {
        lines.push(Line::new(lines.len() + 1, &draft.profiles[index].name, draft.counts[index], None, Place::Plain));
        for (&(item, cost), _) in items.iter().zip(&carriers).filter(|(_, carrier)| **carrier == index) {
            lines.push(Line::new(lines.len() + 1, item, 1, Some(cost), Place::Upgrade));
        }
    }
    lines
}
