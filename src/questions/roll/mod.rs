//! `warodds roll`: one set of dice for tonight's game, played by the same rules code as the odds.

mod battle;
mod leaders;
mod meanings;
mod pregame;
mod scenario;

pub use battle::OneBattle;
use itertools::Itertools;

use super::Context;
use super::night::Staff;
use super::scenario::Choices;
use super::strategy::Pregame;
use crate::answer::Answer;
use crate::chance::RecordingDice;
use crate::error::Result;

#[derive(clap::Subcommand)]
pub enum Roll {
    /// A game from the Scenario Generator
    Scenario(Choices),
    /// The seven contests of Strategy & Objectives, and their consequences
    Pregame(Pregame),
    /// One whole battle, told turn by turn
    Battle(Box<OneBattle>),
    /// An army's personalities
    Leaders {
        /// The race, unless the list names it
        race: Option<String>,
        #[command(flatten)]
        staff: Staff,
    },
}

impl Roll {
    /// The briefing, as an answer that has a story and no rows.
    pub fn brief(&self, context: &Context, seed: u64) -> Result<Answer> {
        let table = RecordingDice::new(seed);
        match self {
            Self::Scenario(choices) => Ok(scenario::brief(&choices.generator(context.rules)?, table)),
            Self::Pregame(pregame) => pregame::brief(pregame, context, table),
            Self::Battle(battle) => battle.play(context, seed),
            Self::Leaders { race, staff } => leaders::brief(race.as_deref(), staff, context, table),
        }
    }
}

/// Pools of dice as they fell: `3 4, 6`.
fn faces(pools: &[Vec<i32>]) -> String {
    pools.iter().map(|pool| pool.iter().join(" ")).join(", ")
}
