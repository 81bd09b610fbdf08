//! The questions of Strategy & Objectives.

mod army;
mod contest;
pub mod die_words;
mod length;
mod matchups;
mod objectives;
mod pregame;
mod reserves;
pub mod uncovered;

pub use army::Army;
pub use contest::Contest;
pub use length::Length;
pub use matchups::Matchups;
pub use objectives::Objectives;
pub use pregame::Pregame;
pub use reserves::Reserves;

use crate::answer::words;
use crate::input::numbers::whole;
use crate::limits;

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
