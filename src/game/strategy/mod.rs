//! Strategy & Objectives, by Dan Meredith.

pub mod allocation;
pub mod contest;
pub mod length;
pub mod objectives;
pub mod pregame;
pub mod reserves;
pub mod standings;
pub mod tuning;
