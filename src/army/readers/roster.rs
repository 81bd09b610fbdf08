//! BattleScribe and New Recruit rosters: `.ros`, and `.rosz`, which is a ZIP of one.

use roxmltree::{Document, Node};

use super::{FindRace, Line, List, Place, amount};
use crate::army::Profile;
use crate::error::{Error, Result, ensure, refuse};
use crate::input::{names, text};
use crate::limits;
use crate::rules::battle::Kind;

pub fn unzip(bytes: &[u8]) -> Result<Vec<u8>> {
    let damaged =
        |error: zip::result::ZipError| Error::refused(format!("cannot unzip it: {error}; export the roster again"));
    let mut archive = zip::ZipArchive::new(std::io::Cursor::new(bytes)).map_err(damaged)?;
    let is_roster = |name: &str| {
        [".ros", ".cat", ".gst"].iter().any(|ending| name.to_lowercase().ends_with(ending))
            && !name.starts_with("__MACOSX")
    };
    let named = (0..archive.len()).find(|&index| {
        archive.by_index_raw(index).is_ok_and(|file| is_roster(&String::from_utf8_lossy(file.name_raw())))
    });
    let Some(index) = named.or((archive.len() == 1).then_some(0)) else {
        refuse!("this ZIP holds no roster; if it is a spreadsheet or a document, save it as CSV or plain text");
    };
    text::read_limited(archive.by_index(index).map_err(damaged)?).map_err(|error| error.at("unzipped"))
}

/// The XML parser recurses, so depth is checked before it runs.
fn check_depth(xml: &str) -> Result<()> {
    let mut depth = 0usize;
    for tag in xml.split('<').skip(1).filter(|tag| !tag.starts_with(['?', '!'])) {
        let mut quote = None;
        let is_end = |&(_, c): &(usize, char)| {
            quote = if quote == Some(c) { None } else { quote.or(matches!(c, '"' | '\'').then_some(c)) };
            quote.is_none() && c == '>'
        };
        let is_empty = tag.char_indices().find(is_end).is_some_and(|(end, _)| tag[..end].ends_with('/'));
        depth = if tag.starts_with('/') { depth.saturating_sub(1) } else { depth + usize::from(!is_empty) };
        ensure!(depth <= limits::NESTING, "it is nested deeper than the limit of {}", limits::NESTING);
    }
    // A comment could hide closing tags from the count above.
    ensure!(
        !xml.split("<!")
            .skip(1)
            .any(|rest| rest.split("-->").next().is_some_and(|inside| rest.starts_with("--") && inside.contains("</"))),
        "it has tags inside a comment; take the comment out"
    );
    Ok(())
}

/// The `<item>`s within a node's `<items>`.
fn members<'a>(node: Node<'a, 'a>, group: &'static str) -> impl Iterator<Item = Node<'a, 'a>> {
    node.children()
        .filter(move |child| child.has_tag_name(group))
        .flat_map(|group| group.children())
        .filter(Node::is_element)
}

fn name<'a>(node: Node<'a, 'a>) -> &'a str {
    node.attribute("name").unwrap_or_default().trim()
}

fn cost(node: Node) -> Result<Option<i32>> {
    let points = members(node, "costs").find(|cost| ["pts", "points", "pt"].contains(&names::id(name(*cost)).as_str()));
    points.and_then(|cost| cost.attribute("value")).map(amount).transpose()
}

fn profile(selection: Node) -> Option<Profile> {
    let is_own = |profile: &Node| {
        ["unit", "character"].contains(&names::id(profile.attribute("typeName").unwrap_or_default()).as_str())
    };
    let profile = members(selection, "profiles").find(is_own)?;
    let get = |wanted: &str| {
        let found =
            members(profile, "characteristics").find(|figure| names::stem(name(*figure)) == names::stem(wanted));
        text::straighten(found.and_then(|figure| figure.text()).unwrap_or_default()).trim().to_owned()
    };
    let [attack, hits, armour, range, size, command] =
        ["Attacks", "Hits", "Armour", "Range", "Unit Size", "Command"].map(get);
    Some(Profile {
        attack,
        hits,
        armour,
        range,
        size,
        command,
        ..Profile::blank(name(selection), Kind::pick("type", &get("Type")).ok()?)
    })
}

pub fn read(xml: &str, find_race: FindRace) -> Result<List> {
    check_depth(xml)?;
    let skipped = xml[..xml.len() - xml.trim_start().len()].matches('\n').count();
    let document = Document::parse(xml.trim_start())
        .map_err(|error| Error::refused(format!("cannot read it as XML: {error}; export the roster again")))?;
    let root = document.root_element();
    match root.tag_name().name() {
        "roster" => {}
        "catalogue" | "gameSystem" => {
            refuse!("this is a BattleScribe catalogue or game system, not a list; save your roster as .ros or .rosz")
        }
        other => refuse!("this XML is a <{other}>, not a BattleScribe or New Recruit roster"),
    }
    let game = root.attribute("gameSystemName").unwrap_or("an unnamed game");
    ensure!(names::id(game).contains("warmaster"), "this roster is for another game, {game}, not Warmaster");
    ensure!(
        root.descendants().filter(|node| node.has_tag_name("selection")).count() <= 2_000,
        "it has over 2000 entries; the limit is 200 units a side"
    );

    let mut list = List { format: "roster", total: cost(root)?, ..List::default() };
    for force in root.descendants().filter(|node| node.has_tag_name("force")) {
        let army = force.attribute("catalogueName").unwrap_or_default();
        match find_race(army)
            .or_else(|error| army.rsplit(['-', ':']).next().and_then(|last| find_race(last).ok()).ok_or(error))
        {
            Ok(race) => drop(list.race.get_or_insert(race)),
            // Its profiles are in the roster, so it can be read without a catalogue.
            Err(error) if !army.is_empty() => {
                list.warnings.push(error.to_string());
                list.race.get_or_insert(names::id(army));
            }
            Err(_) => {}
        }
        members(force, "selections").try_for_each(|selection| add(&mut list, selection, false, skipped))?;
    }
    Ok(list)
}

fn add(list: &mut List, selection: Node, is_within_unit: bool, skipped_lines: usize) -> Result<()> {
    let number = selection.document().text_pos_at(selection.range().start).row as usize + skipped_lines;
    let at = |error: Error| error.at(format!("line {number}"));
    let count = selection.attribute("number").map_or(Ok(1), amount).map_err(at)?;
    let (cost, own) = (cost(selection).map_err(at)?, profile(selection));
    let is_upgrade = selection.attribute("type") == Some("upgrade");
    let holds_units = members(selection, "selections")
        .any(|child| child.attribute("type") != Some("upgrade") && profile(child).is_some());
    let is_free = cost.unwrap_or(0) == 0;
    let is_unit = !is_within_unit && (own.is_some() || !(is_upgrade || holds_units));
    if is_unit {
        let has_priced_parts = selection.descendants().any(|node| node.has_tag_name("cost"));
        let cost = cost.or(has_priced_parts.then_some(0));
        list.lines.push(Line { profile: own, ..Line::new(number, name(selection), count, cost, Place::Plain) });
    } else if is_within_unit || !is_free && !holds_units {
        list.lines.push(Line::new(number, name(selection), count, Some(cost.unwrap_or(0)), Place::Upgrade));
    } else if !holds_units {
        list.warnings
            .push(format!("line {number}: `{}` is no unit and costs nothing, so it is passed over", name(selection)));
    }
    members(selection, "selections")
        .try_for_each(|child| add(list, child, is_within_unit || is_unit, skipped_lines))?;
    // A group's own cost goes with the last of its units.
    if holds_units && !is_unit && !is_within_unit && !is_free {
        list.lines.push(Line::new(number, name(selection), 1, cost, Place::Upgrade));
    }
    Ok(())
}
