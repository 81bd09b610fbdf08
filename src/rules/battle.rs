//! The types of `data/battle.toml`.

use serde::Deserialize;

use super::ranges::{AMOUNT, Declared, FEW, MODIFIER, NEED, POSITIVE, SHARE};
use super::tables::{DiceTable, choices};
use crate::limits;

pub const RANGES: &[Declared] = &[
    ("editions.*", "orders_to_a_unit rounds", AMOUNT),
    ("orders", "max_command", 2..=11),
    ("orders", "distance_step", POSITIVE),
    ("orders", "distance_penalty repeat_penalty enemy_penalty dense_penalty stand_penalty", FEW),
    ("orders", "blunder_penalty foreboding_penalty plague_penalty", FEW),
    ("orders", "enemy_range near_reach blunder_roll signals_range", AMOUNT),
    ("orders", "road_share", SHARE),
    ("orders", "signals_modifier signal_post_modifier", MODIFIER),
    ("orders.blunders", "*", AMOUNT),
    ("characters.*", "command reach", AMOUNT),
    ("characters.*", "attacks", FEW),
    ("battle", "attacker_depth wall_length character_pace flight", POSITIVE),
    ("pace", "*", POSITIVE),
    ("shooting", "handgun_armour_penalty", FEW),
    ("shooting", "marksman_modifier", MODIFIER),
    ("shooting", "cannon_cover_ignored", AMOUNT),
    ("shooting", "confusion_need shock_need", NEED),
    ("combat", "need", NEED),
    ("combat", "charge_modifier impact_modifier pursuit_modifier", MODIFIER),
    ("combat", "terror_modifier flank_modifier confused_modifier", MODIFIER),
    ("combat", "pursuit_step", POSITIVE),
    ("combat", "least_dice", 1..=limits::DICE),
    ("combat", "support", AMOUNT),
    ("combat", "break_share", SHARE),
];

choices! {
    /// A troop type, or a character's rank.
    Kind {
        Infantry = "infantry", Cavalry = "cavalry", Chariot = "chariot", Monster = "monster", Artillery = "artillery",
        Machine = "machine", General = "general", Hero = "hero", Wizard = "wizard",
    }
}

impl Kind {
    pub const TROOPS: [Self; 6] =
        [Self::Infantry, Self::Cavalry, Self::Chariot, Self::Monster, Self::Artillery, Self::Machine];

    pub fn is_character(self) -> bool {
        self >= Self::General
    }
}

choices! {
    /// An edition's army lists and spells.
    Armies { Original = "original", Revolution = "revolution" }
}

choices! {
    /// The rule book that settles how units charge, retreat and pursue on the table.
    RuleBook { Original = "original", Revolution = "revolution" }
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Edition {
    pub orders_to_a_unit: i32,
    pub rounds: i32,
    pub support_after_casualties: bool,
    pub armies: Armies,
    pub rule_book: RuleBook,
}

impl Default for Edition {
    fn default() -> Self {
        Self {
            orders_to_a_unit: 0,
            rounds: 0,
            support_after_casualties: true,
            armies: Armies::Original,
            rule_book: RuleBook::Original,
        }
    }
}

impl Edition {
    pub fn is_revolution(self) -> bool {
        self.rule_book == RuleBook::Revolution
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Orders {
    pub max_command: i32,
    pub distance_step: i32,
    pub distance_penalty: i32,
    pub repeat_penalty: i32,
    pub enemy_range: i32,
    pub enemy_penalty: i32,
    pub dense_penalty: i32,
    pub stand_penalty: i32,
    pub near_reach: i32,
    pub blunder_roll: i32,
    pub blunder_penalty: i32,
    pub blunders: DiceTable,
    pub road_share: f64,
    pub foreboding_penalty: i32,
    pub plague_penalty: i32,
    pub signals_range: i32,
    pub signals_modifier: i32,
    pub signal_post_modifier: i32,
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Character {
    pub command: i32,
    pub reach: i32,
    pub attacks: i32,
    pub blunders: bool,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pace {
    pub infantry: i32,
    pub cavalry: i32,
    pub chariot: i32,
    pub monster: i32,
    pub artillery: i32,
    pub machine: i32,
    pub flying: i32,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shooting {
    pub handgun_armour_penalty: i32,
    pub marksman_modifier: i32,
    pub cannon_cover_ignored: i32,
    pub confusion_need: i32,
    pub shock_need: i32,
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Combat {
    /// To hit a target in the open, in shooting too.
    pub need: i32,
    pub charge_modifier: i32,
    pub impact_modifier: i32,
    pub pursuit_modifier: i32,
    pub pursuit_step: i32,
    pub terror_modifier: i32,
    pub flank_modifier: i32,
    pub confused_modifier: i32,
    pub least_dice: i32,
    pub support: i32,
    pub break_share: f64,
}

choices!(EmptyObjective { Nobody = "nobody", Defender = "defender" });

/// What only a whole battle needs.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Battle {
    pub attacker_depth: i32,
    pub wall_length: i32,
    pub character_pace: i32,
    pub flight: i32,
}
