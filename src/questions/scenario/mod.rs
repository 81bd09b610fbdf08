//! The questions of the Scenario Generator.

mod bid;
mod effects;
mod rating;
#[expect(clippy::module_inception, reason = "each question's file has its name")]
mod scenario;

pub use bid::Bid;
pub use rating::Rating;
pub use scenario::{Choices, Scenario};

const TOPIC: &str = "The Scenario Generator";
