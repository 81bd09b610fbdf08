//! Strategy & Objectives, by Dan Meredith.

pub mod consequences;
pub mod contest;
mod die;
pub mod length;
pub mod objectives;
pub mod pregame;
pub mod reserves;
pub mod season;

#[cfg(test)]
mod tests;
