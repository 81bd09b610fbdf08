//! One reader for each format of army list. The format is told from the content, never from the file's name.

mod roster;
mod sheet;
mod text;

use super::Profile;
use crate::error::{Error, Result, refuse};
use crate::input::{self, numbers};

/// Gives a race's id, or says why the name is none.
pub type FindRace<'a> = &'a dyn Fn(&str) -> Result<String>;

#[derive(Debug, Default)]
pub struct List {
    pub format: &'static str,
    pub race: Option<String>,
    pub lines: Vec<Line>,
    pub total: Option<i32>,
    pub warnings: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Place {
    /// A unit, unless its name is only an upgrade's.
    Plain,
    /// An upgrade if there is one of its name, else a unit.
    Bulleted,
    /// An upgrade to the line above.
    Upgrade,
}

#[derive(Debug, Clone)]
pub struct Line {
    pub number: usize,
    pub name: String,
    pub count: i32,
    /// For all the copies.
    pub cost: Option<i32>,
    pub place: Place,
    /// The unit's stated cost already includes this upgrade.
    pub within_cost_above: bool,
    pub profile: Option<Profile>,
}

impl Line {
    fn new(number: usize, name: &str, count: i32, cost: Option<i32>, place: Place) -> Self {
        Self { number, name: name.trim().to_owned(), count, cost, place, within_cost_above: false, profile: None }
    }
}

/// A count or a cost: `45`, `45.0`, `1,870` or `45 pts`.
fn amount(text: &str) -> Result<i32> {
    let lower = text.trim().to_lowercase();
    let bare = ["points", "pts.", "pts", "pt"].iter().find_map(|unit| lower.strip_suffix(unit)).unwrap_or(&lower);
    numbers::whole(-10_000_000, 10_000_000)(bare.trim()).map_err(Error::refused)
}

pub fn read(bytes: &[u8], find_race: FindRace) -> Result<List> {
    if bytes.starts_with(b"PK\x03\x04") {
        return roster::read(&input::text::decode(&roster::unzip(bytes)?)?, find_race);
    }
    let content = input::text::decode(bytes)?;
    let plain = input::text::straighten(&content);
    match plain.trim_start().chars().next() {
        Some('<') => roster::read(&content, find_race),
        Some('{') if plain.contains("\"units\"") => {
            refuse!(
                "this is a catalogue of all that an army may take, not a list; give it as --catalogue, with a list of what you chose"
            )
        }
        Some('{') => refuse!("this is JSON, not an army list; export the list as text, .ros or .rosz"),
        _ if sheet::is_toml(&plain) => sheet::read_toml(bytes, find_race),
        _ => sheet::read_csv(&plain, find_race).unwrap_or_else(|| text::read(&plain, find_race)),
    }
}
