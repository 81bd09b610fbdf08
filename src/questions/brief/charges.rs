//! Each of one army's units charging each of the other's.

use itertools::{Itertools, iproduct};

use crate::answer::{Mark, Panel, words};
use crate::army::Army;
use crate::chance::{Engine, Figure, FigureKind};
use crate::game::tabletop::Troop;
use crate::game::tabletop::staged::fight::{Fight, FightMetric, Fighters};
use crate::input::names;
use crate::questions::shapes::signs;
use crate::rules::Rules;
use crate::rules::battle::Kind;
use crate::rules::terrain::Weather;
use crate::side::Side;

/// More kinds of unit than this would not fit the page.
const MOST_KINDS: usize = 12;

pub struct Charges {
    /// Each side's kinds of unit.
    names: [Vec<String>; 2],
    /// Those that the rules allow.
    all: Vec<Charge>,
}

struct Charge {
    /// The charger's place among the names, then the defender's.
    units: [usize; 2],
    fight: Fight,
}

pub struct Trades {
    names: [Vec<String>; 2],
    pub all: Vec<Trade>,
}

/// How one charge ends.
pub struct Trade {
    units: [usize; 2],
    pub results: [Figure; 3],
    pub points_lost: [Figure; 2],
}

/// The kinds that the list spends most on, first. A unit whose profile is incomplete cannot be fought, so is left out.
fn kinds_of_unit(army: &Army) -> Vec<Fighters> {
    let units = army.entries.iter().filter(|entry| entry.is_unit()).sorted_by_key(|entry| -entry.cost);
    let kinds = units.unique_by(|entry| names::id(&entry.profile.name));
    kinds.filter_map(|entry| Fighters::new(Troop::new(entry.profile.clone()).ok()?).ok()).take(MOST_KINDS).collect()
}

impl Charges {
    pub fn new(rules: &Rules, armies: &[Army; 2]) -> Self {
        let kinds = armies.each_ref().map(kinds_of_unit);
        let charge = |(own, other): (usize, usize)| {
            let sides = [kinds[0][own].clone(), kinds[1][other].clone()];
            let fight = Fight::new(rules, sides, Weather::default()).and_then(Fight::with_shots).ok()?;
            Some(Charge { units: [own, other], fight })
        };
        let chargers = kinds[0].iter().positions(|kind| kind.troop.profile.kind != Kind::Artillery);
        Self {
            all: iproduct!(chargers, 0..kinds[1].len()).filter_map(charge).collect(),
            names: kinds.each_ref().map(|kinds| kinds.iter().map(|kind| kind.troop.name().to_owned()).collect()),
        }
    }

    pub fn play(self, engine: Engine) -> Trades {
        let all = engine.each(&self.all, |engine, Charge { units, fight }| {
            let odds = engine.run(fight);
            let points_lost = Side::BOTH.map(|side| {
                let each = fight.sides[side].troop.points_a_stand().unwrap_or(0.0);
                odds.mean(FightMetric::StandsLost(side)).map(|stands| stands * each)
            });
            Trade { units: *units, results: signs(&odds, FightMetric::Result), points_lost }
        });
        Trades { names: self.names, all }
    }
}

impl Trade {
    /// The points that the charger destroys, less those that it loses.
    fn gain(&self) -> Figure {
        self.points_lost[1].minus(self.points_lost[0])
    }
}

impl Trades {
    pub fn ids(&self, trade: &Trade) -> [String; 2] {
        [0, 1].map(|side| names::id(&self.names[side][trade.units[side]]))
    }

    /// Each unit that can charge, with its charges.
    fn by_charger(&self) -> impl Iterator<Item = (&String, &[Trade])> {
        self.all.chunk_by(|a, b| a.units[0] == b.units[0]).map(|trades| (&self.names[0][trades[0].units[0]], trades))
    }

    pub fn advice(&self) -> Panel {
        let title = "Whom to charge, with the points gained on average";
        let mut panel = Panel::new(Mark::Table, title, "your unit", ["send at", "keep from"]);
        let target = |trade: &Trade| {
            let gain = words::value(trade.gain().best().round(), FigureKind::Signed);
            format!("{} ({gain})", self.names[1][trade.units[1]])
        };
        for (name, trades) in self.by_charger() {
            let ranked = trades.iter().sorted_by(|a, b| b.gain().best().total_cmp(&a.gain().best())).collect_vec();
            // Two targets, as the first is often artillery, which any unit beats if it can get there.
            let best = ranked.iter().take(2).filter(|trade| trade.gain().best() >= 0.5).map(|trade| target(trade));
            let worst = ranked.last().filter(|trade| trade.gain().best() <= -0.5).map(|trade| target(trade));
            let best = best.reduce(|first, second| format!("{first}, then {second}"));
            panel.add(name, [best, worst].map(|targets| targets.unwrap_or_else(|| "nobody".into())));
        }
        panel
    }

    pub fn map(&self) -> Panel {
        let title = "Points gained when the row charges the column";
        let mut panel = Panel::new(Mark::Heat(Some(0.0)), title, "", &self.names[1]);
        for (name, trades) in self.by_charger() {
            let against = |defender: usize| {
                let trade = trades.iter().find(|trade| trade.units[1] == defender)?;
                Some(trade.gain().map(f64::round))
            };
            panel.add(name, (0..self.names[1].len()).map(against));
        }
        panel.chart_only()
    }
}
