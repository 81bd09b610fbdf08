//! Tells the story of a sweep or a comparison, from the headline figures of its cases.

mod panels;
mod pivot;
mod sentences;

use itertools::Itertools;

use super::Cases;
use crate::answer::Story;

pub fn story(cases: &Cases) -> Story {
    let stories = || cases.all.iter().map(|case| &case.answer.story);
    let shared = |phrase: &&String| stories().all(|story| story.case.contains(phrase));
    let mut story = Story {
        case: cases.all[0].answer.story.case.iter().filter(shared).cloned().collect(),
        caveats: stories().flat_map(|story| &story.caveats).unique().take(12).cloned().collect(),
        ..Story::default()
    };
    if cases.variants.len() < 2 {
        sentences::sweep(cases, &mut story)
    } else {
        sentences::comparison(cases, &mut story)
    }
    panels::add(cases, &mut story);
    story
}

/// What the main figure is called in a sentence that spans all the cases.
fn main_phrase(cases: &Cases) -> String {
    let main = &cases.all[0].answer.headlines[0];
    let is_shared = cases.all.iter().all(|case| case.answer.headlines[0].phrase == main.phrase);
    if is_shared { main.phrase.clone() } else { format!("the “{}” figure", main.label) }
}

fn is_numeric(values: &[&str]) -> bool {
    values.len() > 1 && values.iter().all(|value| value.parse::<f64>().is_ok_and(f64::is_finite))
}
