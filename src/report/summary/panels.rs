//! The tables and charts of a sweep or a comparison.

use itertools::Itertools;

use super::pivot::{Pivot, pivot};
use super::{is_numeric, main_phrase};
use crate::answer::{Mark, Panel, Story};
use crate::chance::{Figure, FigureKind};
use crate::input::names::capitalise;
use crate::report::change::change;
use crate::report::{Case, Cases};

const MOST_LINES: usize = 6;
const MOST_HEAT_MAPS: usize = 12;

pub fn add(cases: &Cases, story: &mut Story) {
    let shown = thin(cases);
    if shown.len() < cases.all.len() {
        story.caveats.push(format!(
            "Shown: {} of {} cases, evenly spaced. CSV and JSON hold them all.",
            shown.len(),
            cases.all.len()
        ));
    }
    let title = capitalise(&main_phrase(cases));
    story.panels = match (cases.keys.len(), cases.variants.len() > 1) {
        (0, _) => before_and_after(cases),
        (1, false) => one_key(cases, &shown, &title),
        (1, true) => {
            let cells =
                shown.iter().map(|case| (case.values[0].as_str(), variant(cases, case), main(case))).collect_vec();
            let grid = pivot(&cells);
            vec![with_changes(cases, panel(line_or_bars(&grid), &title, &cases.keys[0], &grid))]
        }
        _ => heat_maps(cases, &shown, &title, story),
    };
}

fn main(case: &Case) -> Figure {
    case.answer.headlines[0].figure
}

fn variant<'a>(cases: &'a Cases, case: &Case) -> &'a str {
    cases.variants.get(case.variant).map_or("", String::as_str)
}

/// The cases whose values fit on a page, ends included.
fn thin(cases: &Cases) -> Vec<&Case> {
    let room: &[usize] = if cases.keys.len() == 1 { &[41] } else { &[41, 16] };
    let keep = |(key, &most): (usize, &usize)| {
        let values = cases.all.iter().filter_map(|case| case.values.get(key)).unique().collect_vec();
        let kept = values.len().min(most);
        (0..kept).map(|index| values[index * (values.len() - 1) / (kept - 1).max(1)]).collect_vec()
    };
    let kept = room.iter().enumerate().map(keep).collect_vec();
    cases.all.iter().filter(|case| case.values.iter().zip(&kept).all(|(value, kept)| kept.contains(&value))).collect()
}

fn panel(mark: Mark, title: &str, heading: &str, grid: &Pivot) -> Panel {
    let mut panel =
        Panel::new(mark, title, heading, grid.columns.iter().map(|column| &column.0)).drawing(grid.columns.len());
    for (index, label) in grid.rows.iter().enumerate() {
        panel.add(label, grid.columns.iter().map(|column| column.1[index]));
    }
    panel
}

fn line_or_bars(grid: &Pivot) -> Mark {
    if is_numeric(&grid.rows.iter().map(String::as_str).collect_vec()) { Mark::Lines } else { Mark::Bars }
}

fn heat(figure: Figure) -> Mark {
    Mark::Heat((figure.kind == FigureKind::Signed).then_some(0.0))
}

/// Adds each variant's change from the first column.
fn with_changes(cases: &Cases, mut panel: Panel) -> Panel {
    let variants = panel.columns.len();
    for index in 1..variants {
        let mut own = cases.all.iter().filter(|case| variant(cases, case) == panel.columns[index]);
        let untouched = own.all(|case| cases.baseline_of(case).is_some_and(|old| old.rows == case.rows));
        panel.columns.push(if variants == 2 { "change".into() } else { format!("change: {}", panel.columns[index]) });
        for (_, cells) in &mut panel.rows {
            cells.push(
                cells[index].figure().zip(cells[0].figure()).map(|(new, old)| change(new, old, untouched)).into(),
            );
        }
    }
    panel
}

/// One panel for each kind of figure, as a chance and an amount cannot share a scale.
fn before_and_after(cases: &Cases) -> Vec<Panel> {
    let headlines =
        || cases.all.iter().flat_map(|case| case.answer.headlines.iter().map(move |headline| (case, headline)));
    let mut kinds = Vec::new();
    headlines().for_each(|(_, headline)| kinds.extend(Some(headline.figure.kind).filter(|kind| !kinds.contains(kind))));
    let one_kind = |kind| {
        let alike = headlines().filter(|(_, headline)| headline.figure.kind == kind);
        let cells = alike
            .map(|(case, headline)| (headline.label.as_str(), variant(cases, case), headline.figure))
            .collect_vec();
        with_changes(cases, panel(Mark::Bars, "", "figure", &pivot(&cells)))
    };
    kinds.into_iter().map(one_kind).collect()
}

fn one_key(cases: &Cases, shown: &[&Case], title: &str) -> Vec<Panel> {
    let headlines = || {
        shown.iter().flat_map(|case| case.answer.headlines.iter().map(|headline| (case.values[0].as_str(), headline)))
    };
    let cells = headlines().map(|(value, headline)| (value, headline.label.as_str(), headline.figure)).collect_vec();
    let mut grid = pivot(&cells);
    let (key, kind) = (&cases.keys[0], cells[0].2.kind);
    if grid.columns.len() > MOST_LINES {
        let rest = cells.iter().filter(|cell| cell.1 != cells[0].1 && cell.2.kind == cells[1].2.kind);
        let rest = rest.map(|&(value, label, figure)| (label, value, figure)).collect_vec();
        grid.columns.truncate(1);
        let detail = panel(heat(cells[1].2), &format!("In detail, by {key}"), "", &pivot(&rest));
        return vec![panel(line_or_bars(&grid), title, key, &grid), detail];
    }
    let alike =
        grid.columns.iter().take_while(|column| column.1.iter().flatten().all(|figure| figure.kind == kind)).count();
    let is_contest = grid.columns.iter().take(3).map(|column| &column.0).eq(["win", "tie", "loss"]);
    vec![match line_or_bars(&grid) {
        Mark::Bars if is_contest => panel(Mark::Stacked, "", key, &grid).drawing(3),
        Mark::Bars if kind == FigureKind::Chance && alike == 2 => panel(Mark::Bars, "", key, &grid).drawing(2).ranked(),
        Mark::Bars => panel(Mark::Bars, title, key, &grid).drawing(1).ranked(),
        lines => {
            let drawn = if kind == FigureKind::Chance { alike } else { 1 };
            panel(lines, if drawn == 1 { title } else { "" }, key, &grid).drawing(drawn)
        }
    }]
}

/// The first two keys span a heat map; any others, and the variants, each get their own.
fn heat_maps(cases: &Cases, shown: &[&Case], title: &str, story: &mut Story) -> Vec<Panel> {
    let group = |case: &Case| {
        let others =
            cases.keys.iter().zip(&case.values).skip(2).map(|(key, value)| format!(", {key} = {value}")).join("");
        if cases.variants.is_empty() { others } else { format!("{others}, under “{}”", variant(cases, case)) }
    };
    let grouped = shown.iter().map(|case| (group(case), *case)).collect_vec();
    let groups = grouped.iter().map(|pair| &pair.0).unique().collect_vec();
    if groups.len() > MOST_HEAT_MAPS {
        story
            .caveats
            .push(format!("Shown: the first {MOST_HEAT_MAPS} of {} maps. CSV and JSON hold them all.", groups.len()));
    }
    let map = |name: &String| {
        let members = grouped.iter().filter(|pair| pair.0 == *name).map(|pair| pair.1);
        let cells = members.map(|case| (case.values[0].as_str(), case.values[1].as_str(), main(case))).collect_vec();
        let title = format!("{title}, by {} (down) and {} (across){name}", cases.keys[0], cases.keys[1]);
        panel(heat(cells[0].2), &title, "", &pivot(&cells))
    };
    groups.into_iter().take(MOST_HEAT_MAPS).map(map).collect()
}
