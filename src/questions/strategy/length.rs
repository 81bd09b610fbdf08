use super::{TOPIC, die_words};
use crate::answer::{Answer, words};
use crate::error::Result;
use crate::game::strategy::length::Turns;
use crate::questions::{Context, Job, Question, job};

/// How many turns a game lasts
#[derive(clap::Parser)]
pub struct Length {}

impl Question for Length {
    const NAME: &str = "length";
    const TOPIC: &str = TOPIC;
    const EXAMPLE: &str = "--set length.target=24";

    fn prepare(self, context: &Context) -> Result<Job> {
        let length = *context.rules.length;
        job(move |engine| {
            let (odds, mut answer) = (engine.run(&length), Answer::default());
            let panel = answer.distribution("turns", &odds, Turns, "turns");
            let mean = answer.single("mean_turns", odds.mean(Turns));
            let usual = mean.best().floor() as i32;
            let near_mean = odds.chance(Turns, |turns| turns == usual || turns == usual + 1);
            answer.describe(format!("{} added to the tally each turn", die_words::dice(length.dice, length.die)));
            answer.describe(format!("the game ends at {}", length.target));
            answer.headline("mean turns", "the average game's length in turns", mean);
            answer.show(panel);
            let average = words::amount(mean, "turn");
            answer.conclude(match odds.values(Turns)[..] {
                [only] if mean.exact.is_some() => format!("A game always lasts {}.", words::count(only, "turn")),
                _ => format!(
                    "A game lasts {average} on average, and {usual} or {} turns {near_mean} of the time.",
                    usual + 1
                ),
            })
        })
    }
}
