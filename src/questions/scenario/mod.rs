//! The questions of the Scenario Generator.

mod effects;

pub use scenario::Choices;

questions! {
    scenario::Scenario,
    rating::Rating,
    bid::Bid,
}

const TOPIC: &str = "The Scenario Generator";
