//! Rolling an army's personalities, a Council of War, and what a leader then makes of a game.

use crate::army::Profile;
use crate::chance::{Dice, Log, Process, Step};
use crate::error::{Result, disallow};
use crate::game::battle::command::{Commander, Situation};
use crate::game::battle::orders::{Orders, Phase};
use crate::rules::battle::Kind;
use crate::rules::night::Personality;
use crate::rules::tables::DiceTable;
use crate::rules::{Race, Rules};

/// An index into the table, for the first leader.
pub const PERSONALITY: usize = 0;
/// A bit for each row of the table that some leader has.
pub const PRESENT: usize = 1;

#[derive(Clone)]
pub struct Leaders {
    pub table: DiceTable,
    pub characters: i32,
    /// The rows that a Council of War would re-roll, worst first. Empty without one.
    replaces: Vec<i32>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Staff {
    rolled: i32,
    first: i32,
    present: u32,
    /// The place in `replaces` of the worst leaders so far, and how many they are.
    worst: Option<(usize, i32)>,
}

pub fn table_of<'a>(rules: &'a Rules, race: &Race) -> Result<&'a DiceTable> {
    let Some(table) = rules.leaders.get(&race.leaders) else {
        disallow!(
            "the article has no personality table for `{0}`. A house rule can lend it one, as in \
             --set races.{0}.leaders=chaos, or write its own under [leaders.{0}]",
            race.id
        )
    };
    Ok(table)
}

impl Leaders {
    pub fn new(rules: &Rules, table: &DiceTable, characters: i32, council: bool) -> Self {
        let rows = rules.activities.council_replaces.iter().filter_map(|id| table.get_index_of(id));
        Self { table: table.clone(), characters, replaces: rows.filter(|_| council).map(|row| row as i32).collect() }
    }

    pub fn roll(&self, dice: &mut impl Dice) -> i32 {
        self.table.result(dice.sum(2))
    }

    /// How badly a Council of War wants to be rid of a personality; 0 is most.
    pub fn urgency(&self, row: i32) -> Option<usize> {
        self.replaces.iter().position(|&replaced| replaced == row)
    }

    fn appoint(&self, staff: Staff, row: i32) -> Staff {
        let worst = match (self.urgency(row), staff.worst) {
            (Some(new), Some((old, count))) if new == old => Some((old, count + 1)),
            (Some(new), old) if old.is_none_or(|(old, _)| new < old) => Some((new, 1)),
            _ => staff.worst,
        };
        let first = if staff.rolled == 0 { row } else { staff.first };
        Staff { rolled: staff.rolled + 1, first, present: staff.present | 1 << row, worst }
    }
}

impl Process for Leaders {
    type State = Staff;
    type Metric = usize;

    fn start(&self) -> Staff {
        Staff::default()
    }

    fn step(&self, staff: &Staff, dice: &mut impl Dice, log: &mut Log<usize>) -> Step<Staff> {
        if staff.rolled < self.characters {
            return Step::Next(self.appoint(*staff, self.roll(dice)));
        }
        let Staff { mut first, mut present, worst, .. } = *staff;
        if let Some((urgency, count)) = worst {
            let (old, new) = (self.replaces[urgency], self.roll(dice));
            // Among equally bad leaders one goes by lot, so that the first stands for any of them.
            first = if first == old && dice.total(1, count) == 1 { new } else { first };
            present = present & !(u32::from(count == 1) << old) | 1 << new;
        }
        log.note(PERSONALITY, first);
        log.note(PRESENT, present as i32);
        Step::Done
    }
}

/// The yardstick: one unit, ordered each turn while the enemy closes in.
pub fn reference_game(rules: &Rules, commander: Commander, distance: f64) -> Orders {
    // A leader with favourites is given them to lead.
    let favourite = commander.personality.favours.as_deref().unwrap_or("infantry");
    let unit = Profile { name: favourite.into(), ..Profile::plain(Kind::Infantry) };
    let turn = |&enemy| Situation { distance, enemy_distance: Some(enemy), ..Situation::new(unit.clone()) };
    Orders::new(rules, commander, &rules.reference.enemy_distances.iter().map(turn).collect::<Vec<_>>())
}

pub fn reference_hero(rules: &Rules, personality: &Personality) -> Orders {
    let hero = Commander { personality: personality.clone(), ..Commander::hero(rules, None) };
    reference_game(rules, hero, 0.0)
}

/// An army's personalities are rolled, then one hero plays the reference game. Notes the gauges of `Orders`.
pub struct Career {
    leaders: Leaders,
    /// By row of the table.
    games: Vec<Orders>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Chapter {
    Appointing(Staff),
    Serving(usize, Phase),
}

impl Career {
    pub fn new(rules: &Rules, leaders: Leaders) -> Self {
        Self { games: leaders.table.ids().map(|id| reference_hero(rules, &rules.personalities[id])).collect(), leaders }
    }
}

impl Process for Career {
    type State = Chapter;
    type Metric = usize;

    fn start(&self) -> Chapter {
        Chapter::Appointing(self.leaders.start())
    }

    fn step(&self, chapter: &Chapter, dice: &mut impl Dice, log: &mut Log<usize>) -> Step<Chapter> {
        match chapter {
            Chapter::Serving(row, phase) => {
                self.games[*row].step(phase, dice, log).map(|next| Chapter::Serving(*row, next))
            }
            Chapter::Appointing(staff) => {
                let mut appointed = Log::default();
                let step = self.leaders.step(staff, dice, &mut appointed);
                match appointed.get(PERSONALITY) {
                    Some(row) => Step::Next(Chapter::Serving(row as usize, self.games[row as usize].start())),
                    // Who else is present plays no part here.
                    None => step.map(|staff| Chapter::Appointing(Staff { present: 0, ..staff })),
                }
            }
        }
    }
}
