//! What a sweep or a comparison found, in words.

use itertools::Itertools;

use super::{is_numeric, main_phrase};
use crate::answer::{Headline, Story, words};
use crate::chance::Figure;
use crate::input::names::capitalise;
use crate::input::numbers::yes_or_no;
use crate::report::change::change;
use crate::report::{Case, Cases};

/// Whether a change is more than the dice's noise.
fn is_real(change: Figure) -> bool {
    change.exact.map_or(change.low > 0.0 || change.high < 0.0, |exact| exact.abs() > 1e-9)
}

fn point(cases: &Cases, case: &Case) -> String {
    // A name such as `woods` speaks for itself; a number or a flag needs its key.
    let is_name = |value: &str| value.starts_with(char::is_alphabetic) && yes_or_no(value).is_err() && value != "none";
    let named = |(key, value): (&String, &String)| {
        if is_name(value) && !key.contains(['.', '_']) && key != "opponent" {
            value.clone()
        } else {
            format!("{key} = {value}")
        }
    };
    cases.keys.iter().zip(&case.values).map(named).join(", ")
}

pub fn sweep(cases: &Cases, story: &mut Story) {
    let main = |case: &Case| case.answer.headlines[0].figure;
    let phrase = main_phrase(cases);
    let extreme = |sign| words::extreme(cases.all.iter().map(|case| (point(cases, case), main(case))), sign);
    let ((highest, high), (lowest, low)) = (extreme(1.0), extreme(-1.0));
    let (first, last) = (&cases.all[0], &cases.all[cases.all.len() - 1]);
    let steps = || cases.all.iter().tuple_windows().map(|(a, b)| main(b).minus(main(a))).filter(|step| is_real(*step));
    let is_steady = steps().map(|step| step.best() > 0.0).all_equal() && is_real(main(last).minus(main(first)));
    let values = cases.all.iter().filter_map(|case| case.values.first().map(String::as_str)).collect_vec();
    let among = |points: &[String]| match points.len() {
        1 => points[0].clone(),
        ties => format!("{} and {}", points[0], words::count(ties as i64 - 1, "other case")),
    };
    story.finding = capitalise(&if !is_real(high.minus(low)) {
        let noise = if high.exact.is_some() { "" } else { ", within the noise of the dice" };
        format!("{phrase} stays at {high} for every {} tried{noise}.", words::list(&cases.keys))
    } else if cases.keys.len() == 1 && is_numeric(&values) && is_steady {
        let verb = if main(last).best() > main(first).best() { "rises" } else { "falls" };
        let (key, from, to) = (&cases.keys[0], &first.values[0], &last.values[0]);
        format!("as {key} goes from {from} to {to}, {phrase} {verb} from {} to {}.", main(first), main(last))
    } else {
        format!("{phrase} runs from {low} ({}) to {high} ({}).", among(&lowest), among(&highest))
    });
}

struct Move<'a> {
    case: &'a Case,
    headline: &'a Headline,
    before: Figure,
    change: Figure,
}

/// Each case of a variant, beside its baseline.
fn with_baselines(cases: &Cases, variant: usize) -> impl Iterator<Item = (&Case, &Case)> {
    let own = cases.all.iter().filter(move |case| case.variant == variant);
    own.filter_map(|case| Some((case, cases.baseline_of(case)?)))
}

/// Names a row that a variant changes, when it changes no headline.
fn other_change(cases: &Cases, variant: usize) -> String {
    let mut rows = with_baselines(cases, variant).flat_map(|(case, old)| case.rows.iter().zip(old.rows.iter()));
    let Some((new, old)) = rows.find(|(new, old)| new.name == old.name && is_real(new.figure.minus(old.figure))) else {
        return "no headline figure moves, though some other rows differ".into();
    };
    let names = new
        .name
        .leading
        .iter()
        .take(1)
        .map(|column| column.1.as_str())
        .chain([new.name.outcome])
        .filter(|name| !name.is_empty())
        .join(", ");
    let names = if names.is_empty() { names } else { format!(" ({names})") };
    format!(
        "no headline figure moves, but {}{names} goes from {} to {}; --format csv has every change",
        new.name.metric, old.figure, new.figure
    )
}

pub fn comparison(cases: &Cases, story: &mut Story) {
    let baseline = &cases.variants[0];
    let mut findings = Vec::new();
    for (index, variant) in cases.variants.iter().enumerate().skip(1) {
        let (mut moves, mut untouched) = (Vec::new(), true);
        for (case, old) in with_baselines(cases, index) {
            let same = case.rows == old.rows;
            untouched &= same;
            for headline in &case.answer.headlines {
                let before = old
                    .answer
                    .headlines
                    .iter()
                    .find(|before| before.label == headline.label)
                    .map(|before| before.figure);
                moves.extend(before.map(|before| Move {
                    case,
                    headline,
                    before,
                    change: change(headline.figure, before, same),
                }));
            }
        }
        // Chances and amounts cannot be ranked together, so the main figure's kind goes first.
        let main_kind = cases.all[0].answer.headlines[0].figure.kind;
        let size = |step: &&Move| (step.headline.figure.kind == main_kind, (step.change.best().abs() * 1e9) as i64);
        let largest = moves.iter().filter(|step| is_real(step.change)).rev().max_by_key(size);
        let moved =
            moves.iter().filter(|step| is_real(step.change)).map(|step| &step.headline.label).unique().collect_vec();
        let still =
            moves.iter().map(|step| &step.headline.label).unique().filter(|label| !moved.contains(label)).collect_vec();
        let Some(Move { case, headline, before, change }) = largest else {
            let rest = match with_baselines(cases, index).next() {
                None => "the rules allow no case under both".into(),
                Some(_) if untouched => "every figure is exactly the same".into(),
                Some(_) => other_change(cases, index),
            };
            findings.push((format!("“{variant}” against “{baseline}”: {rest}"), String::new()));
            continue;
        };
        let place = if cases.keys.is_empty() { String::new() } else { format!(" for {}", point(cases, case)) };
        let (phrase, after, change) = (&headline.phrase, headline.figure, words::rolled(change));
        let unmoved = if still.is_empty() {
            "every headline figure moves".into()
        } else {
            format!("unmoved: {}", words::short_list(still, 4))
        };
        findings.push((
            format!("Under “{variant}”, {phrase} moves most{place}, from {before} to {after} ({change})"),
            format!("; {unmoved}"),
        ));
    }
    let mut sentences = findings.iter().map(|(moved, still)| format!("{moved}{still}."));
    story.title = findings.first().map(|finding| finding.0.clone());
    story.finding = sentences.next().unwrap_or_default();
    story.notes.extend(sentences);
}
