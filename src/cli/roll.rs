//! `warodds roll`: a fresh seed, the briefing, and the command that replays it.

use std::hash::{BuildHasher, RandomState};

use itertools::Itertools;

use super::flags::RuleFlags;
use crate::error::Result;
use crate::experiment::quote;
use crate::input::Files;
use crate::input::text::printable;
use crate::questions::{Context, Roll};
use crate::report;

/// Short enough to read out at the table.
const FRESH_SEEDS: u64 = 1_000_000_000;

/// Returns the briefing and any warnings.
pub fn brief(roll: &Roll, seed: Option<u64>, rules: &RuleFlags) -> Result<(String, Vec<String>)> {
    let (rules, files) = (rules.load()?, Files::new(Some("".into()), Default::default()));
    let used = seed.unwrap_or_else(|| RandomState::new().hash_one(()) % FRESH_SEEDS);
    let answer = roll.brief(&Context { rules: &rules, files: &files }, used)?;
    let mut typed = std::env::args_os().skip(1).map(|word| quote(&word.to_string_lossy())).collect_vec();
    if seed.is_none() {
        typed.push(format!("--seed {used}"));
    }
    let page = report::page(&answer.story, &[format!("Seed {used}. To roll the same again:")], true);
    // The command is not wrapped, so that it can be pasted.
    let replay = printable(&typed.join(" ")).to_string();
    Ok((format!("{page}warodds {replay}\n"), [rules.warnings(), answer.warnings].concat()))
}
