//! One battle, told turn by turn.

use std::path::PathBuf;

use crate::answer::Answer;
use crate::battle::log::BattleLog;
use crate::error::{Error, Result};
use crate::input::numbers::whole;
use crate::questions::Context;
use crate::questions::battle::series::Arguments;
use crate::report::battle_story;

#[derive(clap::Args)]
pub struct OneBattle {
    /// Draw a map of each turn to this .png or .svg file
    #[arg(long, value_name = "FILE")]
    pub chart: Option<PathBuf>,
    /// Draw only this turn's map; 0 is the deployment
    #[arg(long, value_name = "N", requires = "chart", value_parser = whole(0, 1_000))]
    pub turn: Option<i32>,
    /// Write the whole battle to this file, as JSON
    #[arg(long, value_name = "FILE")]
    pub log: Option<PathBuf>,
    #[command(flatten)]
    arguments: Arguments,
}

impl OneBattle {
    /// The story, and the log that it is told from. This is the first of the battles that `battle` plays on the seed.
    pub fn play(&self, context: &Context, seed: u64) -> Result<(Answer, BattleLog)> {
        let (asked, mut answer) = self.arguments.load(context)?;
        let series = asked.into_series()?;
        let log = series.play(seed, 0, true).log.ok_or_else(|| Error::failed("the battle kept no log"))?;
        answer.story.notes = battle_story::passages(&log).iter().map(ToString::to_string).collect();
        Ok((answer.conclude(battle_story::result(&log)), log))
    }
}
