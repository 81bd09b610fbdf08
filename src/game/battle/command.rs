//! What an order needs: a character's Command, less every penalty.

use crate::army::Profile;
use crate::chance::Dice;
use crate::input::names;
use crate::rules::Rules;
use crate::rules::battle::{Character, Trait};
use crate::rules::night::Personality;
use crate::rules::terrain::Weather;

#[derive(Debug, Clone)]
pub struct Commander {
    pub character: Character,
    pub personality: Personality,
    /// Up to this many cm, distance costs him nothing.
    pub free_range: i32,
}

impl Commander {
    pub fn new(character: Character) -> Self {
        Self { character, personality: Personality::default(), free_range: 0 }
    }

    /// A plain hero, of his usual Command unless another is given.
    pub fn hero(rules: &Rules, command: Option<i32>) -> Self {
        let hero = rules.characters["hero"];
        Self::new(Character { command: command.unwrap_or(hero.command), ..hero })
    }

    /// `None` if he has no favourites.
    pub fn favours(&self, unit: &Profile) -> Option<bool> {
        let favourite = self.personality.favours.as_ref()?;
        Some(favourite == unit.kind.id() || names::stem(favourite) == names::stem(&unit.name))
    }
}

/// Where the unit stands, and what state it is in.
#[derive(Debug, Clone)]
pub struct Situation {
    pub unit: Profile,
    pub distance: f64,
    /// How much of that distance runs along a road.
    pub road: f64,
    pub enemy_distance: Option<f64>,
    /// The order takes it straight away from the enemy.
    pub away: bool,
    pub dense: bool,
    pub stands_lost: i32,
    pub weather: Weather,
    /// A signals stand is beside the character.
    pub signals: bool,
    pub is_signals_unit: bool,
}

impl Situation {
    /// Beside its commander, with nothing against it.
    pub fn new(unit: Profile) -> Self {
        Self {
            unit,
            distance: 0.0,
            road: 0.0,
            enemy_distance: None,
            away: false,
            dense: false,
            stands_lost: 0,
            weather: Weather::default(),
            signals: false,
            is_signals_unit: false,
        }
    }

    /// The distance that the character's reach has to cover.
    pub fn range(&self, rules: &Rules) -> f64 {
        self.distance - if self.signals { f64::from(rules.orders.signals_range) } else { 0.0 }
    }
}

#[derive(Debug, Clone)]
pub struct Command {
    /// Command, with every modifier that is the same for all of a turn's orders.
    modified: i32,
    pub most: i32,
    repeat_penalty: i32,
    weather_penalty: i32,
    orders_to_a_unit: i32,
    /// Each of those modifiers that is not 0, by name.
    pub modifiers: Vec<(&'static str, i32)>,
}

impl Command {
    pub fn new(rules: &Rules, commander: &Commander, at: &Situation) -> Self {
        let (orders, personality) = (&rules.orders, &commander.personality);
        let counted = at.range(rules) - at.road * (1.0 - orders.road_share);
        let step = f64::from(at.weather.distance_step.unwrap_or(orders.distance_step));
        let steps = if counted <= f64::from(commander.free_range) { 0 } else { (counted / step).ceil() as i32 - 1 };
        let enemy_range = f64::from(personality.enemy_range.unwrap_or(orders.enemy_range));
        let is_unafraid = at.unit.has(Trait::Undead) || (at.away && personality.enemy_range.is_some());
        let is_threatened = at.enemy_distance.is_some_and(|enemy| enemy <= enemy_range) && !is_unafraid;
        let is_slighted = commander.favours(&at.unit) == Some(false);
        let mut modifiers = vec![
            ("distance", -steps * orders.distance_penalty),
            ("a near enemy", -i32::from(is_threatened) * orders.enemy_penalty),
            ("dense terrain", -i32::from(at.dense) * orders.dense_penalty),
            ("lost stands", -at.stands_lost * orders.stand_penalty),
            ("signals troops", i32::from(at.is_signals_unit) * orders.signals_modifier),
            ("personality", personality.command_modifier + i32::from(is_slighted) * personality.others_modifier),
        ];
        modifiers.retain(|modifier| modifier.1 != 0);
        Self {
            modified: commander.character.command + modifiers.iter().map(|modifier| modifier.1).sum::<i32>(),
            most: orders.max_command,
            repeat_penalty: orders.repeat_penalty,
            weather_penalty: at.weather.repeat_penalty,
            orders_to_a_unit: rules.edition().orders_to_a_unit,
            modifiers,
        }
    }

    /// The highest roll that succeeds, after `earlier` orders to the unit this turn.
    pub fn need(&self, earlier: i32, modifier: i32) -> i32 {
        let repeats = earlier * self.repeat_penalty + i32::from(earlier > 0) * self.weather_penalty;
        (self.modified + modifier - repeats).min(self.most)
    }

    /// Whether the edition lets the unit take another order.
    pub fn allows(&self, earlier: i32) -> bool {
        self.orders_to_a_unit == 0 || earlier < self.orders_to_a_unit
    }

    /// A unit's first order, where a blunder is only a failure.
    pub fn passes(&self, dice: &mut impl Dice) -> bool {
        dice.sum(2) <= self.need(0, 0)
    }
}
