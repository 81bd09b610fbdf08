//! Heat maps.

use plotters::style::text_anchor::HPos;
use plotters::style::{FontTransform, RGBColor};

use super::canvas::{Canvas, Font, RIGHT, row_labels};
use super::palette;
use crate::answer::{Panel, words};
use crate::chance::{Figure, FigureKind};

const NEUTRAL: RGBColor = RGBColor(0xf3, 0xf5, 0xf7);

pub fn heat(canvas: &mut Canvas, panel: &Panel, neutral: Option<f64>, neighbours: &[Panel]) {
    let (labels, left) = row_labels(panel);
    let width = ((RIGHT - left) / panel.columns.len() as f64).min(130.0);
    headings(canvas, panel, left, width);

    let values = || {
        neighbours
            .iter()
            .filter(|other| other.mark == panel.mark)
            .chain([panel])
            .flat_map(|other| other.figures())
            .map(|figure| figure.best())
    };
    let origin = neutral.unwrap_or_else(|| values().fold(f64::INFINITY, f64::min));
    let reach = values().map(|value| (value - origin).abs()).fold(panel.axis.least_reach.max(1e-9), f64::max);
    let widest = |text: fn(&Figure) -> String| {
        panel.figures().map(|figure| Font::LABEL.width(&text(&figure))).fold(1.0, f64::max)
    };
    let is_large = panel.figures().any(|figure| figure.kind == FigureKind::Signed && figure.best().abs() >= 10.0);
    let text = match is_large {
        _ if widest(ToString::to_string) + 10.0 <= width => ToString::to_string,
        true => whole,
        false => words::brief,
    };
    let size = (Font::LABEL.size * (width - 3.0) / widest(text)).min(Font::LABEL.size);
    for ((_, cells), label) in panel.rows.iter().zip(&labels) {
        let height = 23f64.max(label.len() as f64 * Font::LABEL.leading() + 4.0);
        let y = canvas.y + height / 2.0;
        canvas.block(label, (left - 10.0, y), Font::LABEL, HPos::Right);
        for (index, figure) in cells.iter().enumerate().filter_map(|(index, cell)| Some((index, cell.figure()?))) {
            let (x, fill) =
                (left + width * index as f64, palette::diverging((figure.best() - origin) / reach, NEUTRAL));
            canvas.rectangle((x + 0.5, canvas.y + 0.5), (x + width - 0.5, canvas.y + height - 0.5), fill);
            if size >= 8.0 {
                canvas.text(
                    &text(&figure),
                    (x + width / 2.0, y),
                    Font { size, colour: palette::ink_on(fill), bold: false },
                    HPos::Center,
                );
            }
        }
        canvas.skip(height);
    }
    if size < 8.0 {
        let kind = panel.figures().next().map_or(FigureKind::Number, |figure| figure.kind);
        let leans = if neutral.is_some() { [-1.0, 0.0, 1.0] } else { [0.0, 0.5, 1.0] };
        canvas.legend(leans.map(|lean| (words::value(origin + lean * reach, kind), palette::diverging(lean, NEUTRAL))));
    }
}

/// Beside large figures, the decimals of small ones say nothing.
fn whole(figure: &Figure) -> String {
    words::value(figure.best().round(), figure.kind)
}

/// Level if every word fits its column, else upright.
pub fn headings(canvas: &mut Canvas, panel: &Panel, left: f64, width: f64) {
    let font = Font::LABEL;
    let is_level = panel.columns.iter().flat_map(|name| name.split(' ')).all(|word| font.width(word) <= width - 6.0);
    let lines = if is_level { 4 } else { ((width / font.leading()) as usize).clamp(1, 3) };
    let names: Vec<_> =
        panel.columns.iter().map(|name| font.wrap(name, if is_level { width - 6.0 } else { 130.0 }, lines)).collect();
    let height = match is_level {
        true => names.iter().map(Vec::len).max().unwrap_or(1) as f64 * font.leading(),
        false => names.iter().flatten().map(|line| font.width(line)).fold(0.0, f64::max),
    };
    for (index, name) in names.iter().enumerate().step_by((font.size / width).ceil() as usize) {
        let x = left + width * (index as f64 + 0.5);
        if is_level {
            canvas.block(name, (x, canvas.y + height - name.len() as f64 * font.leading() / 2.0), font, HPos::Center);
            continue;
        }
        for (line, text) in name.iter().enumerate() {
            let offset = (line as f64 - (name.len() - 1) as f64 / 2.0) * font.leading();
            canvas.turned_text(text, (x + offset, canvas.y + height), font, HPos::Left, FontTransform::Rotate270);
        }
    }
    canvas.skip(height + 5.0);
}
