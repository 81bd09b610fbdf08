//! Dice, the simulator and the exact engine. Knows no Warmaster.

mod crowd;
mod dice;
mod engine;
pub mod exact;
mod figure;
mod kernel;
mod odds;
mod stream;
mod table_top;
mod tray;
mod walk;

#[cfg(test)]
pub use dice::Scripted;
pub use dice::{Dice, Log, Process, Roll, Step, UNREACHABLE, chance_of};
pub use engine::{Engine, Progress, RESULT};
pub use figure::{Figure, Unit, trials_for_precision};
pub use odds::{Counts, Moments, Odds, Tally};
pub use stream::Stream;
pub use table_top::TableTop;
pub use tray::Tray;

#[cfg(test)]
mod tests;
