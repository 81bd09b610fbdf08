//! Charts fit to post: the finding on top, the marks, and how to reproduce them below.

mod bars;
mod canvas;
mod heat;
mod lines;
mod palette;
mod raster;

use std::path::Path;

use super::{Report, Section};
use crate::answer::{Mark, Panel};
use crate::error::{Result, refuse};
use canvas::{Canvas, Font};
pub use raster::png;

/// Whether a chart's file is a PNG rather than an SVG.
pub fn check_chart_path(path: &Path) -> Result<bool> {
    match path.extension().map(|ending| ending.to_string_lossy().to_lowercase()).as_deref() {
        Some("png") => Ok(true),
        Some("svg") => Ok(false),
        _ => refuse!("cannot tell what kind of chart {} should be; end its name in .png or .svg", path.display()),
    }
}

pub fn section(section: &Section) -> Result<String> {
    canvas::draw(|canvas| {
        body(canvas, section);
        let mut footer = section.story.caveats.clone();
        footer.extend(section.small_print());
        footer.push(section.assumptions.command_line.clone());
        small_print(canvas, &footer);
    })
}

/// A whole report as one image. Forums refuse very tall pictures, so it shows the first charts only.
pub fn poster(report: &Report) -> Result<String> {
    const TALLEST: f64 = 7_000.0;
    canvas::draw(|canvas| {
        canvas.paragraph(&report.title(), Font::BANNER);
        canvas.skip(8.0);
        let mut left_out = 0;
        if report.sections.len() > 1 {
            for (index, section) in report.sections.iter().enumerate().take(20) {
                canvas.paragraph(&format!("{}. {}", index + 1, section.finding()), Font::BODY);
                canvas.skip(5.0);
            }
        }
        for section in &report.sections {
            if canvas.y > TALLEST {
                left_out += 1;
                continue;
            }
            canvas.rule();
            body(canvas, section);
            section.story.caveats.iter().for_each(|caveat| canvas.paragraph(caveat, Font::SMALL));
        }
        let mut footer = report.assumption_lines();
        footer.truncate(30);
        footer.extend((left_out > 0).then(|| format!("{left_out} more charts are in report.html.")));
        footer.extend(report.sections.iter().find_map(|section| section.assumptions.price_line()));
        footer.extend(report.commands().take(20).cloned());
        small_print(canvas, &footer);
    })
}

fn body(canvas: &mut Canvas, section: &Section) {
    let story = &section.story;
    canvas.paragraph(story.title.as_ref().unwrap_or(&story.finding).trim_end_matches('.'), Font::TITLE);
    canvas.skip(3.0);
    canvas.paragraph(&story.subtitle(), Font::SUBTITLE);
    let panels: Vec<&Panel> =
        story.panels.iter().filter(|panel| panel.in_chart && panel.figures().next().is_some()).collect();
    for panel in &panels {
        canvas.skip(14.0);
        canvas.paragraph(&panel.title, Font::HEADING);
        canvas.skip(4.0);
        match panel.mark {
            Mark::Bars | Mark::Text => bars::bars(canvas, panel),
            Mark::Stacked => bars::stacked(canvas, panel),
            Mark::Lines => lines::lines(canvas, panel),
            Mark::Heat(neutral) => heat::heat(canvas, panel, neutral, &panels),
        }
    }
    let has_intervals =
        |panel: &&Panel| !matches!(panel.mark, Mark::Heat(_)) && panel.figures().any(|figure| figure.trials > 0);
    canvas.skip(8.0);
    if let Some(note) = &section.note {
        canvas.paragraph(note, Font::BODY);
        canvas.skip(4.0);
    }
    if panels.iter().any(has_intervals) {
        canvas.paragraph(
            "Whiskers and bands are the simulation's 95% intervals; many trials make them very thin.",
            Font::SMALL,
        );
    }
}

fn small_print(canvas: &mut Canvas, lines: &[String]) {
    canvas.rule();
    lines.iter().for_each(|line| canvas.paragraph(line, Font::SMALL));
}
