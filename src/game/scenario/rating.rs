//! An army's strategy rating, line by line.

use crate::army::{Army, Profile};
use crate::rules::Rules;
use crate::rules::battle::Kind;
use crate::rules::special::Special;

/// An army as it takes the field.
pub struct Host {
    pub army: Army,
    /// Everything that it could have chosen from.
    pub selector: Vec<Profile>,
    pub vanguard: bool,
    pub rearguard: bool,
}

pub struct Rated {
    /// Every line of the sum, by its id, in the same order for any army.
    pub items: Vec<(&'static str, f64)>,
    pub rating: i32,
}

impl Host {
    fn count(&self, kind: Kind) -> i32 {
        self.army.count(|entry| entry.profile.kind == kind && !entry.profile.is_attached())
    }

    pub fn command(&self) -> Option<i32> {
        let generals = self.army.entries.iter().filter(|entry| entry.profile.kind == Kind::General);
        generals.filter_map(|general| general.profile.command()).max()
    }

    fn has_all_troop_types(&self) -> bool {
        let mut kinds = self.selector.iter().map(|profile| profile.kind).filter(|kind| !kind.is_character()).peekable();
        kinds.peek().is_some() && kinds.all(|kind| self.count(kind) > 0)
    }

    pub fn rate(&self, rules: &Rules, enemy: &Self) -> Rated {
        let (rating, army) = (&rules.rating, &self.army);
        let when = |holds: bool, points: f64| if holds { points } else { 0.0 };
        let infantry = if rating.hordes.contains(&army.race) { rating.horde_infantry } else { rating.infantry };
        let own = [
            ("command-9", when(self.command() >= Some(9), rating.command_9)),
            ("command-10", when(self.command() >= Some(10), rating.command_10)),
            ("infantry", infantry * f64::from(self.count(Kind::Infantry))),
            ("shooters", rating.shooter * f64::from(army.count(|entry| entry.is_unit() && entry.profile.shoots()))),
            ("flyer", when(army.with_special(Special::Fly) > 0, rating.flyer)),
            ("all-troop-types", when(self.has_all_troop_types(), rating.all_troop_types)),
            ("vanguard", when(self.vanguard, rating.vanguard)),
            ("rearguard", when(self.rearguard, rating.rearguard)),
            ("both-guards", when(self.vanguard && self.rearguard, rating.both_guards)),
        ];
        // Lists come in a little under the size agreed, so that is taken to the nearest 500 points.
        let size = (army.points().max(enemy.army.points()) + 250) / 500 * 500;
        let is_halved = rules.rulings.halve_rating && size >= rating.halve_from;
        let halving = ("halved", when(is_halved, -own.iter().map(|item| item.1).sum::<f64>() / 2.0));
        let more = |kind, points| when(self.count(kind) > enemy.count(kind), points);
        let has_more_terror = army.with_special(Special::Terror) > enemy.army.with_special(Special::Terror);
        let compared = [
            ("more-heroes", more(Kind::Hero, rating.more_heroes)),
            ("more-wizards", more(Kind::Wizard, rating.more_wizards)),
            ("more-cavalry", more(Kind::Cavalry, rating.more_cavalry)),
            ("more-artillery", more(Kind::Artillery, rating.more_artillery)),
            ("more-infantry", more(Kind::Infantry, rating.more_infantry)),
            ("more-terror", when(has_more_terror, rating.more_terror)),
        ];
        let mut items: Vec<_> = own.into_iter().chain([halving]).chain(compared).collect();
        let sum: f64 = items.iter().map(|item| item.1).sum();
        items.push(("rounding", sum.round() - sum));
        Rated { items, rating: sum.round() as i32 }
    }
}

/// The most of each thing that some Strategy Points buy, if spent on that alone.
pub fn purchases(rules: &Rules, points: i32) -> [(&'static str, i32); 5] {
    let rating = &rules.rating;
    let running_costs = rating.honours.iter().scan(0, |sum, cost| Some(std::mem::replace(sum, *sum + cost) + cost));
    [
        ("battle-honours", running_costs.take_while(|&cost| cost <= points).count() as i32),
        ("bid-dice", points.min(rating.bids * rating.bid_dice)),
        ("terrain-moves", points.min(rating.terrain_moves)),
        ("circumstance-dice", points.min(rules.scenario.extra_circumstance_dice)),
        ("carried-into-battle", points.min(rating.carried)),
    ]
}
