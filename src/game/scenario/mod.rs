//! The Scenario Generator, by Lex van Rooy.

pub mod bid;
pub mod effects;
pub mod generator;
pub mod rating;
