//! Lines that name several things: `Hero on Griffon, sword of might` or `3 Wizards (one has Ring of Magic)`.

use itertools::Itertools;

use super::Placer;
use crate::army::readers::{Line, Place, amount};
use crate::error::Result;
use crate::input::names;

/// Words that only join the names.
const JOINING: [&str; 25] = [
    "a", "an", "the", "with", "w", "on", "in", "has", "have", "having", "is", "are", "of", "which", "them", "whom",
    "riding", "rides", "mounted", "carrying", "carries", "armed", "upgraded", "other", "unit",
];
const SEPARATORS: [&str; 5] = [",", ";", "and", "&", "+"];
const MARKS: [char; 9] = [',', ';', ':', '(', ')', '[', ']', '+', '&'];
const LONGEST_NAME: usize = 6;
const MOST_WORDS: usize = 60;

/// What a line comes to.
#[derive(Default)]
pub struct Phrase {
    /// A unit first, then its upgrades or further units.
    pub lines: Vec<Line>,
    /// Words in brackets that name nothing.
    pub remarks: Vec<String>,
}

/// A line's words, with each mark as a word of its own.
fn words(text: &str) -> Vec<String> {
    let spaced =
        MARKS.iter().fold(text.replace("w/", " with "), |text, mark| text.replace(*mark, &format!(" {mark} ")));
    spaced.split_whitespace().map(|word| word.replace('[', "(").replace(']', ")")).collect()
}

/// How many of a line's copies a word gives an upgrade to.
fn quantity(word: &str, copies: i32) -> Option<i32> {
    match word.to_lowercase().as_str() {
        "one" | "another" => Some(1),
        "two" => Some(2),
        "three" => Some(3),
        "four" => Some(4),
        "each" | "both" | "all" => Some(copies),
        digits => digits.trim_matches('x').parse().ok(),
    }
}

/// The cost in `( 10 )`, `( 10 pts )` or `10 pts` at the start of some words, and how many words it takes.
fn cost_at_start(words: &[String]) -> Option<(i32, usize)> {
    (1..=words.len().min(4)).rev().find_map(|length| {
        let text = words[..length].concat();
        let bracketed = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
        let is_marked = bracketed.is_some() || text.ends_with(char::is_alphabetic);
        Some((amount(bracketed.unwrap_or(&text)).ok()?, length)).filter(|_| is_marked)
    })
}

/// The most words at the start that make a name which `is_known`.
fn name_at_start(words: &[String], is_known: impl Fn(&str) -> bool) -> Option<usize> {
    let is_word = |word: &&String| !word.starts_with(MARKS) || *word == "&";
    let longest = words.iter().take(LONGEST_NAME).take_while(is_word).count();
    (1..=longest).rev().find(|&length| words[length - 1] != "&" && is_known(&words[..length].join(" ")))
}

impl Placer<'_> {
    /// Parts a line into the units and upgrades that it names, or refuses the first words that name none.
    pub(super) fn phrase(&self, line: &Line) -> Result<Phrase> {
        let words = words(&line.name);
        let is_first = |name: &str| self.known(name).is_some() || self.is_upgrade(name);
        let Some(length) = name_at_start(&words, is_first).filter(|_| words.len() <= MOST_WORDS) else {
            return Err(self.no_such_unit(&first_name(&words)));
        };
        let mut phrase = Phrase::default();
        phrase.lines.push(Line { name: words[..length].join(" "), cost: None, count_or_cost: None, ..line.clone() });
        let mut rest = &words[length..];
        // How many of the next thing there are, where the line says so, and how many copies could carry it.
        let (mut stated, mut copies) = (None, line.count);
        let (mut brackets, mut may_start_unit) = (0, false);
        while let Some(word) = rest.first() {
            let lower = word.to_lowercase();
            let upgrade = name_at_start(rest, |name| self.is_upgrade(name));
            let unit =
                name_at_start(rest, |name| self.known(name).is_some()).filter(|_| may_start_unit && brackets == 0);
            let mut used = 1;
            if let Some(length) = upgrade.filter(|_| upgrade >= unit) {
                let name = rest[..length].join(" ");
                phrase.lines.push(Line::new(line.number, &name, stated.unwrap_or(copies), None, Place::Upgrade));
                (used, may_start_unit) = (length, false);
            } else if let Some(length) = unit {
                copies = stated.take().unwrap_or(1);
                phrase.lines.push(Line::new(line.number, &rest[..length].join(" "), copies, None, Place::Plain));
                (used, may_start_unit) = (length, false);
            } else if let Some((cost, length)) = cost_at_start(rest) {
                let priced = phrase.lines.last_mut().expect("the first name was added");
                priced.count_or_cost = Some(cost);
                used = length;
            } else if let Some(number) = quantity(word, copies) {
                stated = Some(number);
            } else if SEPARATORS.contains(&lower.as_str()) {
                may_start_unit = true;
            } else if word == "(" || word == ")" {
                brackets += if word == "(" { 1 } else { -1 };
            } else if !JOINING.contains(&lower.as_str()) && !["-", ":", "units"].contains(&lower.as_str()) {
                used = rest.iter().take_while(|word| !word.starts_with(MARKS)).count().max(1);
                let unknown = rest[..used].join(" ");
                if brackets == 0 || self.nearest_upgrade(&unknown).is_some() {
                    return Err(self.no_such_part(line, &unknown));
                }
                phrase.remarks.push(unknown);
            }
            rest = &rest[used..];
        }
        // A number that went with no name would be lost.
        if phrase.lines.len() == 1 && stated.is_some() && phrase.remarks.is_empty() {
            return Err(self.no_such_unit(&line.name));
        }
        self.share_cost(line, &mut phrase.lines);
        Ok(phrase)
    }

    /// Decides whether the number at the end of a line goes with its last part, or is for the whole line.
    fn share_cost(&self, whole: &Line, parts: &mut [Line]) {
        let has_own_costs = parts.iter().any(|part| part.count_or_cost.is_some());
        let Some(number) = whole.cost.or(whole.count_or_cost) else { return };
        let bearer = self.known(&parts[0].name);
        let each = bearer.as_ref().and_then(|bearer| bearer.points);
        let last = parts.len() - 1;
        let usual = self.usual_upgrade_cost(&parts[last].name, bearer.as_ref());
        let is_usual = usual.map(|usual| usual.saturating_mul(parts[last].count)) == Some(number);
        let is_too_little = each.is_some_and(|each| (5..each / 2).contains(&number));
        let is_for_last = has_own_costs || parts[last].place != Place::Upgrade || is_usual || is_too_little;
        let owner = if is_for_last { last } else { 0 };
        (parts[owner].cost, parts[owner].count_or_cost) = (whole.cost, whole.count_or_cost);
        if !is_for_last && self.settle_number(&parts[0]).cost.is_some() {
            parts[1..].iter_mut().for_each(|part| part.within_cost_above = true);
        }
    }

    pub(super) fn nearest_upgrade(&self, name: &str) -> Option<&str> {
        names::nearest(name, self.library.options(&self.army.race).map(|option| option.name.as_str()))
    }
}

/// The words before the first that joins on something else.
fn first_name(words: &[String]) -> String {
    let is_name = |word: &&String| !word.starts_with(MARKS) && !["with", "on"].contains(&word.to_lowercase().as_str());
    words.iter().take(1).chain(words.iter().skip(1).take_while(is_name)).join(" ")
}
