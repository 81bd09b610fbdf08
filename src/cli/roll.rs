//! `warodds roll`: a fresh seed, the briefing, and the command that replays it.

use std::hash::{BuildHasher, RandomState};

use itertools::Itertools;

use super::flags::RuleFlags;
use crate::error::{Result, refuse};
use crate::experiment::quote;
use crate::input::Files;
use crate::input::text::printable;
use crate::questions::{Context, Roll};
use crate::report::{self, Format};

/// Short enough to read out at the table.
const FRESH_SEEDS: u64 = 1_000_000_000;

/// Returns the briefing and any warnings.
pub fn brief(roll: &Roll, seed: Option<u64>, rules: &RuleFlags, format: Format) -> Result<(String, Vec<String>)> {
    let (rules, files) = (rules.load()?, Files::new(Some("".into()), Default::default()));
    let used = seed.unwrap_or_else(|| RandomState::new().hash_one(()) % FRESH_SEEDS);
    let answer = roll.brief(&Context { rules: &rules, files: &files }, used)?;
    let mut typed = std::env::args_os().skip(1).map(|word| quote(&word.to_string_lossy())).collect_vec();
    if seed.is_none() {
        // No flag can follow a `--`.
        let end = typed.iter().position(|word| word == "--").unwrap_or(typed.len());
        typed.insert(end, format!("--seed {used}"));
    }
    let command = printable(&format!("warodds {}", typed.join(" ")));
    let (story, small_print) = (&answer.story, [format!("Seed {used}. To roll the same again:")]);
    let briefing = match format {
        // The command is not wrapped, so that it can be pasted.
        Format::Table => format!("{}{command}\n", report::page(story, &small_print, true)),
        Format::Markdown => report::markdown(story, &small_print, &command),
        Format::Bbcode => report::bbcode(story, &small_print, &command),
        _ => refuse!("a briefing has no rows; give --format table, markdown or bbcode"),
    };
    Ok((briefing, [rules.warnings(), answer.warnings].concat()))
}
