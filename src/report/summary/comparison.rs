//! What a comparison of rule sets found, in words.

use itertools::Itertools;

use super::{is_real, point};
use crate::answer::{Headline, Story, labels, words};
use crate::chance::Figure;
use crate::input::names::{capitalise, spoken};
use crate::report::change::change;
use crate::report::{Case, Cases};

/// One headline of one case, beside the baseline's.
struct Move<'a> {
    case: &'a Case,
    headline: &'a Headline,
    before: Figure,
    change: Figure,
}

impl Move<'_> {
    fn is_main(&self) -> bool {
        self.headline.label == self.case.answer.headlines[0].label
    }

    /// The main figure goes first, and then its kind, as chances and amounts cannot be ranked together.
    fn weight(&self) -> impl Ord + use<> {
        let is_main_kind = self.headline.figure.kind == self.case.answer.headlines[0].figure.kind;
        (self.is_main(), is_main_kind, (self.change.best().abs() * 1e9) as i64)
    }

    fn in_words(&self) -> String {
        let verb = if self.change.best() > 0.0 { "rises" } else { "falls" };
        format!("{} {verb} from {} to {}", self.headline.phrase, self.before, self.headline.figure)
    }
}

/// One variant against the baseline.
struct Compared<'a> {
    cases: &'a Cases,
    variant: usize,
    moves: Vec<Move<'a>>,
}

impl<'a> Compared<'a> {
    fn new(cases: &'a Cases, variant: usize) -> Self {
        let mut compared = Self { cases, variant, moves: Vec::new() };
        for (case, old) in compared.with_baselines().collect_vec() {
            let is_same = case.rows == old.rows;
            for headline in &case.answer.headlines {
                let Some(before) = old.answer.headlines.iter().find(|old| old.label == headline.label) else {
                    continue;
                };
                let change = change(headline.figure, before.figure, is_same);
                compared.moves.push(Move { case, headline, before: before.figure, change });
            }
        }
        compared
    }

    fn name(&self) -> String {
        format!("“{}”", self.cases.variants[self.variant])
    }

    fn with_baselines(&self) -> impl Iterator<Item = (&'a Case, &'a Case)> {
        let (cases, variant) = (self.cases, self.variant);
        let own = cases.all.iter().filter(move |case| case.variant == variant);
        own.filter_map(move |case| Some((case, cases.baseline_of(case)?)))
    }

    fn real_moves(&self) -> impl DoubleEndedIterator<Item = &Move<'a>> {
        self.moves.iter().filter(|step| is_real(step.change))
    }

    fn largest(&self) -> Option<&Move<'a>> {
        self.real_moves().rev().max_by_key(|step| step.weight())
    }

    fn sentences(&self) -> String {
        let Some(largest) = self.largest() else { return self.without_a_move() };
        let (name, movement) = (self.name(), largest.in_words());
        let place =
            if self.cases.keys.is_empty() { String::new() } else { format!(" {}", point(self.cases, largest.case)) };
        let opening = words::brief_enough(format!("Under {name}, {movement}{place}."), || {
            format!("{}. That is under {name}{place}.", capitalise(&movement))
        });
        let moved = self.real_moves().map(|step| &step.headline.label).unique().collect_vec();
        let labels = self.moves.iter().map(|step| &step.headline.label).unique();
        let still = labels.filter(|label| !moved.contains(label)).collect_vec();
        format!(
            "{opening} {} {} from “{}”{}.",
            if self.cases.keys.is_empty() { "That is a change of" } else { "That is the largest change in any case," },
            // To a player, "pts" are what an army costs.
            words::rolled(&largest.change).replace(" pts", " percentage points"),
            self.cases.variants[0],
            if still.is_empty() { String::new() } else { format!("; unmoved: {}", words::short_list(still, 4)) }
        )
    }

    fn without_a_move(&self) -> String {
        let (name, baseline) = (self.name(), &self.cases.variants[0]);
        if self.with_baselines().next().is_none() {
            return format!("{name} cannot be compared with “{baseline}”: the rules allow no case under both.");
        }
        if self.with_baselines().all(|(case, old)| case.rows == old.rows) {
            return format!("{name} changes nothing here. Every figure is exactly the same as under “{baseline}”.");
        }
        let is_rolled = self.moves.iter().any(|step| step.change.exact.is_none());
        let noise = if is_rolled { " by more than the noise of the dice" } else { "" };
        format!("{name} moves no headline figure{noise}. {}", self.other_change())
    }

    /// Names a row that the variant changes, when it changes no headline.
    fn other_change(&self) -> String {
        let mut rows = self.with_baselines().flat_map(|(case, old)| case.rows.iter().zip(old.rows.iter()));
        let Some((new, old)) = rows.find(|(new, old)| new.name == old.name && is_real(new.figure.minus(old.figure)))
        else {
            return "Some other rows differ; --format csv has every change.".into();
        };
        let leading = new.name.leading.iter().take(1).map(|(key, value)| labels::value(key, value));
        let names = leading.chain([spoken(new.name.outcome)]).filter(|name| !name.is_empty()).join(", ");
        let names = if names.is_empty() { names } else { format!(" ({names})") };
        format!(
            "But {}{names} goes from {} to {}; --format csv has every change.",
            spoken(new.name.metric),
            old.figure,
            new.figure
        )
    }
}

pub fn comparison(cases: &Cases, story: &mut Story) {
    let all = (1..cases.variants.len()).map(|variant| Compared::new(cases, variant)).collect_vec();
    if let [only] = &all[..] {
        story.finding = only.sentences();
        return;
    }
    story.notes.extend(all.iter().map(Compared::sentences));
    let Some(leader) =
        all.iter().rev().filter_map(|one| Some((one, one.largest()?))).max_by_key(|pair| pair.1.weight())
    else {
        story.finding = format!("None of the {} other rule sets moves a headline figure.", all.len());
        return;
    };
    let (compared, largest) = leader;
    let same_figure = |other: &Compared| {
        let is_like =
            |step: &&Move| step.case.point == largest.case.point && step.headline.label == largest.headline.label;
        other.moves.iter().find(is_like).map(|step| format!("{} under {}", step.headline.figure, other.name()))
    };
    let others = all.iter().filter(|other| other.variant != compared.variant).filter_map(same_figure).collect_vec();
    let (name, movement) = (compared.name(), largest.in_words());
    let place = if cases.keys.is_empty() { String::new() } else { format!(" {}", point(cases, largest.case)) };
    story.finding = words::brief_enough(format!("{name} changes most: {movement}{place}."), || {
        format!("{}. That is the largest change, under {name}{place}.", capitalise(&movement))
    });
    if !others.is_empty() {
        story.finding += &format!(" It is {}.", words::short_list(others, 3));
    }
}
