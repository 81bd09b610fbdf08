//! The rules' logic: one mechanic a file, in a folder for each article and one for the core game.

pub mod building;
pub mod night;
pub mod scenario;
pub mod strategy;
pub mod tabletop;
pub mod terrain;

/// What a metric of turns notes for something that does not happen.
pub const NEVER: i32 = i32::MAX;

#[cfg(test)]
mod tests;
