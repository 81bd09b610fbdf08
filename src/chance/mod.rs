//! Dice, the simulator and the exact engine. Knows no Warmaster.

mod bulk;
mod crowd;
mod dice;
mod engine;
pub mod exact;
mod figure;
mod kernel;
mod odds;
mod recording;
mod stream;
mod walk;

pub use bulk::BulkDice;
#[cfg(test)]
pub use dice::Scripted;
pub use dice::{Dice, Log, Metric, Process, Roll, Step, UNREACHABLE, chance_of};
pub use engine::{Engine, Progress, Returned};
pub use figure::{Figure, FigureKind, trials_for_precision};
pub use odds::{Counts, Moments, Odds, Tally};
pub use recording::RecordingDice;
pub use stream::Stream;

#[cfg(test)]
mod tests;
