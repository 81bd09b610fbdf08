//! What two overlapping pieces of terrain become.

use crate::error::{Result, refuse};
use crate::input::names;
use crate::rules::Rules;
use crate::rules::terrain::Ground;

#[derive(Debug, PartialEq)]
pub enum Overlap<'a> {
    Becomes(&'a str),
    /// The first lies on the second, and both count.
    On(&'a str, &'a str),
    /// The first is a clear corridor through the second.
    Through(&'a str, &'a str),
    /// The article does not say.
    Unranked,
}

pub fn overlap<'a>(rules: &'a Rules, first: &'a str, second: &'a str) -> Overlap<'a> {
    let one_way = |top: &'a str, other: &'a str| {
        let (upper, lower) = (&rules.grounds[top], &rules.grounds[other]);
        if top == other || other == "open" {
            Some(Overlap::Becomes(top))
        } else if upper.corridor {
            Some(lower.under_road.as_deref().map_or(Overlap::Through(top, other), Overlap::Becomes))
        } else if upper.carries.iter().any(|carried| carried == other) {
            Some(Overlap::On(other, top))
        } else {
            None
        }
    };
    let by_rank = || match (rules.grounds[first].rank, rules.grounds[second].rank) {
        (Some(one), Some(other)) if one != other => Overlap::Becomes(if one > other { first } else { second }),
        _ => Overlap::Unranked,
    };
    match first {
        "open" => Overlap::Becomes(second),
        _ => one_way(first, second).or_else(|| one_way(second, first)).unwrap_or_else(by_rank),
    }
}

/// A ground by name, or two that overlap, as in `woods+hill` or `woods-on-hill-above`.
pub fn ground_named(rules: &Rules, name: &str) -> Result<(String, Ground)> {
    let id = names::id(&name.replace([',', '&'], "+")).replace("wooded-", "woods+");
    let pair = ["+", "-on-a-", "-on-", "-and-"].into_iter().find_map(|joint| id.split_once(joint));
    let (first, second) = match (rules.ground(name), pair) {
        (Err(_), Some((first, second))) => (rules.ground(first)?.0, rules.ground(second)?.0),
        (single, _) => return single,
    };
    let is_hill = |id: &str| rules.grounds[id].hill;
    let (top, base) = match overlap(rules, &first, &second) {
        Overlap::Becomes(id) | Overlap::Through(id, _) => return rules.ground(id),
        Overlap::On(top, base) => (top, base),
        // The hierarchy ranks no fieldwork, but they can be dug on hills.
        Overlap::Unranked if is_hill(&second) && !is_hill(&first) => (first.as_str(), second.as_str()),
        Overlap::Unranked if is_hill(&first) && !is_hill(&second) => (second.as_str(), first.as_str()),
        Overlap::Unranked => refuse!("the article does not say what `{first}` and `{second}` make together; give one"),
    };
    let (upper, lower) = (rules.ground(top)?.1, rules.ground(base)?.1);
    // A bridge or a ford takes the place of its river.
    Ok((format!("{top}-on-{base}"), if lower.hill { upper.on(&lower) } else { upper }))
}
