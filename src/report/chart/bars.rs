//! Bars and stacked bars. Both lie flat, so that long names stay readable.

use plotters::style::text_anchor::HPos;

use super::canvas::{Canvas, Font, RIGHT, Scale, row_labels, span};
use super::palette::{self, FAINT, GRID, INK, ORANGE};
use crate::answer::{Cell, Panel, words};
use crate::chance::Figure;

fn whisker(canvas: &mut Canvas, figure: Figure, scale: Scale, y: f64) {
    let (low, high) = (scale.at(figure.low), scale.at(figure.high));
    if figure.high > figure.low {
        canvas.line(&[(low, y - 4.0), (low, y + 4.0), (low, y), (high, y), (high, y - 4.0), (high, y + 4.0)], INK, 1.0);
    }
}

/// Draws a row's label, moves down past the row and returns its middle.
fn next_row(canvas: &mut Canvas, label: &[String], left: f64, least_height: f64) -> f64 {
    let height = least_height.max(label.len() as f64 * Font::LABEL.leading() + 6.0);
    let middle = canvas.y + height / 2.0;
    canvas.block(label, (left - 10.0, middle), Font::LABEL, HPos::Right);
    canvas.skip(height);
    middle
}

/// Bare numbers down the side mean nothing without their heading.
fn heading(canvas: &mut Canvas, panel: &Panel) {
    if panel.rows.iter().any(|row| row.0.parse::<f64>().is_ok()) {
        canvas.paragraph(&panel.heading, Font::SMALL);
    }
}

/// A label stands past the whisker, so where that is a range and not noise, it names the ends too.
fn value_label(figure: Figure) -> String {
    let end = |value| words::brief(&Figure::known(value, figure.kind));
    match figure.trials == 0 && figure.high > figure.low {
        true => format!("{figure} ({} to {})", end(figure.low), end(figure.high)),
        false => figure.to_string(),
    }
}

pub fn bars(canvas: &mut Canvas, panel: &Panel) {
    if panel.drawn > 1 {
        canvas.legend(
            (0..panel.drawn).map(|index| (panel.columns[index].clone(), palette::series(&panel.columns, index))),
        );
    }
    heading(canvas, panel);
    let (labels, left) = row_labels(panel);
    let room = |negative: bool| {
        let side = panel.figures().filter(|figure| (figure.best() < 0.0) == negative);
        side.map(|figure| Font::LABEL.width(&value_label(figure)) + 8.0).fold(0.0, f64::max)
    };
    let scale = Scale::new(span(panel.figures()), (left + room(true), RIGHT - room(false)));
    let (top, zero) = (canvas.y, scale.at(0.0));
    let thickness = if panel.drawn > 1 { 17.0 } else { 20.0 };
    for ((_, cells), label) in panel.rows.iter().zip(&labels) {
        let middle = next_row(canvas, label, left, thickness * panel.drawn as f64 + 7.0);
        for (index, cell) in cells.iter().enumerate().take(panel.drawn) {
            let y = middle + (index as f64 - (panel.drawn - 1) as f64 / 2.0) * thickness;
            let Some(figure) = cell.figure() else { continue };
            let value = figure.best();
            let colour = if value < 0.0 && panel.drawn == 1 { ORANGE } else { palette::series(&panel.columns, index) };
            canvas.rectangle((zero, y - thickness / 2.0 + 0.5), (scale.at(value), y + thickness / 2.0 - 0.5), colour);
            whisker(canvas, figure, scale, y);
            let (x, anchor) = match value < 0.0 {
                true => (scale.at(value.min(figure.low)) - 6.0, HPos::Right),
                false => (scale.at(value.max(figure.high)) + 6.0, HPos::Left),
            };
            canvas.text(&value_label(figure), (x, y), Font::LABEL, anchor);
        }
    }
    canvas.line(&[(zero, top), (zero, canvas.y)], FAINT, 1.0);
}

pub fn stacked(canvas: &mut Canvas, panel: &Panel) {
    let colour = |index: usize| palette::diverging(1.0 - 2.0 * index as f64 / (panel.drawn - 1).max(1) as f64, GRID);
    canvas.legend((0..panel.drawn).map(|index| (panel.columns[index].clone(), colour(index))));
    let (labels, left) = row_labels(panel);
    let width = |figure: Figure| Font::LABEL.width(&figure.to_string());
    // A label goes inside its segment only if all of them fit, clear of the whisker; else all stand in columns.
    let fits = |figure: Figure| (figure.best() - 2.0 * figure.reach()) * (RIGHT - left) >= width(figure) + 6.0;
    let column = if panel.figures().all(fits) { 0.0 } else { panel.figures().map(width).fold(40.0, f64::max) + 12.0 };
    let column_end = |index: usize| RIGHT - column * (panel.drawn - 1 - index) as f64;
    let scale = Scale::new((0.0, 1.0), (left, RIGHT - column * panel.drawn as f64));
    if column > 0.0 {
        for index in 0..panel.drawn {
            let name = Font::SMALL.wrap(&panel.columns[index], column - 4.0, 1).concat();
            canvas.text(&name, (column_end(index), canvas.y + 4.0), Font::SMALL, HPos::Right);
        }
        canvas.skip(13.0);
    }
    for ((_, cells), label) in panel.rows.iter().zip(&labels) {
        let y = next_row(canvas, label, left, 27.0);
        let mut start = 0.0;
        for (index, figure) in cells.iter().take(panel.drawn).filter_map(Cell::figure).enumerate() {
            let (from, to) = (scale.at(start), scale.at(start + figure.best()));
            canvas.rectangle((from, y - 11.0), (to, y + 11.0), colour(index));
            match column > 0.0 {
                true => canvas.text(&figure.to_string(), (column_end(index), y), Font::LABEL, HPos::Right),
                false => canvas.text(
                    &figure.to_string(),
                    ((from + to) / 2.0, y),
                    Font { colour: palette::ink_on(colour(index)), ..Font::LABEL },
                    HPos::Center,
                ),
            }
            start += figure.best();
        }
        cells[0].figure().into_iter().for_each(|figure| whisker(canvas, figure, scale, y));
    }
}
