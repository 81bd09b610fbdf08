//! What two overlapping pieces of terrain become.

use crate::rules::Rules;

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
