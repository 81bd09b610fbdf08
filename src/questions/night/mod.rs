//! The questions of The Night Before the Battle and of Digging for Victory.

mod activities;
mod build;
mod leaders;

pub use activities::Activities;
pub use build::Build;
pub use leaders::{Leaders, Staff};

const TOPIC: &str = "Leaders and fieldworks";
