//! One reader for each format of army list. The format is told from the content, never from the file's name.

mod battlescribe_text;
mod roster;
mod selector_text;
mod sheet;
mod typed;

use super::Profile;
use crate::error::{Error, Result, ensure, refuse};
use crate::input::{self, numbers};
pub use typed::is_section;

/// No entry is this long, so the rest of a line need not be looked up.
const LONGEST_LINE: usize = 1_000;

/// Gives a race's id, or says why the name is none.
pub type FindRace<'a> = &'a dyn Fn(&str) -> Result<String>;

#[derive(Debug, Default)]
pub struct List {
    pub format: &'static str,
    pub race: Option<String>,
    /// Why a line that looks like a race is none, in case the list turns out to have no other.
    pub why_no_race: Option<Error>,
    pub lines: Vec<Line>,
    /// What it says that its lines add up to.
    pub total: Option<i32>,
    /// The size of game that it is for, which it need not reach.
    pub size: Option<i32>,
    pub warnings: Vec<String>,
}

impl List {
    fn set_race(&mut self, race: String) -> Result<()> {
        let first = self.race.get_or_insert_with(|| race.clone());
        ensure!(*first == race, "this is {race}, but what stands above it is {first}; a list has one race");
        Ok(())
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Place {
    /// A unit, unless its name is only an upgrade's.
    Plain,
    /// An upgrade if there is one of its name, else a unit.
    Bulleted,
    /// An upgrade to the line above.
    Upgrade,
    /// It looks like a heading, such as `Cavalry` or `second wave:`, but may name a unit.
    Heading,
}

#[derive(Debug, Clone)]
pub struct Line {
    pub number: usize,
    pub name: String,
    pub count: i32,
    /// For all the copies.
    pub cost: Option<i32>,
    /// The line's only number, if just the price can tell whether it is a count or a cost, as in `Knights - 2`.
    pub count_or_cost: Option<i32>,
    pub place: Place,
    /// The unit's stated cost already includes this upgrade.
    pub within_cost_above: bool,
    pub profile: Option<Profile>,
}

impl Line {
    pub fn new(number: usize, name: &str, count: i32, cost: Option<i32>, place: Place) -> Self {
        let name = input::text::printable(name).trim().to_owned();
        Self { number, name, count, cost, count_or_cost: None, place, within_cost_above: false, profile: None }
    }
}

/// A line of a text that has something on it.
#[derive(Debug, Clone)]
struct TextLine {
    number: usize,
    text: String,
}

/// A text's lines, each put through `tidy`, with single spaces. Blank lines and rules are dropped.
fn text_lines(text: &str, tidy: impl Fn(&str) -> &str) -> Result<Vec<TextLine>> {
    let mut lines = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        let line = tidy(&line[..line.floor_char_boundary(LONGEST_LINE)]);
        if !line.chars().all(|c| c.is_whitespace() || "-=_*~".contains(c)) {
            ensure!(lines.len() < 20_000, "it has over 20,000 lines; the limit is 200 units a side");
            lines.push(TextLine { number, text: line.split_whitespace().collect::<Vec<_>>().join(" ") });
        }
    }
    Ok(lines)
}

/// The number in `45 pts` or `45Points`, if the text ends in such a word.
fn before_points(lower_case: &str) -> Option<&str> {
    ["points", "point", "pts.", "pts", "pt"].iter().find_map(|unit| lower_case.strip_suffix(unit))
}

/// A count or a cost: `45`, `45.0`, `1,870` or `45 pts`.
pub fn amount(text: &str) -> Result<i32> {
    let lower = text.trim().to_lowercase();
    numbers::whole(-10_000_000, 10_000_000)(before_points(&lower).unwrap_or(&lower).trim()).map_err(Error::refused)
}

/// The count and the rest of `3 Knights` or `3x Knights`.
fn count_first(text: &str) -> Option<(i32, &str)> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let count = text[..text.len() - rest.len()].parse::<u64>().ok()?.min(1_000_000) as i32;
    let name = ["x ", "X ", " x ", " X ", " "].iter().find_map(|mark| rest.strip_prefix(mark))?;
    Some((count, name))
}

pub fn read(bytes: &[u8], find_race: FindRace) -> Result<List> {
    let is_zip = bytes.starts_with(b"PK\x03\x04");
    let content = if is_zip { input::text::decode(&roster::unzip(bytes)?)? } else { input::text::decode(bytes)? };
    let plain = input::text::straighten(&content);
    // An export is told first, as its label may look like any other format.
    if let Some(list) = selector_text::read(&plain, find_race) {
        return list;
    }
    match plain.trim_start().chars().next() {
        Some('{') if plain.contains("\"roster\"") => roster::read_json(&content, find_race),
        Some('{') if plain.contains("\"units\"") => refuse!(
            "this is a catalogue of all that an army may take, not a list; give it as --catalogue, with a list of \
             what you chose"
        ),
        Some('{') => refuse!("this JSON is no army list; of JSON files, warodds reads New Recruit's rosters"),
        first if is_zip || first == Some('<') => roster::read_xml(&content, find_race),
        _ if battlescribe_text::is_export(&plain) => battlescribe_text::read(&plain, find_race),
        _ if sheet::is_toml(&plain) => sheet::read_toml(bytes, find_race),
        _ => sheet::read_csv(&plain, find_race).unwrap_or_else(|| typed::read(&plain, find_race)),
    }
}
