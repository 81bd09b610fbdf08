//! The numbers that the competent generals judge by. `scripts/tune_generals.py` remakes `weights.toml` by self-play.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::error::Result;
use crate::input::{self, Document};

/// Worth is in points throughout, and distance in centimetres.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weights {
    // A charge.
    /// The share of what is left of a beaten unit that its pursuer can expect to destroy.
    pub pursuit: f32,
    /// Added to a unit's worth for what it counts towards breaking. It grows as the break point nears.
    pub break_worth: f32,
    /// The hits that each friend who can charge the same enemy is counted for.
    pub ally: f32,
    /// The share of the harm of being charged first that is counted in favour of charging.
    pub preempt: f32,
    pub least_charge: f32,
    /// Shares of an objective's worth, for charging those in it and for leaving it.
    pub storm: f32,
    pub desert: f32,
    /// A unit evades a charge that would cost more than this share of its worth.
    pub evade: f32,

    // A place.
    pub attacker_threat: f32,
    pub defender_threat: f32,
    /// How much more an enemy on a flank threatens, and is threatened.
    pub flank_threat: f32,
    pub flank_prey: f32,
    /// The chance that a unit charges what lies one ordered move away, and two.
    pub one_move: f32,
    pub two_moves: f32,
    pub prey: f32,
    pub shooting: f32,
    pub under_fire: f32,
    pub cover: f32,
    pub support: f32,
    /// For each cm towards a mission, and each 100 points of troops.
    pub foot_pull: f32,
    pub horse_pull: f32,
    pub missile_pull: f32,
    pub flyer_pull: f32,
    /// For each cm towards an objective, and for being in it, as shares of its worth.
    pub objective_pull: f32,
    pub hold: f32,
    /// How much more objectives count as the tally rises.
    pub lateness: f32,

    // A mission.
    pub objective: f32,
    /// The share of an objective's draw that is left for each further brigade, and for horse.
    pub crowding: f32,
    pub horse_objective: f32,
    pub hunt: f32,
    pub distance: f32,
    /// Towards an enemy who is at an objective, as a share of its worth.
    pub guard: f32,

    // Orders.
    /// How urgent an order is for each point of troops that have not yet moved, and of troops near an enemy.
    pub rouse: f32,
    pub press: f32,
    pub least_chance: f32,
    /// How much the brigades still waiting count against a further order to this one.
    pub patience: f32,
    /// How much of a later character's chance counts, as he may fail before he gets to a brigade.
    pub later_character: f32,
    pub reroll_gain: f32,
    /// A hero joins a combat if its lead in hits is at least this.
    pub join: f32,

    // The defender's deployment: how far from the near objective towards the mid one, and how far back.
    pub foot_sideways: f32,
    pub horse_sideways: f32,
    pub foot_back: f32,
    pub horse_back: f32,
}

/// What `search` makes of a position: victory points for each of `search::Features`.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Evaluation {
    pub strength: f32,
    pub nearness_to_break: f32,
    pub objectives_held: f32,
    pub objectives_near: f32,
    pub prospects: f32,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WeightFile {
    pub standard: Weights,
    pub bold: Weights,
    pub steady: Weights,
    pub search: Evaluation,
}

impl WeightFile {
    pub fn built_in() -> &'static Self {
        static FILE: LazyLock<WeightFile> = LazyLock::new(|| {
            WeightFile::read("weights.toml", include_bytes!("weights.toml"))
                .expect("the built-in weights fit their type")
        });
        &FILE
    }

    pub fn read(name: &str, bytes: &[u8]) -> Result<Self> {
        let document = Document::parse(name, bytes)?;
        input::deserialize(document.table.clone().into()).map_err(|fault| document.locate(fault))
    }
}
