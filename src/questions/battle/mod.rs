//! The questions that play whole battles.

mod arguments;
#[allow(clippy::module_inception, reason = "each question has a file of its name")]
mod battle;
mod prices;
mod records;
pub mod series;

pub use battle::Battle;
pub use prices::Prices;

const TOPIC: &str = "Whole battles";

/// What every answer from battles must own up to.
pub const COMPUTER_GENERALS: &str = "These are computer generals, whose games no record of real play has checked.";
