//! The questions of Strategy & Objectives.

pub mod die_words;
pub mod uncovered;

use crate::answer::words;
use crate::input::numbers::whole;
use crate::limits;

questions! {
    contest::Contest,
    matchups::Matchups,
    length::Length,
    reserves::Reserves,
    objectives::Objectives,
    pregame::Pregame,
    army::Army,
}

pub const TOPIC: &str = "Strategy & Objectives";

/// Pool dice spent on a single strategy.
#[derive(clap::Args, Clone, Copy)]
struct Pools {
    /// Pool dice that the first race adds
    #[arg(long, value_name = "N", default_value = "0", value_parser = whole(0, limits::NUMBER))]
    pool: i32,
    /// Pool dice that the opponent adds
    #[arg(long, value_name = "N", default_value = "0", value_parser = whole(0, limits::NUMBER))]
    opponent_pool: i32,
}

impl Pools {
    fn both(self) -> [i32; 2] {
        [self.pool, self.opponent_pool]
    }

    fn describe(self) -> [String; 2] {
        let dice =
            |count| if count == 0 { "no pool dice".into() } else { words::count(count, "die") + " from the pool" };
        let added = if self.opponent_pool == 0 { "no dice".into() } else { words::count(self.opponent_pool, "die") };
        [dice(self.pool), format!("the opponent adds {added}")]
    }
}
