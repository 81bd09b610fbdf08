//! The questions of balance: what happens when both sides spend their dice well.

#[allow(clippy::module_inception, reason = "each question's file has the question's name")]
mod balance;
mod solve;
mod tune;

pub use balance::Balance;
pub use solve::Solve;
pub use tune::Tune;

use crate::answer::{Answer, words};
use crate::army::Muster;
use crate::chance::{Figure, FigureKind};
use crate::error::Result;
use crate::game::strategy::allocation::{Arena, Score, modifier_range};
use crate::game::strategy::pregame::Setting;
use crate::game::strategy::standings::Swing;
use crate::rules::{Race, Rules};

const TOPIC: &str = "Balance";
const RULINGS: &[&str] = &["attack_tie", "last_turn"];
const MOST_DRAWS: i32 = 10_000;

#[derive(clap::Args)]
struct Scoring {
    /// `vp` prices each consequence; `contests` only counts contests won less lost
    #[arg(long, default_value = "vp")]
    score: String,
}

impl Scoring {
    fn read(&self, answer: &mut Answer) -> Result<Score> {
        let score = Score::pick("score", &self.score)?;
        answer.priced = score == Score::Vp;
        answer.trial_name = Some("price draw");
        answer.describe(if score == Score::Vp { "scored in VP" } else { "scored by contests won less lost" });
        Ok(score)
    }
}

fn unit(score: Score) -> &'static str {
    if score == Score::Vp { "VP" } else { "contests" }
}

fn signed(value: f64) -> Figure {
    Figure::known(value, FigureKind::Signed)
}

/// An arena for all the races, with standard armies and room for `extra` more in any modifier.
fn league(rules: &Rules, races: &[Race], score: Score, extra: i32) -> Result<Arena> {
    let setting = Setting::new(rules, [Muster::standard(rules), Muster::standard(rules)])?;
    Arena::new(setting, score, modifier_range(races.iter().map(|race| &race.modifiers), extra))
}

/// Rows for how far each price moves a figure, and a sentence on the one that moves it most.
fn sensitivity(
    answer: &mut Answer,
    subject: &str,
    swings: &[Swing<f64>],
    find_flip: impl FnOnce(&Swing<f64>) -> Result<Option<f64>>,
) -> Result<Option<(&'static str, Option<f64>)>> {
    let size = |swing: &Swing<f64>| (swing.results[1] - swing.results[0]).abs();
    for swing in swings {
        answer.row("price_swing", swing.priced.id(), Figure::number(size(swing)));
    }
    let Some(most) = swings.iter().max_by(|a, b| size(a).total_cmp(&size(b))).filter(|most| size(most) > 1e-6) else {
        return Ok(None);
    };
    let (name, flip) = (most.priced.id(), find_flip(most)?);
    if let Some(price) = flip {
        answer.row("flip_price", name, Figure::number(price));
    }
    answer.note(format!(
        "The price that matters most is {name}: from {} to {} it takes {subject} from {} to {} VP, and {}.",
        most.prices[0],
        most.prices[1],
        signed(most.results[0]),
        signed(most.results[1]),
        flip.map_or("the verdict never flips".into(), |price| format!("the verdict flips at {}", words::number(price)))
    ));
    Ok(Some((name, flip)))
}
