//! Strategy & Objectives, by Dan Meredith.

pub mod contest;
pub mod length;
pub mod objectives;
pub mod reserves;
