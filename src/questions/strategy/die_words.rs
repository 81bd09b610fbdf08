//! Changed dice, in words.

use crate::answer::words;
use crate::chance::Die;
use crate::rules::{Race, Rules};

/// "2d6", or "2d8 (re-rolling 1s)".
pub fn dice(count: i32, die: impl Into<Die>) -> String {
    format!("{count}{}", one(die.into()))
}

/// "d6", or "d8 (re-rolling 1s and exploding on 8+)".
pub fn one(die: Die) -> String {
    let changes = [
        (die.reroll == 1).then(|| "re-rolling 1s".to_owned()),
        (die.reroll > 1).then(|| format!("re-rolling {} or less", die.reroll)),
        (die.double > 0).then(|| format!("counting {}+ double", die.double)),
        (die.explode > 0).then(|| format!("exploding on {}+", die.explode)),
    ];
    match words::list(changes.into_iter().flatten()) {
        changes if changes.is_empty() => format!("d{}", die.sides),
        changes => format!("d{} ({changes})", die.sides),
    }
}

/// Nothing if both races roll plain d6s.
pub fn of_races(rules: &Rules, races: [&Race; 2]) -> Option<String> {
    match races.map(|race| Die::from(race.die(rules))) {
        [Die::D6, Die::D6] => None,
        [own, other] if own == other => Some(format!("each die a {}", one(own))),
        [own, other] => Some(format!("{} against {}", one(own), one(other))),
    }
}
