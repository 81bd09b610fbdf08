//! Lists in plain text: wm-selector's export, and lists typed by hand.

use super::{FindRace, Line, List, Place, amount};
use crate::error::Result;

pub fn read(text: &str, find_race: FindRace) -> Result<List> {
    let lines: Vec<(usize, String)> =
        (1..).zip(text.lines()).map(|(number, line)| (number, tidy(line))).filter(|line| !line.1.is_empty()).collect();
    let first_export = lines.iter().position(|(number, line)| export_unit(*number, line).is_some());
    let format = if first_export.is_some() { "wm-selector text" } else { "typed list" };
    let mut list = List { format, ..List::default() };

    // The race stands above the first counted line; whatever else is up there is a label.
    let top = first_export.unwrap_or_else(|| {
        lines
            .iter()
            .take(5)
            .take_while(|line| count_first(&line.1).is_none() || heading(&line.1, find_race).is_ok())
            .count()
    });
    let mut body = 0;
    for (index, (number, line)) in lines[..top].iter().enumerate().take(50) {
        match heading(line, find_race) {
            Ok((race, total)) if list.race.is_none() || total.is_some() => {
                (list.race, list.total, body) = (Some(race), total, index + 1)
            }
            Err(error) if error.to_string().contains("racial modifiers") => {
                return Err(error.at(format!("line {number}: load its units with --catalogue FILE; for its odds")));
            }
            _ => {}
        }
    }
    let is_edition = |line: &str| line.to_lowercase().starts_with("warmaster");
    let labels = lines[..body.saturating_sub(1)].iter().filter(|_| first_export.is_none());
    list.warnings.extend(labels.map(|(number, line)| format!("line {number}: `{line}` is taken as the list's title")));
    let start = if list.race.is_some() { body } else { 0 };
    for (index, (number, line)) in lines.iter().enumerate().skip(start) {
        match total(line) {
            _ if index < top && is_edition(line) => {}
            Some(total) => list.total = Some(total),
            None if line.ends_with(':') && !line.contains(|c: char| c.is_ascii_digit()) && is_section(line) => {}
            None => {
                let exported =
                    export_unit(*number, line).or_else(|| first_export.and_then(|_| export_upgrade(*number, line)));
                list.lines.push(exported.unwrap_or_else(|| typed(*number, line)));
            }
        }
    }
    Ok(list)
}

/// Drops remarks, rules and runs of spaces.
fn tidy(line: &str) -> String {
    let line = line.split('#').next().unwrap_or_default().split_whitespace().collect::<Vec<_>>().join(" ");
    if line.chars().all(|c| "-=_* ".contains(c)) { String::new() } else { line }
}

fn is_section(line: &str) -> bool {
    let word = line.trim_end_matches(':').to_lowercase();
    ["units", "troops", "characters", "infantry", "cavalry", "chariots", "monsters", "artillery", "machines"]
        .contains(&word.as_str())
}

/// `Chaos`, `Race: Chaos` or `Chaos, 1870 points`.
fn heading(line: &str, find_race: FindRace) -> Result<(String, Option<i32>)> {
    let lower = line.to_lowercase();
    let line = ["race:", "army:"].iter().find_map(|label| lower.strip_prefix(label)).unwrap_or(&lower);
    let digits = line.find(|c: char| c.is_ascii_digit()).unwrap_or(line.len());
    let total = amount(line[digits..].trim_end_matches(')')).ok().filter(|_| digits > 0);
    let name = if total.is_some() { &line[..digits] } else { line }.trim_matches([',', '-', '(', ':', ' ']);
    Ok((find_race(name.strip_suffix(" army").unwrap_or(name))?, total))
}

/// `1870 - 13/7` or `Total: 1870 points`.
fn total(line: &str) -> Option<i32> {
    let exported = line
        .split_once(" - ")
        .filter(|(_, rest)| rest.split_once('/').is_some_and(|(a, b)| amount(a).is_ok() && amount(b).is_ok()));
    let lower = line.to_lowercase();
    amount(
        exported
            .map(|parts| parts.0)
            .or(lower.strip_prefix("total").map(|rest| rest.trim_start_matches([':', ' ', '-'])))?,
    )
    .ok()
}

/// `3 Knights` or `3x Knights`.
fn count_first(text: &str) -> Option<(i32, &str)> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let count = text[..text.len() - rest.len()].parse::<u64>().ok()?.min(1_000_000) as i32;
    let name = ["x ", "X ", " x ", " X ", " "].iter().find_map(|mark| rest.strip_prefix(mark))?;
    Some((count, name))
}

/// `460 - 3 Chaos Warriors`.
fn export_unit(number: usize, line: &str) -> Option<Line> {
    let (cost, rest) = line.split_once(" - ")?;
    let (count, name) = count_first(rest)?;
    Some(Line::new(number, name, count, Some(amount(cost).ok()?), Place::Plain))
}

/// `- 1 Sword of Might (10)`.
fn export_upgrade(number: usize, line: &str) -> Option<Line> {
    let (rest, cost) = line.strip_prefix('-')?.strip_suffix(')')?.rsplit_once('(')?;
    let (count, name) = count_first(rest.trim())?;
    Some(Line { within_cost_above: true, ..Line::new(number, name, count, Some(amount(cost).ok()?), Place::Upgrade) })
}

/// `3 units of Chaos Warriors`, `2x Knights`, `Knights x2` or `General`, with the whole line's cost if it is given.
fn typed(number: usize, line: &str) -> Line {
    let unbulleted = line.trim_start_matches(['-', '*', '•', '+', ' ']);
    let place = if unbulleted.len() < line.len() { Place::Bulleted } else { Place::Plain };
    let priced = |(rest, cost): (&str, &str)| Some((rest.trim().len(), amount(cost).ok()?));
    let bracketed = unbulleted.strip_suffix([')', ']']).and_then(|rest| rest.rsplit_once(['(', '['])).and_then(priced);
    let cost = bracketed
        .or_else(|| [" - ", ": ", " = "].iter().find_map(|mark| unbulleted.rsplit_once(mark).and_then(priced)));
    let text = cost.map_or(unbulleted, |(end, _)| &unbulleted[..end]);
    let count_last = || {
        let (name, count) = text.rsplit_once(['x', 'X']).filter(|(name, _)| name.ends_with(' '))?;
        Some((count.trim().parse().ok()?, name))
    };
    let (count, name) = count_first(text).or_else(count_last).unwrap_or((1, text));
    let is_filler = |filler: &&str| name.get(..filler.len()).is_some_and(|start| start.eq_ignore_ascii_case(filler));
    let name = &name[["units of ", "unit of "].into_iter().find(is_filler).map_or(0, str::len)..];
    Line::new(number, name, count, cost.map(|cost| cost.1), place)
}
