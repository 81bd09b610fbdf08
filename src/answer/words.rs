//! Figures and names as words. A rounded figure never claims more than is known.

use std::fmt::{self, Display};

use itertools::Itertools;

use crate::chance::{Figure, FigureKind};

/// The exact value where there is one, else the estimate, to as many digits as it deserves.
impl Display for Figure {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.exact.map_or_else(|| estimate(self), |exact| value(exact, self.kind)))
    }
}

pub fn value(value: f64, kind: FigureKind) -> String {
    write(value, kind, None)
}

pub fn number(value: f64) -> String {
    write(value, FigureKind::Number, None)
}

pub fn percent(share: f64) -> String {
    write(share, FigureKind::Chance, None)
}

/// The simulator's figure with its margin of error.
pub fn rolled(figure: &Figure) -> String {
    match estimate(figure) {
        text if figure.reach() == 0.0 || figure.exact == Some(figure.estimate) && figure.estimate.fract() == 0.0 => {
            text
        }
        text if text.starts_with(['<', '>']) => text,
        text => format!("{text} ±{}", fixed(figure.reach() * scale(figure.kind), places(figure))),
    }
}

/// As short as it can be, for a cell of a heat map.
pub fn brief(figure: &Figure) -> String {
    match (figure.kind, figure.best()) {
        (FigureKind::Chance, share) if share > 0.0 && share < 0.005 => "<1%".into(),
        (FigureKind::Chance, share) if (0.995..1.0).contains(&share) => ">99%".into(),
        (FigureKind::Chance, share) if (0.005..0.995).contains(&share) => write(share, FigureKind::Chance, Some(0)),
        (FigureKind::Signed | FigureKind::Number, value) if value.abs() >= 9.95 => write(value, figure.kind, Some(0)),
        (FigureKind::Signed, value) if value.abs() >= 1.0 => write(value, FigureKind::Signed, Some(1)),
        _ => figure.to_string(),
    }
}

fn estimate(figure: &Figure) -> String {
    let bound = |share: f64| write(share, FigureKind::Chance, None).trim_start_matches(['<', '>']).to_owned();
    match figure.kind {
        // Not seen is not impossible, unless the exact engine says so.
        FigureKind::Chance if figure.estimate == 0.0 && figure.high > 0.0 && figure.exact != Some(0.0) => {
            format!("<{}", bound(figure.high))
        }
        FigureKind::Chance if figure.estimate == 1.0 && figure.low < 1.0 && figure.exact != Some(1.0) => {
            format!(">{}", bound(figure.low))
        }
        kind => write(figure.estimate, kind, (figure.reach() > 0.0).then(|| places(figure))),
    }
}

fn scale(kind: FigureKind) -> f64 {
    if matches!(kind, FigureKind::Chance | FigureKind::ChanceChange) { 100.0 } else { 1.0 }
}

/// Decimal places up to the first digit of the margin of error.
fn places(figure: &Figure) -> usize {
    first_digit(figure.reach() * scale(figure.kind))
}

fn first_digit(size: f64) -> usize {
    std::iter::successors(Some(size), |size| Some(size * 10.0)).take(8).take_while(|&size| size < 0.95).count()
}

fn write(value: f64, kind: FigureKind, places: Option<usize>) -> String {
    let size = value.abs() * scale(kind);
    let sign = match kind {
        _ if size < 1e-9 => "",
        _ if value < 0.0 => "-",
        FigureKind::Signed | FigureKind::ChanceChange => "+",
        _ => "",
    };
    match kind {
        FigureKind::YesNo => if value > 0.5 { "yes" } else { "no" }.into(),
        FigureKind::Chance if size == 0.0 || size == 100.0 => format!("{size}%"),
        FigureKind::Chance if size < 0.00005 => "<0.0001%".into(),
        FigureKind::Chance if size > 99.99995 && size < 100.0 => ">99.9999%".into(),
        FigureKind::Chance => {
            let usual = if size < 0.1 { first_digit(size) + 1 } else { 1 };
            format!("{sign}{}%", fixed(size, places.unwrap_or(usual).max(first_digit(size.min((100.0 - size).abs())))))
        }
        _ if size < 1e-9 => "0".into(),
        FigureKind::ChanceChange => format!("{sign}{} pts", fixed(size, places.unwrap_or(first_digit(size).max(1)))),
        FigureKind::Number | FigureKind::Signed => {
            let usual = match size {
                _ if (size - size.round()).abs() < 1e-9 => 0,
                _ if size >= 10.0 || (size * 10.0 - (size * 10.0).round()).abs() < 1e-9 => 1,
                _ => first_digit(size).clamp(1, 4) + 1,
            };
            format!("{sign}{}", fixed(size, places.unwrap_or(usual)))
        }
    }
}

/// Halves round up, as people expect: 31.25 is 31.3.
fn fixed(size: f64, places: usize) -> String {
    let text = format!("{:.places$}", size * (1.0 + 1e-12));
    let (whole, fraction) = text.split_at(text.find('.').unwrap_or(text.len()));
    whole.parse().map_or_else(|_| whole.to_owned(), thousands) + fraction
}

pub fn thousands(count: u64) -> String {
    let digits = count.to_string();
    digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).join(",")
}

/// "1 unit", "3 units".
pub fn count(number: impl Into<i64>, noun: &str) -> String {
    match (number.into(), noun) {
        (1, _) => format!("1 {noun}"),
        (number, "die") => format!("{number} dice"),
        (number, "hero") => format!("{number} heroes"),
        (number, _) => format!("{number} {noun}s"),
    }
}

/// "1 turn", "1.38 turns".
pub fn amount(figure: Figure, noun: &str) -> String {
    let number = figure.to_string();
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// Follows an average number of turns.
pub fn in_one_turn(chance: Figure) -> String {
    if chance.exact == Some(0.0) { "never just one turn".into() } else { format!("just one turn {chance} of the time") }
}

/// "a, b and c".
pub fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    let items = items.into_iter().map(|item| item.to_string()).collect_vec();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// The same, cut short after `most` items.
pub fn short_list(items: impl IntoIterator<Item = impl Display>, most: usize) -> String {
    let mut items = items.into_iter().map(|item| item.to_string()).collect_vec();
    if items.len() > most + 1 {
        let rest = items.split_off(most).len();
        items.push(format!("{rest} more"));
    }
    list(items)
}

/// A sentence that is short enough to open an answer, or else the same told in two.
pub fn brief_enough(sentence: String, in_two: impl FnOnce() -> String) -> String {
    const MOST_WORDS: usize = 30;
    if sentence.split_whitespace().count() <= MOST_WORDS { sentence } else { in_two() }
}

fn is_plural(name: &str) -> bool {
    name.split(' ').any(|word| {
        word == "and" || (word.ends_with('s') && !word.ends_with("ss") && word != "Chaos") || word.ends_with("men")
    })
}

/// "Chaos wins", "Orcs win". The verb must be regular.
pub fn does(name: &str, verb: &str) -> String {
    format!("{name} {}", self::verb(name, verb))
}

/// The verb alone, agreeing with the name.
pub fn verb(name: &str, verb: &str) -> String {
    format!("{verb}{}", if is_plural(name) { "" } else { "s" })
}

/// "Chaos is", "Orcs are".
pub fn is(name: &str) -> String {
    format!("{name} {}", if is_plural(name) { "are" } else { "is" })
}

pub fn possessive(name: &str) -> String {
    format!("{name}'{}", if is_plural(name) && name.ends_with('s') { "" } else { "s" })
}

/// The names that share the highest (`sign` 1) or lowest (-1) value, and that value. Twins are never ranked.
pub fn extreme<T: Display>(items: impl IntoIterator<Item = (T, Figure)>, sign: f64) -> (Vec<String>, Figure) {
    let items = items.into_iter().collect_vec();
    let best = items.iter().map(|item| item.1).max_by(|a, b| (sign * a.best()).total_cmp(&(sign * b.best())));
    let best = best.unwrap_or(Figure::number(0));
    (
        items.iter().filter(|item| (item.1.best() - best.best()).abs() < 1e-7).map(|item| item.0.to_string()).collect(),
        best,
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentages_never_claim_a_certainty() {
        let cases = [
            (0.999636, "99.96%"),
            (1.0 / 524_288.0, "0.00019%"),
            (1e-12, "<0.0001%"),
            (1.0 - 1e-12, ">99.9999%"),
            (0.0, "0%"),
            (1.0, "100%"),
            (5.0 / 16.0, "31.3%"),
            (191.0 / 256.0, "74.6%"),
            (0.9995, "99.95%"),
        ];
        for (share, text) in cases {
            assert_eq!(percent(share), text);
        }
        assert_eq!(Figure::share(0, 1_000, None).to_string(), "<0.4%");
        assert_eq!(Figure::share(3, 3, None).to_string(), ">43.9%");
    }

    #[test]
    fn digits_match_the_precision() {
        assert_eq!(rolled(&Figure::share(75, 100, None)), "75% ±9");
        assert_eq!(rolled(&Figure::share(746_123, 1_000_000, None)), "74.61% ±0.09");
        assert_eq!(
            [number(6.475816), number(1870.0), number(-28.53), number(0.0513)],
            ["6.48", "1,870", "-28.5", "0.051"]
        );
    }
}
