//! What the ground does for the troops who stand in it.

use super::Stats;
use crate::rules::Rules;
use crate::rules::special::Special;
use crate::rules::terrain::Ground;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Cover {
    /// To hit the troops.
    pub shooting_need: i32,
    pub combat_need: i32,
    pub drive_back_discount: i32,
    /// Whether a charge at them earns its bonus.
    pub is_in_the_open: bool,
}

impl Cover {
    pub fn none(rules: &Rules) -> Self {
        let need = rules.combat.need;
        Self { shooting_need: need, combat_need: need, drive_back_discount: 0, is_in_the_open: true }
    }

    /// What all troops get from a ground that covers them.
    fn given_by(rules: &Rules, ground: &Ground) -> Self {
        Self {
            shooting_need: ground.shooting_need.unwrap_or(rules.combat.need),
            combat_need: ground.combat_need.unwrap_or(rules.combat.need),
            drive_back_discount: ground.drive_back_discount,
            is_in_the_open: false,
        }
    }

    pub fn defended(rules: &Rules) -> Self {
        Self::given_by(rules, &rules.grounds["defended"])
    }

    pub fn fortified(rules: &Rules) -> Self {
        Self::given_by(rules, &rules.grounds["fortified"])
    }

    /// The cover of troops who are in the open, or who count as such because they charged or retreated.
    pub fn in_the_open(rules: &Rules, troops: &Stats) -> Self {
        if troops.has(Special::CoverAlways) { Self::defended(rules) } else { Self::none(rules) }
    }

    pub fn new(rules: &Rules, ground: &Ground, troops: &Stats) -> Self {
        let is_dense = ground.dense.has(troops.kind);
        let is_denied = if is_dense { troops.has(Special::CoverPikes) } else { troops.has(Special::CoverDense) };
        let (open, given) = (Self::none(rules), Self::given_by(rules, ground));
        let mut cover = if ground.covers().has(troops.kind) && !is_denied { given } else { open };
        // Ground that makes troops easier to hit, as a trench does, spares no troop type.
        if given.combat_need < open.combat_need {
            cover.combat_need = given.combat_need;
        }
        cover.is_in_the_open = !ground.breaks_charge.has(troops.kind);
        if troops.has(Special::CoverAlways) { cover.or_better(Self::defended(rules)) } else { cover }
    }

    /// The same against artillery, which some ground does less to stop.
    pub fn against_artillery(rules: &Rules, ground: &Ground, troops: &Stats) -> Self {
        Self::new(rules, ground.against_artillery.as_ref().map_or(ground, |id| &rules.grounds[id]), troops)
    }

    pub fn or_better(self, other: Self) -> Self {
        Self {
            shooting_need: self.shooting_need.max(other.shooting_need),
            combat_need: self.combat_need.max(other.combat_need),
            drive_back_discount: self.drive_back_discount.max(other.drive_back_discount),
            is_in_the_open: self.is_in_the_open && other.is_in_the_open,
        }
    }

    /// Whether the troops count as fortified in combat.
    pub fn is_fortified(self) -> bool {
        self.combat_need >= 6
    }
}

/// The Attacks that a stand gains or loses from its own ground and its enemy's, as on a slope or a bridge.
pub fn ground_modifier(own: &Ground, enemy: &Ground) -> i32 {
    let is_level = (own.defender_modifier, own.charger_modifier) == (enemy.defender_modifier, enemy.charger_modifier);
    // A slope is one slope, whichever side's ground tells of it.
    let (from_own, from_enemy) = (own.defender_modifier, enemy.charger_modifier);
    match is_level {
        true => 0,
        false if from_own == from_enemy => from_own,
        false => from_own + from_enemy,
    }
}
