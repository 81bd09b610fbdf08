//! Lists typed by hand: a heading with the race, then entries, with any headings and totals among them.

mod entry;

use itertools::Itertools;

use super::{FindRace, Line, List, Place, TextLine, amount, before_points, count_first, selector_text, text_lines};
use crate::error::Result;
use crate::input::names;

/// Words that head a part of a list.
const SECTIONS: &str = "units troops characters leaders commanders command infantry cavalry chariots monsters artillery \
                        machines core special rare reserves brigade wave flank centre vanguard rearguard";
/// Words that head its columns.
const COLUMNS: &str =
    "count number no qty quantity name unit troop type points pts cost each total upgrades items notes";

pub fn read(text: &str, find_race: FindRace) -> Result<List> {
    let mut lines = text_lines(text, without_remark)?;
    let mut list = List::default();
    drop_numbering(&mut lines, &mut list.warnings);
    let is_export = lines.iter().any(|line| selector_text::unit(line).is_some());
    list.format = if is_export { "wm-selector text" } else { "typed list" };

    // The race stands above the first counted line, and whatever is above the race is a title.
    let is_uncounted = |line: &&TextLine| count_first(&line.text).is_none() || heading(&line.text, find_race).is_ok();
    let top = lines.iter().take(if is_export { 50 } else { 5 }).take_while(is_uncounted).count();
    let body = read_heading(&mut list, &lines[..top], find_race);
    for (index, line) in lines.iter().enumerate().skip(body) {
        if !(index < top && selector_text::is_edition(&line.text)) {
            add_line(&mut list, line, is_export, find_race)
                .map_err(|error| error.at(format!("line {}", line.number)))?;
        }
    }
    count_numbered_copies_once(&mut list);
    Ok(list)
}

/// `Hero 1`, `Hero 2` and `Hero 3` are three heroes, not six.
fn count_numbered_copies_once(list: &mut List) {
    let numbered = list.lines.iter_mut().filter(|line| line.count_or_cost.is_some());
    let by_name = numbered.into_group_map_by(|line| names::stem(&line.name));
    for mut copies in by_name.into_values().sorted_by_key(|copies| copies[0].number) {
        if copies.len() > 1 && copies.iter().zip(1..).all(|(line, place)| line.count_or_cost == Some(place)) {
            copies.iter_mut().for_each(|line| line.count_or_cost = None);
            let Line { number, name, .. } = &copies[1];
            list.warnings
                .push(format!("line {number}: `{name} 2` is taken as the second, not as two; for two, write x2"));
        }
    }
}

pub fn without_remark(line: &str) -> &str {
    line.split('#').next().unwrap_or_default()
}

/// Takes the race from the first line that names one, and says how many lines that accounts for.
fn read_heading(list: &mut List, top: &[TextLine], find_race: FindRace) -> usize {
    for (index, line) in top.iter().enumerate() {
        match heading(&line.text, find_race) {
            Ok(Heading { race, points }) => {
                list.race = Some(race);
                set_size(list, points);
                for title in &top[..index] {
                    match size(&title.text) {
                        Some(points) => set_size(list, Some(points)),
                        None if selector_text::is_edition(&title.text) => {}
                        None => list
                            .warnings
                            .push(format!("line {}: `{}` is taken as the list's title", title.number, title.text)),
                    }
                }
                return index + 1;
            }
            // Only the refusal of an army that players really field says how to add its race.
            Err(error) if error.to_string().contains("--set races.") => {
                list.why_no_race.get_or_insert(error.at(format!("line {}", line.number)));
            }
            Err(_) => {}
        }
    }
    0
}

/// Games are played at round sizes, so any other number at the top is the list's own total.
fn set_size(list: &mut List, points: Option<i32>) {
    match points {
        Some(points) if points % 50 == 0 => list.size = Some(points),
        Some(points) => list.total = Some(points),
        None => {}
    }
}

/// Adds a line from below the heading. In an export, a unit's cost includes the upgrades under it.
pub fn add_line(list: &mut List, line: &TextLine, is_export: bool, find_race: FindRace) -> Result<()> {
    let text = line.text.as_str();
    let exported = selector_text::unit(line).or_else(|| selector_text::upgrade(line).filter(|_| is_export));
    let named_race = || heading(text, find_race).ok();
    if let Some(total) = total(text) {
        list.total = Some(total);
    } else if let Some(exported) = exported {
        list.lines.push(exported);
    } else if let Some(points) = size(text) {
        set_size(list, Some(points));
    } else if let Some(again) = named_race()
        .filter(|again| list.lines.is_empty() && again.points.is_some() && list.race.as_ref() == Some(&again.race))
    {
        set_size(list, again.points);
    } else if let Some(name) = possible_heading(text) {
        let is_surely_heading = is_section(name) && name.ends_with(':');
        list.lines.extend((!is_surely_heading).then(|| Line::new(line.number, name, 1, None, Place::Heading)));
    } else if !is_made_of(text, COLUMNS) {
        // `Characters: General, 2 Heroes` has its heading on the same line.
        let after_heading = text.split_once(": ").filter(|(start, rest)| is_section(start) && amount(rest).is_err());
        list.lines.push(entry::read(line.number, after_heading.map_or(text, |(_, rest)| rest)));
    }
    Ok(())
}

/// Whether every word of a text is one of `words`.
fn is_made_of(text: &str, words: &str) -> bool {
    let id = names::id(text);
    !id.is_empty() && id.split('-').all(|word| words.split(' ').any(|known| names::stem(known) == names::stem(word)))
}

/// `Infantry`, or a numbered part such as `Brigade 2` or `left flank`.
pub fn is_section(text: &str) -> bool {
    let id = names::id(text);
    let is_part = |word: &str| ["brigade", "wave", "flank"].contains(&word);
    SECTIONS.split(' ').any(|section| section == id) || id.split('-').count() == 2 && id.split('-').any(is_part)
}

/// The words of a line that has no count and ends in a colon, is set off by marks, or names a section.
fn possible_heading(text: &str) -> Option<&str> {
    let untagged = text.strip_prefix("[b]").and_then(|rest| rest.strip_suffix("[/b]")).unwrap_or(text);
    let bare = untagged.trim_matches(|c| "-=*_~+ ".contains(c));
    let is_set_off = untagged.len() < text.len() || !untagged.starts_with(bare) && !untagged.ends_with(bare);
    let is_uncounted =
        count_first(bare).is_none() && (bare.ends_with(':') || !bare.contains(|c: char| c.is_ascii_digit()));
    (is_section(bare) || is_uncounted && (is_set_off || bare.ends_with(':'))).then_some(bare)
}

struct Heading {
    race: String,
    points: Option<i32>,
}

/// `Chaos`, `Race: Chaos`, `Chaos, 1870 points` or `2000 pts of Chaos`.
fn heading(line: &str, find_race: FindRace) -> Result<Heading> {
    let lower = line.to_lowercase();
    let line = ["race:", "army:"].iter().find_map(|label| lower.strip_prefix(label)).unwrap_or(&lower);
    let points_first = || {
        let (end, _) = line.match_indices(' ').take(3).find(|(end, _)| size(&line[..*end]).is_some())?;
        Some((line[end..].trim_start().trim_start_matches("of "), size(&line[..end])))
    };
    let points_last = || {
        let digits = line.find(|c: char| c.is_ascii_digit()).filter(|&digits| digits > 0)?;
        let points = line[digits..].trim_end_matches([')', ']', ':']).trim_end_matches(" army");
        Some((&line[..digits], Some(amount(points).ok()?)))
    };
    let (name, points) = points_first().or_else(points_last).unwrap_or((line, None));
    let name = name.trim_matches([',', '-', '(', '[', ':', ' ']);
    Ok(Heading { race: find_race(name.strip_suffix(" army").unwrap_or(name))?, points })
}

/// `2000 pts` on a line of its own.
fn size(line: &str) -> Option<i32> {
    amount(before_points(line.to_lowercase().trim_matches(['(', ')', '[', ']']))?).ok()
}

/// `1870 - 13/7` or `Total: 1870 points`.
fn total(line: &str) -> Option<i32> {
    let typed = || amount(line.to_lowercase().strip_prefix("total")?.trim_start_matches([':', ' ', '-', '='])).ok();
    selector_text::total(line).or_else(typed)
}

/// A number at the start of a line that may be its place in the list: `2. `, `2) ` or `2 - `.
struct Numbering<'a> {
    place: usize,
    has_dash: bool,
    rest: &'a str,
}

fn numbering(text: &str) -> Option<Numbering<'_>> {
    let after = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let place = text[..text.len() - after.len()].parse().ok()?;
    let rest = [". ", ") ", ".) ", ": ", " - "].iter().find_map(|mark| after.strip_prefix(mark))?;
    Some(Numbering { place, has_dash: after.starts_with(" - "), rest }).filter(|_| total(text).is_none())
}

/// Whether the lines that start with such a number run 1, 2, 3. They may start again under a new heading.
pub fn is_numbered(lines: &[TextLine]) -> bool {
    let places = lines.iter().filter_map(|line| numbering(&line.text)).map(|found| found.place).collect_vec();
    let runs_on = |(before, after): (&usize, &usize)| *after == before + 1 || *after == 1;
    places.first() == Some(&1)
        && places.iter().tuple_windows().all(runs_on)
        && (places.len() == 1 || places.contains(&2))
}

fn drop_numbering(lines: &mut [TextLine], warnings: &mut Vec<String>) {
    if !is_numbered(lines) {
        return;
    }
    // In `1 - General` and `2 - Knights` the numbers are counts, unless some such line has a count as well.
    let numbered = || lines.iter().filter_map(|line| numbering(&line.text));
    if numbered().all(|found| found.has_dash && count_first(found.rest).is_none()) {
        if numbered().count() > 1 {
            warnings.push("the numbers before the dashes are taken as counts; to number lines, write `1.`".into());
        }
        return;
    }
    for line in lines {
        if let Some(found) = numbering(&line.text) {
            line.text = found.rest.to_owned();
        }
    }
}
