//! A ruled grid of words, in which the cells that changed are marked.

use plotters::style::text_anchor::HPos;

use super::canvas::{Canvas, Font, LEFT, RIGHT, row_labels};
use super::heat::headings;
use super::palette::{self, GRID, ORANGE, PAPER};
use crate::answer::{CHANGED, Cell, Panel};

pub fn table(canvas: &mut Canvas, panel: &Panel) {
    let (labels, left) = row_labels(panel);
    let width = (RIGHT - left) / panel.columns.len() as f64;
    // A single column holds sentences, which read best from the left and need no heading.
    let is_prose = panel.columns.len() == 1;
    if !is_prose {
        headings(canvas, panel, left, width);
    }
    for ((_, cells), label) in panel.rows.iter().zip(&labels) {
        let texts = cells.iter().map(|cell| match cell {
            Cell::Text(text) => text.clone(),
            Cell::Figure(figure) => figure.to_string(),
            Cell::Empty => String::new(),
        });
        let blocks: Vec<_> = texts.map(|text| fitted(&text, width - 4.0)).collect();
        let lines = blocks.iter().map(|block| block.0.len()).fold(label.len(), usize::max);
        let height = lines as f64 * Font::LABEL.leading() + 5.0;
        let middle = canvas.y + height / 2.0;
        canvas.line(&[(LEFT, canvas.y), (RIGHT, canvas.y)], GRID, 1.0);
        canvas.block(label, (left - 10.0, middle), Font::LABEL, HPos::Right);
        for (index, (block, font)) in blocks.iter().enumerate() {
            let x = left + width * index as f64;
            if block.iter().any(|line| line.contains(CHANGED)) {
                let fill = palette::diverging(-0.6, PAPER);
                canvas.rectangle((x, canvas.y), (x + width, canvas.y + height), ORANGE);
                canvas.rectangle((x + 1.0, canvas.y + 1.0), (x + width - 1.0, canvas.y + height - 1.0), fill);
            }
            match is_prose {
                true => canvas.block(block, (x, middle), *font, HPos::Left),
                false => canvas.block(block, (x + width / 2.0, middle), *font, HPos::Center),
            }
        }
        canvas.skip(height);
    }
}

/// A single word shrinks to fit; several wrap.
fn fitted(text: &str, room: f64) -> (Vec<String>, Font) {
    let shrink =
        if text.contains(' ') { 1.0 } else { (0.97 * room / Font::LABEL.width(text).max(1.0)).clamp(0.7, 1.0) };
    let font = Font { size: Font::LABEL.size * shrink, ..Font::LABEL };
    (font.wrap(text, room, 8), font)
}
