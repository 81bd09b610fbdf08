//! One self-contained page. maud escapes every text that is put into it, but lets control characters through.

use base64::prelude::{BASE64_STANDARD, Engine};
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::grid::Grid;
use super::{Report, VERDICT_LABEL};
use crate::answer::Panel;
use crate::input::text::printable;

pub fn page(report: &Report, charts: &[Vec<u8>]) -> String {
    let title = printable(&report.title());
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                style { (PreEscaped(include_str!("report.css"))) }
            }
            body {
                h1 { (title) }
                @if let Some(verdict) = &report.verdict {
                    p.verdict { span.faint { (VERDICT_LABEL) } br; strong { (printable(verdict)) } }
                }
                h2 { "Findings" }
                ul { @for section in &report.sections { li { (printable(section.finding())) } } }
                @for (index, (section, chart)) in report.sections.iter().zip(charts).enumerate() {
                    h2 { (index + 1) ". " (printable(section.heading())) }
                    p { strong { (printable(section.finding())) } }
                    p.faint { (printable(&section.story.subtitle())) }
                    img alt=(printable(section.finding())) src={ "data:image/png;base64," (BASE64_STANDARD.encode(chart)) };
                    @for note in &section.story.notes { p { (printable(note)) } }
                    @for panel in section.story.tables() { (table(panel)) }
                    @for caveat in &section.story.caveats { p.faint { (printable(caveat)) } }
                }
                h2 { "Assumptions" }
                ul {
                    @for line in report.assumption_lines() { li { (printable(&line)) } }
                    @for command in report.commands() { li { "To reproduce: " code { (printable(command)) } } }
                }
                @for changed in &report.sections[0].assumptions.racial_tables { (table(changed)) }
                @if let Some(prices) = report.price_table() { (table(&prices)) }
            }
        }
    };
    page.into_string()
}

fn table(panel: &Panel) -> Markup {
    let grid = Grid::new(panel);
    html! {
        @if !grid.title.is_empty() { h3 { (grid.title) } }
        div.scroll { table {
            tr { @for (name, &numeric) in grid.header.iter().zip(&grid.numeric) { th.figure[numeric] { (name) } } }
            @for row in &grid.rows {
                tr { @for (cell, &numeric) in row.iter().zip(&grid.numeric) { td.figure[numeric] { (cell) } } }
            }
        } }
    }
}
